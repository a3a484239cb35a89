package loss

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/text"
)

func isNamed(globs, file string) bool {
	name := path.Base(file)
	for glob := range strings.FieldsSeq(globs) {
		if matches, _ := path.Match(glob, name); matches {
			return true
		}
	}
	return false
}

// isDisposableDir reports whether all that a folder holds is temporary, or would be
// remade. It doesn't list the folder.
func (r *replay) isDisposableDir(dir string) bool {
	s := &r.disk
	isDisposable, isKnown := s.disposable[dir]
	if isKnown {
		return isDisposable
	}
	parent := disk.Parent(dir)
	switch {
	case parent == dir || slices.Contains(s.kept, dir):
	case slices.Contains(s.temp, dir) || r.isCache(dir):
		isDisposable = true
	default:
		isDisposable = r.isDisposableDir(parent) || r.isOutput(dir)
	}
	s.disposable[dir] = isDisposable
	return isDisposable
}

// isCache reports whether only tools fill a folder. It needs no git.
func (r *replay) isCache(dir string) bool {
	if name, ok := disk.Below(r.disk.home, dir); ok && r.disk.home != "" {
		if text.Listed(homeSettings, name) || text.Listed(homeCaches, name) {
			return text.Listed(homeCaches, name)
		}
	}
	if isNamed(toolDirs, dir) || dir == r.call.Env.Folder("XDG_CACHE_HOME") {
		return true
	}
	// A build that is run in place leaves its marker among the sources.
	return r.hasAny(dir, cacheMarkers) && !r.hasAny(dir, ".git CMakeLists.txt pyproject.toml")
}

func (r *replay) hasAny(dir, names string) bool {
	for name := range strings.FieldsSeq(names) {
		if disk.Exists(dir + "/" + name) {
			return true
		}
	}
	return false
}

// isOutput reports whether a folder is a build's, though its name alone doesn't show that.
func (r *replay) isOutput(dir string) bool {
	isOutputName := isNamed(outputDirs, dir)
	if (!isOutputName && !isNamed(ignoredDirs, dir)) || r.hasAny(dir, ".git") {
		return false
	}
	parent := disk.Parent(dir)
	isTop := func() bool { return parent != r.disk.home && (parent == r.disk.root || r.hasAny(parent, projectFiles)) }
	isInItsPlace := isOutputName && isTop()
	repo := r.repoOf(dir)
	if repo == nil {
		return isInItsPlace
	}
	return (isInItsPlace || repo.ignores.has(dir, true)) && !repo.tracksBelow(dir)
}

// isDisposableFile reports whether a file is temporary, or would be remade.
func (r *replay) isDisposableFile(name string) bool {
	if _, inside, ok := strings.Cut(name, "/.git/"); ok {
		part, _, _ := strings.Cut(inside, "/")
		if !text.Listed(gitDirKeepsakes, part) || strings.HasSuffix(name, ".sample") {
			return true
		}
	}
	repo := r.repoOf(name)
	if r.disk.isTemporary(name) {
		return true
	}
	// A git command that discards changes does so in a tool's folder too.
	if r.call.gitOf(r.act) != nil && repo.tracks(name) {
		return false
	}
	isLinkToTools := r.disk.isSymlink(name) && isNamed(toolDirs, name)
	if isLinkToTools || isNamed(toolFiles, name) || r.isDisposableDir(disk.Parent(name)) {
		return true
	}
	if repo == nil || !repo.ignores.has(name, false) {
		return false
	}
	isProduct := isNamed(ignoredFiles, name) && !isNamed(settingsFiles, name)
	return (isProduct || isProgram(name)) && !repo.tracks(name)
}

func isProgram(name string) bool {
	head, _, _ := disk.Head(name, 4)
	return slices.Contains(programMagic, string(head))
}
