package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/options"
)

// The part of the rule system that is about removing packages. As a pack, it would have ops
// run for every install.

// essentialPackages are those without which a machine can't start, or be logged in to and repaired.
var essentialPackages = []string{
	"libc6", "libc-bin", "glibc", "musl", "busybox", "coreutils", "util-linux", "bash", "dash",
	"systemd", "systemd-sysv", "init", "sudo", "login", "passwd", "apt", "dpkg", "dnf", "rpm", "apk-tools", "pacman",
}

// packageManagers lists how each is told to remove, by a verb or an option, and to only pretend.
var packageManagers = []struct {
	programs []string
	verbs    string // as for [words.Match]
	grammar  options.Grammar
}{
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

func packageRoute() sdk.Route {
	var route sdk.Route
	for _, manager := range packageManagers {
		route.Programs = append(route.Programs, manager.programs...)
	}
	for _, name := range essentialPackages {
		route.Args = append(route.Args, name, name+":*")
	}
	return route
}

func judgePackages(call *sdk.Call, at site) {
	for _, cmd := range at.Commands {
		for _, operand := range removedPackages(cmd) {
			name, _, _ := strings.Cut(operand, ":") // as in libc6:amd64
			// A 32-bit library beside the machine's own is not essential.
			if slices.Contains(essentialPackages, name) && !strings.HasSuffix(operand, ":i386") {
				call.Report(ruleSystem, cmd.Subject()+" removes `"+name+"`, which the system needs.", defaultRemedy)
				break
			}
		}
	}
}

func removedPackages(cmd sdk.Command) []string {
	for _, manager := range packageManagers {
		if !slices.Contains(manager.programs, cmd.Name) {
			continue
		}
		args := manager.grammar.Parse(cmd.Args, options.GNU)
		switch {
		case args.Has("pretend help") || len(args.Operands) == 0:
		case args.Has("remove"):
			return args.Operands
		case words.Match(manager.verbs, args.Operands[0]):
			return args.Operands[1:]
		}
	}
	return nil
}
