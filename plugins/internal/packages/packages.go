// Package packages reads which packages a command removes from the machine.
package packages

import (
	"slices"

	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/options"
)

// Managers is a list of package managers.
type Managers []manager

// A manager is told to remove by a verb or by the option remove, and to do nothing by the option pretend.
type manager struct {
	programs []string
	verbs    string // as for [words.Match]
	grammar  options.Grammar
}

// OfSystems look after an operating system's own packages.
var OfSystems = Managers{
	{
		programs: []string{"apt", "apt-get", "aptitude"},
		verbs:    "remove|purge|autoremove|autopurge",
		grammar:  "s,simulate,just-print,dry-run,recon,no-act,assume-no,pretend o,option= c= t=",
	},
	{programs: []string{"dnf", "yum"}, verbs: "remove|rm|erase|autoremove", grammar: "assumeno,pretend c= x,exclude="},
	{programs: []string{"zypper"}, verbs: "remove|rm", grammar: "D,dry-run,pretend"},
	{programs: []string{"apk"}, verbs: "del", grammar: "s,simulate,pretend"},
	{programs: []string{"dpkg"}, grammar: "r,P,purge,remove no-act,dry-run,simulate,pretend"},
	{programs: []string{"rpm"}, grammar: "e,erase,remove test,pretend"},
	{programs: []string{"pacman"}, grammar: "R,remove p,print,pretend"},
}

// Homebrew installs beside the system, so its bash is not the system's. To unlink a
// package takes its programs off the PATH.
var Homebrew = Managers{
	{programs: []string{"brew"}, verbs: "uninstall|remove|rm|unlink", grammar: "n,dry-run,pretend"},
}

// Route describes a call in which one of the managers has an argument that fits one of the globs.
func (managers Managers) Route(globs ...string) sdk.Route {
	route := sdk.Route{Args: globs}
	for _, m := range managers {
		route.Programs = append(route.Programs, m.programs...)
	}
	return route
}

// RemovedBy returns the packages that a command removes, as it spells them.
func (managers Managers) RemovedBy(cmd sdk.Command) []string {
	for _, m := range managers {
		if !slices.Contains(m.programs, cmd.Name) {
			continue
		}
		args := m.grammar.Parse(cmd.Args, options.GNU)
		switch {
		case args.Has("pretend help") || len(args.Operands) == 0:
		case args.Has("remove"):
			return args.Operands
		case words.Match(m.verbs, args.Operands[0]):
			return args.Operands[1:]
		}
	}
	return nil
}
