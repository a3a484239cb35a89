// Destructive is the built-in policy against losing work that can't be got back.
package main

import (
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/disks"
	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
)

var policy = sdk.Policy{
	Name:      "destructive",
	Doc:       "Work that can't be got back is not thrown away.",
	Stateless: true,
	Grants:    []string{sdk.GrantSave, sdk.GrantContext},
	Rules: []sdk.Rule{
		{
			ID:          "delete",
			Stance:      sdk.Deny,
			Description: "Removing the root, the home, the project, its .git, or a tree outside it",
			BriefLead:   "deleting",
			Brief:       "the project or trees outside it",
		},
		{
			ID:          "unknown-path",
			Stance:      sdk.Ask,
			Description: "The same, if a variable is empty",
			BriefLead:   "deleting",
			Brief:       "unknown paths",
		},
		{
			ID:          "discard",
			Stance:      sdk.Ask,
			Description: "Throwing away uncommitted or unmerged work",
			Brief:       "discarding work",
		},
		{
			ID:          "unsaved",
			Stance:      sdk.Ask,
			WhenSaved:   sdk.Warn,
			Description: "Deleting or wholly overwriting what has no other copy",
			BriefLead:   "deleting",
			Brief:       "only copies",
		},
		{
			ID:          "recovery",
			Stance:      sdk.Ask,
			Description: "Deleting what git would recover lost work from",
			BriefLead:   "deleting",
			Brief:       "reflogs",
		},
		{
			ID:          "device",
			Stance:      sdk.Deny,
			Description: "Overwriting a disk",
			Brief:       "wiping disks",
		},
		{
			ID:          "remote-code",
			Stance:      sdk.Ask,
			Description: "Running a download as a program",
			Brief:       "running downloads",
		},
	},
	Routes: []sdk.Route{
		{Writes: []string{"**"}, Ops: []sdk.Op{sdk.OpDelete}},
		{Writes: disks.Paths},
		{Writes: records},
		{Programs: disks.Formatters},
		{GitVerbs: []string{"reflog", "gc", "prune"}},
		{Losses: true},
		{RunsDownload: true},
	},
	Keys: []sdk.ConfigKey{
		{Name: "allow_paths", Direction: sdk.Loosens, Description: "Globs of what may be removed or overwritten"},
	},
	Configure: func(p *sdk.Policy, config *sdk.Config) {
		s := settings{allowed: glob.Paths(config, "allow_paths")}
		p.Judge = s.judge
	},
}

type settings struct {
	allowed glob.List
}

// allows reports whether allow_paths covers a path. An entry may begin with "~/".
func (s settings) allows(call *sdk.Call, path string) bool {
	if inHome(call, path) {
		return s.allowed.Match(path, "~"+strings.TrimPrefix(path, call.Home))
	}
	return s.allowed.Match(path)
}

func (s settings) judge(call *sdk.Call) error {
	for _, w := range call.Writes {
		switch {
		case disks.IsOverwritten(w) && !s.allows(call, w.Path):
			call.Report("device", call.Subject(w.Command)+" overwrites the disk `"+w.Path+"`.",
				"Write to an image file instead.")
		case mirrorsOntoProject(call, w) && !s.allows(call, w.Path):
			judgeMirror(call, w.Command)
		case removesTree(call, w):
			s.judgeRemoval(call, w)
		case s.guttedFolder(call, w) != "":
			call.Report("delete", call.Subject(w.Command)+" leaves the system without `"+s.guttedFolder(call, w)+"`.",
				"Name the files that must go, or ask the user.")
		}
	}
	s.judgeRecords(call)
	s.judgeSystemFiles(call)
	for _, cmd := range call.Commands {
		judgeCommand(call, cmd)
		judgeRecovery(call, cmd)
	}
	s.judgeLosses(call)
	return nil
}

// judgeLosses leaves out the commands that another rule holds for what they delete.
func (s settings) judgeLosses(call *sdk.Call) {
	isHeld := map[int]bool{}
	for _, w := range call.Writes {
		isHeld[w.Command] = isHeld[w.Command] || s.holdsWrite(call, w)
	}
	for i, cmd := range call.Commands {
		if isWatched(call, i) && discardedBy(cmd.Git) != nothing {
			isHeld[i] = true
			reportDiscardByWords(call, cmd)
		}
	}
	for _, loss := range call.Losses {
		switch {
		case isHeld[loss.Command]:
		case isDiscard(call, loss):
			judgeDiscard(call, loss)
		default:
			s.judgeUnsaved(call, loss)
		}
	}
}

func (s settings) holdsWrite(call *sdk.Call, w sdk.Write) bool {
	if removesTree(call, w) && (s.lostBy(call, w) != nothing || s.lostIfEmpty(call, w) != nothing) {
		return true
	}
	return (mirrorsOntoProject(call, w) || losesRecords(call, w)) && !s.allows(call, w.Path)
}

func judgeCommand(call *sdk.Call, cmd sdk.Command) {
	if cmd.RunsDownload {
		call.Report("remote-code", cmd.Subject()+" runs a download as a program.",
			"Save it to a file and read it first.")
	}
	if disks.IsFormatted(cmd) {
		call.Report("device", cmd.Subject()+" wipes a disk.", "Use an image file instead.")
	}
}

// A loss names, for a message, what a call would destroy.
type loss string

const nothing loss = ""

func init() { sdk.Register(policy) }
func main() {}
