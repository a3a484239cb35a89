package facts

import (
	"os"
	"strings"
	"sync"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/internal/facts/patch"
	"github.com/hookhost/hookhost/sdk"
)

// maxCompared is the largest file whose changed lines are worked out.
const maxCompared = 64 << 20

// Write is a write whose changed lines are worked out only if a plugin runs.
type Write struct {
	sdk.Write
	// size is that of the file that is there now.
	size int64
	// change is nil if nothing is known of the new content. It returns false if the
	// change can't be placed in the file.
	change func() (patch.Change, bool)
}

// A rewrite returns the lines that a file would have in place of the text that it
// has. It returns false if it doesn't fit that text.
type rewrite func(before string) (after []string, ok bool)

func toNothing(string) ([]string, bool) { return nil, true }

func toText(text string) rewrite {
	return func(string) ([]string, bool) { return patch.Lines(strings.TrimPrefix(text, "\uFEFF")), true }
}

// addWrite adds a write that follows symlinks. after may be nil.
func (s *Sheet) addWrite(w sdk.Write, after rewrite) *Write {
	return s.addWriteAt(s.paths.resolve(w.Path), w, after)
}

// addWriteOnLink adds a write that replaces or removes a symlink itself.
func (s *Sheet) addWriteOnLink(w sdk.Write, after rewrite) *Write {
	return s.addWriteAt(s.paths.resolveFolder(w.Path), w, after)
}

// addWriteAt completes a write from what is on disk at its resolved path.
func (s *Sheet) addWriteAt(path string, w sdk.Write, after rewrite) *Write {
	w.Link = s.paths.link(w.Path, path)
	w.Path = path
	w.IfEmpty = s.paths.resolve(w.IfEmpty)
	w.Sweeps = s.paths.resolve(w.Sweeps)
	var size int64
	if info, err := os.Lstat(path); err == nil && disk.IsAbs(path) {
		size = info.Size()
		w.Exists = true
		w.Dir = info.IsDir()
	}
	if w.Dir && w.Op == sdk.OpDelete {
		repo, ok := git.At(path)
		w.Worktree = ok && repo.Linked()
	}
	write := Write{Write: w, size: size}
	if after != nil && !w.Dir {
		write.change = sync.OnceValues(func() (patch.Change, bool) { return compareWithDisk(w, after) })
	}
	s.Writes = append(s.Writes, write)
	return &s.Writes[len(s.Writes)-1]
}

func compareWithDisk(w sdk.Write, after rewrite) (patch.Change, bool) {
	data, err := disk.Read(w.Path, maxCompared)
	if err != nil && w.Exists {
		return patch.Change{}, false
	}
	before := string(disk.Text(data))
	if patch.IsBinary(before) {
		added, _ := after("")
		return patch.Change{Added: added}, false
	}
	lines, ok := after(before)
	if !ok {
		return patch.Change{}, false
	}
	return patch.Compare(patch.Lines(before), lines), true
}

// fallBackOn makes a change that can't be placed in its file give the text that
// the call itself says it adds and removes.
func (w *Write) fallBackOn(stated func() patch.Change) {
	placed := w.change
	if placed == nil {
		return
	}
	w.change = func() (patch.Change, bool) {
		if change, ok := placed(); ok {
			return change, true
		}
		return stated(), false
	}
}
