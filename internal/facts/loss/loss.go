// Package loss works out what a call would destroy that has no other copy, and
// whether the commits that it would rewrite are published.
//
// It replays the call's acts, in order, on a model of the disk and of each
// repository, which reads the real ones only where an act touches them. The model
// follows content from place to place: files, git's index, and the commits and
// stashes that the line makes. Content is lost at the act that takes its last place.
// So `cp a b; rm a` loses nothing, and `git stash; git stash drop` loses the files.
//
// Every act that may happen is replayed, but a copy counts only for the acts that
// it is sure to come before.
package loss

import (
	"context"
	"time"

	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/sdk"
)

// maxTime bounds the work for one call.
const maxTime = 8 * time.Second

// Call is what is known of a call before the disk is looked at.
type Call struct {
	Acts []effect.Act
	// Line has the commands that the acts name. It is empty for a tool.
	Line *effect.Result
	// Root is the project's folder. It is never taken for a temporary one.
	Root string
	Env  environ.Env
	// IsLeftOut reports whether one of the line's LeftOut globs matches a file below top.
	IsLeftOut func(globs []string, top, file string) bool
}

// Report is all that a call would lose and rewrite. Its paths are absolute and
// resolved, and they and its ids describe things as they are before the call.
type Report struct {
	Losses   []*Loss
	Rewrites []Rewrite
	// GitDirs are the git folders that the call deletes. Their objects go too, so an
	// id alone would bring nothing of them back.
	GitDirs []string
	// Inherits holds the files that the call writes, and that then still have content from before
	// it. It also holds the folders above those.
	Inherits map[string]bool
}

// Loss is [sdk.Loss] with whole lists, and with what it takes to save each entry.
type Loss struct {
	Command int
	Files   []File
	Commits []Commits
	Stashes []Stash
	AtMost  bool
	Unknown sdk.Doubt
}

// File is a file that would be lost. Unless it is staged, its content is at its path.
type File struct {
	sdk.LostFile
	// Repo is zero for a file outside any repository.
	Repo git.Repo
	// Blob and Mode are the file's entry in the index, as git spells them, if the
	// index has this content.
	Blob string
	Mode string
}

// Commits are the commits that a ref would lose.
type Commits struct {
	sdk.LostCommits
	Repo git.Repo
	// Target is what the ref points at, such as an annotated tag. It is empty if the
	// line itself makes the ref.
	Target string
	// IDs are those of the commits, newest first.
	IDs []string
}

// Stash is a stash that would be lost.
type Stash struct {
	sdk.LostStash
	Repo git.Repo
}

// Rewrite is a rewrite, and where it happens.
type Rewrite struct {
	sdk.Rewrite
	Repo git.Repo
}

// Assess replays a call. What isn't worked out by the deadline, which may be zero,
// is marked as unknown.
func Assess(call Call, deadline time.Time) *Report {
	ctx, cancel := until(deadline)
	defer cancel()
	return newReplay(ctx, call).run()
}

func until(deadline time.Time) (context.Context, context.CancelFunc) {
	limit := time.Now().Add(maxTime)
	if !deadline.IsZero() && deadline.Before(limit) {
		limit = deadline
	}
	return context.WithDeadline(context.Background(), limit)
}
