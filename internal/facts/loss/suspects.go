package loss

import (
	"slices"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
)

// MayLose reports whether the call is worth assessing for losses. It runs no git and
// lists no folder.
func (c Call) MayLose() bool { return c.lastHarm() >= 0 }

// MayRewrite is [Call.MayLose] for rewrites.
func (c Call) MayRewrite() bool { return slices.ContainsFunc(c.Acts, c.mayRewrite) }

func (c Call) mayRewrite(act effect.Act) bool {
	g := c.gitOf(act)
	return g != nil && verbs(g.Verb).mayRewrite(g)
}

// gitOf returns the git command that an act runs, or nil if it does nothing.
func (c Call) gitOf(act effect.Act) *git.Command {
	g := c.Line.Git[act.Command]
	if act.Kind != effect.RunsGit || g == nil || g.Has("help", "dry-run") {
		return nil
	}
	return g
}

// lastHarm returns the index of the last act that may lose something, or -1.
func (c Call) lastHarm() int {
	last := -1
	filled := map[string]bool{}
	for i, act := range c.Acts {
		if c.mayHarm(act, filled) {
			last = i
		}
		if act.Kind == effect.Moves || act.Kind == effect.Copies {
			filled[disk.Clean(act.Path)] = true
		}
	}
	return last
}

// mayHarm is given the paths to which earlier acts have copied or moved something.
func (c Call) mayHarm(act effect.Act, filled map[string]bool) bool {
	switch act.Kind {
	case effect.RunsGit:
		g := c.gitOf(act)
		return g != nil && verbs(g.Verb).mayLose(g)
	case effect.Patches:
		return c.reversesPatch(act)
	case effect.Edits, effect.MakesDir:
		return false
	}
	if act.Spares || text.Listed(trashPrograms, c.programOf(act)) {
		return false
	}
	if !sdk.Known(act.Path) || disk.Exists(act.Path) {
		return true
	}
	for path := range disk.Upward(disk.Clean(act.Path)) {
		if filled[path] {
			return true
		}
	}
	// A folder that the line makes may get files first, and git may bring a file back. A tree
	// counts though it is missing, since the facts of where it lies come with the losses.
	return act.Kind == effect.Removes && (len(c.Acts) > 1 || act.Recursive)
}

// trashPrograms remove files to where a person can get them back.
const trashPrograms = "trash trash-put"

func (c Call) programOf(act effect.Act) string {
	if act.Command == sdk.ByTool {
		return ""
	}
	return c.Line.Commands[act.Command].Name
}

// reversesPatch reports whether an act undoes a patch that is nowhere to be had again.
func (c Call) reversesPatch(act effect.Act) bool {
	if sdk.Known(act.Text) {
		return false
	}
	if g := c.Line.Git[act.Command]; g != nil {
		return g.Has("reverse")
	}
	isReverse := func(arg string) bool {
		isBundle := len(arg) > 1 && arg[0] == '-' && arg[1] != '-'
		return arg == "--reverse" || (isBundle && slices.Contains([]byte(arg), 'R'))
	}
	return slices.ContainsFunc(c.Line.Commands[act.Command].Args, isReverse)
}
