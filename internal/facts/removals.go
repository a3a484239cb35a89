package facts

import (
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/internal/facts/loss"
	"github.com/hookhost/hookhost/sdk"
)

// placeRemovals says, of each tree outside the project that is deleted, whether tools
// would remake it, whether it is the session's own, and whether it is in another worktree.
// It drops an IfEmpty at which nothing can be lost.
func (v *View) placeRemovals(writes []sdk.Write, wants Wants) {
	if !wants.Losses || wants.Confined {
		return
	}
	var siblings []string
	var trees *loss.Trees
	for i := range writes {
		w := &writes[i]
		if isAtNoFolder(w.IfEmpty) || loss.IsLitter(w.IfEmpty) {
			w.IfEmpty = ""
		}
		if w.Op != sdk.OpDelete || !w.Recursive || !disk.IsAbs(w.Path) {
			continue
		}
		if siblings == nil {
			siblings = v.rootInEachWorktree()
			trees = loss.NewTrees(v.lossCall(), wants.Deadline)
		}
		w.Cache = trees.IsRemade(w.Path)
		w.Own = !w.Cache && !w.Moved && trees.IsOwn(w.Path, w.Command, wants.IsOwn)
		for _, root := range siblings {
			name, isInside := disk.Below(root, w.Path)
			if isInside && (w.InWorktree == "" || len(name) < len(w.InWorktree)) {
				w.InWorktree = name
			}
		}
	}
}

// isAtNoFolder reports whether a path begins with a folder that the machine doesn't have.
// So it is with /dist, which `rm -r $OUT/dist` would remove if OUT were empty.
func isAtNoFolder(path string) bool {
	below, isRooted := strings.CutPrefix(path, "/")
	top, _, _ := strings.Cut(below, "/")
	return isRooted && !strings.ContainsAny(top, "*?[") && !disk.Exists("/"+top)
}

// rootInEachWorktree returns the project's root, and its like in the repository's other work trees.
func (v *View) rootInEachWorktree() []string {
	roots := []string{v.Root}
	repo := git.Find(v.Root)
	below, _ := disk.Below(repo.WorkTree, v.Root)
	for _, dir := range repo.WorkTrees() {
		// Git remembers a worktree that has gone, and something else may be there by now.
		if other, ok := git.At(dir); ok && other.CommonDir == repo.CommonDir {
			roots = append(roots, disk.Clean(disk.Join(dir, below)))
		}
	}
	return roots
}

// AddRestores adds the files that a command puts back as they once were.
func (s *Sheet) AddRestores(command int, paths []string) {
	for _, path := range paths {
		s.addWriteOnLink(sdk.Write{Path: path, Op: sdk.OpRestore, Command: command}, nil)
	}
}
