package effect

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/internal/text"
)

// maxQuestionTime bounds one run of git.
const maxQuestionTime = 2 * time.Second

// verbsThatAddNoFile give no file a new name, and put none in the index.
const verbsThatAddNoFile = "ls-files status diff log show rev-parse branch fetch push rm clean"

// AskGit returns what the real git prints now, in a command's folder. The arguments are as
// for [git.Repo.Ask]. It returns false if earlier commands may have changed the answer.
//
// A quick reading runs no git. It is followed by a thorough one only if the line then
// deletes something unknown, so `git ls-files | xargs wc -l` costs nothing.
func (p *Process) AskGit(g *git.Command, args []string) (string, bool) {
	r := p.line
	if r.questions >= r.effort.questions {
		r.hasUnasked = true
		return "", false
	}
	r.questions++
	if r.result.mayHaveAddedFiles() {
		return "", false
	}
	timeout := maxQuestionTime
	if !r.Budget.deadline.IsZero() {
		timeout = min(timeout, time.Until(r.Budget.deadline))
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	place := []string{"--work-tree", g.Repo().WorkTree, "-C", g.Dir}
	return g.Repo().Ask(ctx, r.Ambient, "", slices.Concat(place, args)...)
}

// mayHaveAddedFiles reports whether content from before the line may have a new name or be
// newly tracked by now.
func (r *Result) mayHaveAddedFiles() bool {
	return slices.ContainsFunc(r.Acts, func(act Act) bool {
		if g := r.Git[act.Command]; g != nil {
			return !text.Listed(verbsThatAddNoFile, g.Verb)
		}
		return act.Kind == Moves || act.Kind == Copies
	})
}

// noteRemoval asks for a thorough reading if a name to delete may be one that git would print.
// An inherited variable, or a path with a known start such as mktemp gives, is not.
func (r *Recorder) noteRemoval(name string) {
	if r.hasUnasked && mark.StartsUnknown(name) && !strings.HasPrefix(name, mark.Blank) {
		r.hasStinted = true
		r.result.WantsMoreEffort = true
	}
}
