package loss

import (
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
)

// A tracer gathers a [Footprint] during a replay.
type tracer struct {
	footprint Footprint
	// admitted says, of each disposable folder that has been measured, whether it is kept.
	admitted map[string]bool
	room     room
}

// room is how much more may be kept of what a tool would remake.
type room struct {
	entries int
	bytes   int64
	// looks is how many more entries may be measured, whether or not they are kept.
	looks int
}

func spareRoom() room { return room{entries: 2_000, bytes: 16 << 20, looks: 20_000} }

func (t *tracer) admitsFile(name string, size int64) bool {
	if t.hasAdmitted(disk.Parent(name)) {
		return true
	}
	if size > t.room.bytes {
		return false
	}
	t.room.bytes -= size
	return true
}

// hasAdmitted reports whether a folder is kept, by itself or with one above it.
func (t *tracer) hasAdmitted(dir string) bool {
	for folder := range disk.Upward(dir) {
		if t.admitted[folder] {
			return true
		}
	}
	return false
}

// admitsFolder reports whether there is room for all of a folder, and if so takes that room.
func (t *tracer) admitsFolder(dir string) bool {
	if _, isMeasured := t.admitted[dir]; isMeasured || t.hasAdmitted(dir) {
		return t.hasAdmitted(dir)
	}
	left := t.room
	err := filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil && info.Mode().IsRegular() {
			left.bytes -= info.Size()
		}
		left.entries--
		left.looks--
		if left.bytes < 0 || left.entries < 0 || left.looks < 0 {
			return disk.ErrTooLarge
		}
		return err
	})
	t.room.looks = left.looks
	t.admitted[dir] = err == nil
	if err == nil {
		t.room = left
	}
	return err == nil
}

// takesFolders reports whether a footprint is being traced, and the act takes away
// what it finds in folders.
func (r *replay) takesFolders() bool {
	if r.tracer == nil {
		return false
	}
	if g := r.call.gitOf(r.act); g != nil {
		return text.Listed("clean worktree stash submodule", g.Verb)
	}
	return r.act.Kind == effect.Removes || r.act.Kind == effect.Prunes || r.act.Kind == effect.Moves
}

// tracesInto reports whether a disposable folder is listed all the same, to be kept.
func (r *replay) tracesInto(dir string) bool {
	if !r.takesFolders() {
		return false
	}
	if r.tracer.admitsFolder(dir) {
		return true
	}
	footprint := &r.tracer.footprint
	if r.act.Picks == nil && !slices.Contains(footprint.LeftOut, dir) {
		footprint.LeftOut = append(footprint.LeftOut, dir)
	}
	return false
}

// traceFolder notes a folder that the act has come to. One with files in it needs
// no note to come back, unless it is sure to go, and so may be made anew.
func (r *replay) traceFolder(dir string, isEmpty bool) {
	if !r.takesFolders() {
		return
	}
	footprint := &r.tracer.footprint
	if r.act.Kind == effect.Removes && r.act.Picks == nil {
		footprint.Files = append(footprint.Files, dir)
	} else if isEmpty {
		footprint.EmptyFolders = append(footprint.EmptyFolders, dir)
	}
}

// tracesEmpty reports whether a footprint is being traced, and `find -empty` may take a file.
// That is no loss, so the act's filter leaves it out.
func (r *replay) tracesEmpty(name string) bool {
	if r.tracer == nil {
		return false
	}
	isForEmpty := func(c sdk.Command) bool { return c.Name == "find" && slices.Contains(c.Args, "-empty") }
	info := r.disk.stat(name)
	return info != nil && info.Size() == 0 && slices.ContainsFunc(r.call.Line.Commands, isForEmpty)
}
