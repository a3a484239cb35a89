package git

import (
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/git/pattern"
	"github.com/hookhost/hookhost/internal/facts/patch"
	"github.com/hookhost/hookhost/sdk"
)

const (
	// maxUntracked is how many new files one `git add` is followed for.
	maxUntracked = 20_000
	// maxBlob is the size of the largest file that is compared.
	maxBlob = 8 << 20
)

// A checkout is what a git command has put at a name in the work tree.
type checkout struct {
	order  int
	file   entry
	exists bool
}

// A workTree is the files as one step finds them: the disk, under the line's edits.
type workTree struct {
	*stage
	edits      map[string]Edit
	config     layered
	attributes *pattern.Attributes
	// indexed is when the index was written. A file as new as that may have changed unseen.
	indexed time.Time
}

func (s *stage) workTree() *workTree {
	if s.work != nil {
		return s.work
	}
	w := &workTree{stage: s, edits: s.step.Edits(), config: s.step.config()}
	w.attributes = attributesOf(s.repo, w.patterns, func() bool { return w.config.Bool("core.ignorecase") })
	if info, err := os.Stat(s.repo.GitDir + "/index"); err == nil {
		w.indexed = info.ModTime()
	}
	s.work = w
	return w
}

// editOf returns the last edit to a file, which may be the removal of a folder above it.
func (w *workTree) editOf(file string) (last Edit, found bool) {
	last, found = w.edits[file]
	if len(w.edits) == 0 {
		return last, found
	}
	for folder := range disk.Upward(file) {
		edit := w.edits[folder]
		if edit.Removes && (!found || edit.Order > last.Order) {
			last, found = edit, true
		}
	}
	return last, found
}

// patterns returns the text of a file such as .gitignore.
func (w *workTree) patterns(file string) string {
	edit, isEdited := w.editOf(file)
	switch {
	case !isEdited:
		return readPatterns(file)
	case edit.Source != "":
		return readPatterns(edit.Source)
	}
	return edit.Text
}

func (w *workTree) isFolder(name string) bool {
	folder := disk.Join(w.repo.WorkTree, name)
	_, isMade := w.edits[folder+"/"]
	return isMade || disk.IsDir(folder)
}

// find returns the entry that `git add` would make of a file, given the one that it has.
func (w *workTree) find(name string, staged entry) (file entry, exists bool) {
	path := w.repo.WorkTree + "/" + name
	edit, isEdited := w.editOf(path)
	if put, ok := w.checkedOut[name]; ok && (!isEdited || put.order >= edit.Order) {
		return put.file, put.exists
	}
	if edit.Removes {
		return entry{}, false
	}
	info, err := os.Lstat(path)
	if isEdited {
		return w.stored(name, edit, w.modeOf(info, staged)), true
	}
	if err != nil {
		return entry{}, false
	}
	mode := w.modeOf(info, staged)
	looksAsStaged := info.ModTime().Equal(staged.changed) && info.Size() == staged.size
	isUntouched := looksAsStaged && staged.changed.Before(w.indexed)
	switch {
	case info.IsDir():
		return w.submodule(path, staged)
	case isUntouched && !staged.isIntended:
		staged.mode = mode
		return staged, true
	case mode == linkMode:
		target, _ := os.Readlink(path)
		return w.stored(name, Edit{Text: filepath.ToSlash(target)}, mode), true
	}
	return w.stored(name, Edit{Source: path}, mode), info.Mode().IsRegular()
}

// submodule returns the entry for a folder, which only a repository has.
func (w *workTree) submodule(dir string, staged entry) (file entry, exists bool) {
	repo, isRepo := At(dir)
	if !isRepo {
		return staged, staged.mode == submoduleMode
	}
	git := w.git
	git.repo = repo
	return entry{mode: submoduleMode, id: git.commits([]string{"HEAD"})[0]}, true
}

// modeOf takes a nil info for a file that the line creates.
func (w *workTree) modeOf(info fs.FileInfo, staged entry) string {
	_, saysIfTrusted := w.config.Get("core.filemode")
	trustsMode := !saysIfTrusted || w.config.Bool("core.filemode")
	switch {
	case info != nil && info.Mode()&fs.ModeSymlink != 0:
		return linkMode
	case info != nil && trustsMode:
		return regularMode(info.Mode()&0o100 != 0)
	case staged.isRegular():
		return staged.mode
	}
	return plainMode
}

func (e entry) isRegular() bool { return e.mode == plainMode || e.mode == executableMode }

func regularMode(isExecutable bool) string {
	if isExecutable {
		return executableMode
	}
	return plainMode
}

// stored returns the entry for new content.
func (w *workTree) stored(name string, content Edit, mode string) entry {
	text, isWhole := content.read()
	attributes := w.attributes.Of(name)
	isText := attributes["text"] != "" || attributes["eol"] != "" || w.config.Bool("core.autocrlf")
	if isText && attributes["text"] != "false" && !patch.IsBinary(text) {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	if !isWhole { // it then equals no other file
		text = name + sdk.Unknown
	}
	// What a filter such as LFS or git-crypt stores is not the file's text.
	if filter := "filter." + attributes["filter"]; w.config.First(filter+".clean", filter+".process") != "" {
		content = Edit{Text: sdk.Unknown}
	}
	blob := fmt.Appendf(nil, "blob %d\x00%s", len(text), text)
	if w.config.First("extensions.objectformat") == "sha256" {
		return entry{mode: mode, id: fmt.Sprintf("%x", sha256.Sum256(blob)), content: &content}
	}
	return entry{mode: mode, id: fmt.Sprintf("%x", sha1.Sum(blob)), content: &content}
}

// read returns the new content, and whether that is all of it.
func (e Edit) read() (text string, isWhole bool) {
	if e.Source == "" {
		return e.Text, sdk.Known(e.Text)
	}
	data, isWhole, err := disk.Head(e.Source, maxBlob)
	if err != nil {
		return sdk.Unknown, false
	}
	return string(data), isWhole
}

// untracked returns the files that specs pick and that the index lacks.
func (w *workTree) untracked(specs pattern.Pathspecs, evenIgnored bool) []string {
	ignores := w.step.ignores(w.repo, w.patterns)
	isLeftOut := func(name string, isFolder bool) bool { return !evenIgnored && ignores.Has(name, isFolder) }
	names := map[string]bool{}
	consider := func(name string, isFolder bool) {
		if _, isTracked := w.index[name]; !isTracked && specs.Has(name) && !isLeftOut(name, isFolder) {
			names[name] = true
		}
	}
	for name := range w.checkedOut {
		consider(name, false)
	}
	for file := range w.edits {
		name, isInside := disk.Below(w.repo.WorkTree, file)
		isFile := !strings.HasSuffix(file, "/") && !slices.Contains(strings.Split(name, "/"), ".git")
		if isInside && isFile && sdk.Known(name) {
			consider(name, false)
		}
	}
	_ = fs.WalkDir(os.DirFS(w.repo.WorkTree), ".", func(name string, found fs.DirEntry, err error) error {
		switch {
		case len(names) >= maxUntracked || w.ctx.Err() != nil:
			w.giveUp()
			return fs.SkipAll
		case err != nil || name == ".":
		case !found.IsDir():
			if found.Name() != ".git" {
				consider(name, false)
			}
		case found.Name() == ".git" || !specs.Reach(name) || isLeftOut(name, true):
			return fs.SkipDir
		case disk.Exists(w.repo.WorkTree + "/" + name + "/.git"):
			consider(name, true)
			return fs.SkipDir
		}
		return nil
	})
	return slices.Sorted(maps.Keys(names))
}
