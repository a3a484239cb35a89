package effect

import (
	"slices"

	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/sdk"
)

// A Loss is a place where a budget has hidden something that a policy might mind.
// Text that is lost elsewhere, as in the arguments of echo or wc, is only unknown.
//
// Blurred text counts in fewer places, since an ordinary script of any length has
// some: only in a tree that is deleted, and where a program says that it depends on it.
type Loss struct {
	// Command indexes the command at which something is hidden.
	Command int
	// Path is the file's, if what is hidden is part of a path that it writes.
	Path string
	// IsRead says that what is hidden is a file that it reads. That matters only if
	// the line also reaches a host.
	IsRead bool
}

// lose notes a loss, unless it lies in a stored script: that is no part of the
// call, so its cost is no reason to hold the call.
func (p *Process) lose(loss Loss) {
	loss.Command = p.index
	result := &p.line.result
	result.WantsMoreEffort = result.WantsMoreEffort || !loss.IsRead
	if !p.Scope.stored {
		result.Losses = append(result.Losses, loss)
	}
}

// loseWrite notes a write to a path of which a part is lost. Where a fact about a
// whole folder stands for the files that are deleted in it, nothing is hidden.
func (p *Process) loseWrite(path string, w Write) {
	isSwept := w.Op == sdk.OpDelete && p.line.sweeps[path] != ""
	if isSwept || w.IsInDeletedTree {
		p.line.result.WantsMoreEffort = true
	} else {
		p.lose(Loss{Path: mark.Public(path)})
	}
}

// WantMoreEffort notes that a budget has hidden something which is worth a longer
// reading, but is no reason to hold the call.
func (p *Process) WantMoreEffort() { p.line.result.WantsMoreEffort = true }

// DependsOn notes that these words decide whether p does harm.
func (p *Process) DependsOn(words ...string) {
	if slices.ContainsFunc(words, mark.IsLost) || slices.ContainsFunc(words, mark.IsBlurred) {
		p.lose(Loss{})
	}
}

// settleLosses drops the lost reads of a line that sends nothing anywhere.
func (r *Result) settleLosses() {
	isRead := func(loss Loss) bool { return loss.IsRead }
	if len(r.URLs) == 0 {
		r.Losses = slices.DeleteFunc(r.Losses, isRead)
	} else if slices.ContainsFunc(r.Losses, isRead) {
		r.WantsMoreEffort = true
	}
}
