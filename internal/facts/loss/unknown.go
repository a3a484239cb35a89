package loss

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/sdk"
)

// touchUnknown replays an act on a path that can't be known. That is no cause for doubt
// if the part which is known leaves nothing to lose. A deletion in a known folder, such
// as `rm "drafts/$name.md"`, is taken to reach all that fits.
func (r *replay) touchUnknown(name string) {
	if r.act.Kind == effect.Edits || r.act.Spares {
		return
	}
	if r.act.Kind == effect.Removes && IsToolMade(name) {
		return
	}
	search, isSearch := r.call.Line.Searches[name]
	if isSearch && r.act.Kind == effect.Removes && sdk.Known(search.Start) {
		r.removeFound(search)
		return
	}
	known, rest, _ := strings.Cut(name, sdk.Unknown)
	dir, start := path.Split(known)
	if !disk.IsAbs(dir) || strings.Contains(rest, "..") {
		r.doubt(sdk.DoubtPath)
		return
	}
	dir = disk.Resolve(dir)
	end, _, _ := strings.Cut(rest, "/")
	parts := strings.Split(end, sdk.Unknown)
	fits := func(name string) bool {
		first, _, _ := strings.Cut(strings.TrimPrefix(name[len(dir):], "/"), "/")
		return strings.HasPrefix(first, start) && strings.HasSuffix(first, parts[len(parts)-1])
	}
	if slices.ContainsFunc(r.ledger.below[file(dir)], func(name string) bool { return fits(name) && r.isOld(name) }) {
		r.doubt(sdk.DoubtPath)
	}
	if !r.disk.isDir(dir) || r.isDisposableDir(dir) {
		return
	}
	// With nothing known of a name at the top of the project or the home, a guess would be all of that.
	isWide := r.disk.holdsKept(dir) && start == "" && end == ""
	for _, entry := range r.readDir(dir) {
		match := disk.Join(dir, entry.Name())
		switch {
		case !fits(match) || entry.Name() == ".git":
		case r.act.Kind != effect.Removes || isWide:
			r.doubt(sdk.DoubtPath)
		default:
			r.guessRemoval(match + rest[len(end):])
		}
	}
}

// removeFound replays the deletion of what a search prints.
func (r *replay) removeFound(search effect.Search) {
	act := r.act
	r.act.Picks = search.Picks(act.Recursive)
	r.act.Recursive = true
	r.remove(search.Start)
	r.act = act
}

func (r *replay) guessRemoval(name string) {
	r.isGuess = true
	if sdk.Known(name) {
		r.remove(name)
	} else {
		r.touchUnknown(name)
	}
}

// isOld reports whether a file holds something from before the call, and its only copy.
func (r *replay) isOld(name string) bool {
	return slices.ContainsFunc(r.now(file(name)), func(c content) bool {
		return c.origin == onDisk && !slices.Contains(r.now(file(c.path)), c)
	})
}
