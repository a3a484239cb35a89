package loss

import (
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/sdk"
)

// settle reports what the act has displaced from its last place.
func (r *replay) settle() {
	l := &r.ledger
	for i := 0; i < len(l.displaced) && !r.isLate(); i++ { // a lost repository adds to the list
		c := l.displaced[i]
		if c.origin == inCommit || l.settled[c] || r.isHeld(c) {
			continue
		}
		switch {
		case c.origin == byLine:
			r.loseWork(c.work)
		case c.origin == inIndex:
			r.loseStaged(c)
		case path.Base(c.path) == ".git":
			l.settled[c] = true
			r.loseRepository(disk.Parent(c.path))
		default:
			r.loseFile(c)
		}
	}
	l.displaced = nil
}

func (r *replay) loseWork(w *work) {
	if report := w.onLoss; report != nil {
		w.onLoss = nil
		report()
	}
}

// loseFile reports a file of the disk, unless it is worth nothing or git has it.
func (r *replay) loseFile(c content) {
	info := r.disk.stat(c.path)
	if info.Size() == 0 || r.isDisposableFile(c.path) {
		return
	}
	lost := File{LostFile: sdk.LostFile{
		Path:    c.path,
		State:   sdk.FileOutside,
		Bytes:   int(info.Size()),
		Symlink: info.Mode().Type() == fs.ModeSymlink,
	}}
	if repo := r.repoOf(c.path); repo != nil && !isInGitDir(c.path) {
		entry, isTracked := repo.indexEntry(c.path)
		committed, isCommitted := repo.treeEntry(headBefore, c.path)
		if isTracked && r.hasBlob(c.path, entry.blob) {
			twin := content{origin: inIndex, path: c.path, blob: entry.blob}
			if repo.isCommitted(c.path, entry.blob) || r.isHeld(twin) {
				return
			}
			lost.Blob = entry.blob
			lost.Mode = entry.mode
		} else if isCommitted && r.hasBlob(c.path, committed.blob) {
			return
		}
		lost.Repo = repo.Repo
		switch {
		case isTracked || isCommitted:
			lost.State = sdk.FileChanged
		case repo.ignores.has(c.path, false):
			lost.State = sdk.FileIgnored
		default:
			lost.State = sdk.FileUntracked
		}
	}
	r.ledger.settled[c] = true
	r.loss().Files = append(r.loss().Files, lost)
}

// loseStaged reports an entry of the index, unless a commit or the file has its content.
func (r *replay) loseStaged(c content) {
	repo := r.repoOf(c.path)
	entry, _ := repo.indexEntry(c.path)
	if entry.isUnmerged || isEmptyBlob(c.blob) || r.disk.isTemporary(c.path) || repo.isCommitted(c.path, c.blob) {
		return
	}
	if r.hasBlob(c.path, c.blob) {
		r.ledger.displaced = append(r.ledger.displaced, content{origin: onDisk, path: c.path})
		return
	}
	size, _ := strconv.Atoi(strings.TrimSpace(repo.ask("", "cat-file", "-s", c.blob)))
	r.ledger.settled[c] = true
	r.loss().Files = append(r.loss().Files, File{
		LostFile: sdk.LostFile{Path: c.path, State: sdk.FileStaged, Bytes: size, Symlink: entry.mode == symlinkMode},
		Repo:     repo.Repo,
		Blob:     c.blob,
		Mode:     entry.mode,
	})
}

// loseRepository reports what goes with the .git of a work tree. If that is only a file
// which names the git folder, as in a linked worktree, the refs and stashes stay.
func (r *replay) loseRepository(workTree string) {
	repo := r.repoAt(workTree)
	if repo == nil || repo.WorkTree != workTree || r.isDisposableDir(workTree) {
		return
	}
	for _, path := range repo.tracked() {
		r.put(staged(path), nil)
	}
	repo.leaveDetachedHead(nil)
	if repo.CommonDir != workTree+"/.git" {
		return
	}
	r.report.GitDirs = append(r.report.GitDirs, repo.CommonDir)
	repo.dropRefs(slices.DeleteFunc(repo.history().names("refs/"), isRemoteRef))
	repo.clearStashes()
}

func isInGitDir(path string) bool { return strings.Contains(path, "/.git/") }
