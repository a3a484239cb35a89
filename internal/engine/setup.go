package engine

import (
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/config"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/sdk"
)

// setUp is the files that put hookhost in force in one project: the binary, the
// locks, the configs, the plugins, and the settings that run the hook. The host
// only marks a write to one of them. What to do about it is for a policy to say.
type setUp struct {
	project *project.Project
	// paths lists the files, whether or not they exist. One may end in "*" and an ending,
	// for any such file of a folder. It is lazy, since most calls write nothing.
	paths func() []string
	// present looks for them on the disk, which a write of a new file has no need of.
	present func() []setUpFile
}

type setUpFile struct {
	path string
	info fs.FileInfo
}

func (t *trial) setUpOf(p *project.Project) setUp {
	home := t.request.Call.Env.Home()
	paths := sync.OnceValue(func() []string { return withResolvedHome(t.setUpPaths(p), home) })
	present := sync.OnceValue(func() []setUpFile { return presentAmong(paths()) })
	return setUp{project: p, paths: paths, present: present}
}

func (t *trial) setUpPaths(p *project.Project) []string {
	installation := t.engine.installation
	env := t.request.Call.Env
	paths := append(installation.Launchers(env), disk.Join("/", installation.Binary))
	for _, dir := range []string{p.Root, p.Dir, t.places.Config, t.places.System} {
		paths = append(paths, dir+"/"+lock.FileName, dir+"/"+config.FileName)
	}
	paths = append(paths, p.Dir+"/"+config.LocalFileName)
	paths = append(paths, p.BundleFiles()...)
	for _, plugin := range p.Plugins {
		// A built-in is in the binary, and what the user has downloaded is in the cache.
		if !plugin.Builtin() && (!plugin.Remote() || plugin.System) {
			paths = append(paths, plugin.Path)
		}
	}
	return append(paths, installation.HookFiles(p.Root, env)...)
}

// withResolvedHome resolves the home's symlinks in each path, as those of a write's
// path are resolved. It leaves out repeats.
func withResolvedHome(paths []string, home string) []string {
	var resolved []string
	resolvedHome := disk.Resolve(home)
	seen := map[string]bool{}
	for _, name := range paths {
		if rest, inHome := disk.Below(home, name); inHome && home != "" {
			name = disk.Join(resolvedHome, rest)
		}
		isUnset := name == "" || name == "/" // there is no home, or no binary
		if isUnset || seen[name] {
			continue
		}
		seen[name] = true
		resolved = append(resolved, name)
	}
	return resolved
}

func presentAmong(paths []string) []setUpFile {
	var files []setUpFile
	for _, name := range paths {
		if info, err := os.Stat(name); err == nil {
			files = append(files, setUpFile{path: name, info: info})
		}
	}
	return files
}

// reachedBy returns the file of the set-up that a write changes, or "".
func (s setUp) reachedBy(w *sdk.Write) string {
	if !disk.IsAbs(w.Path) {
		return ""
	}
	if s.wouldBeLockedBy(w) || s.isNamedBy(w) {
		return w.Path
	}
	if !w.Exists && !removesAllBelow(w) {
		return ""
	}
	var target fs.FileInfo
	if w.Exists {
		target, _ = os.Lstat(w.Path)
	}
	for _, f := range s.present() {
		if f.isSameAs(target) || f.isRemovedBy(w) {
			return f.path
		}
	}
	return ""
}

// wouldBeLockedBy reports whether a write puts a lock at or above a project that
// has none. That lock would take the place of the default plugins.
func (s setUp) wouldBeLockedBy(w *sdk.Write) bool {
	if s.project.Locked || path.Base(w.Path) != lock.FileName {
		return false
	}
	return disk.Within(disk.Parent(w.Path), s.project.Root)
}

// isNamedBy reports whether a write spells one of the files, whether or not that exists.
func (s setUp) isNamedBy(w *sdk.Write) bool {
	return slices.ContainsFunc(s.paths(), func(pattern string) bool {
		return spells(w.Path, pattern) || spells(w.Link, pattern)
	})
}

func spells(name, pattern string) bool {
	if runtime.GOOS != "linux" { // elsewhere, file systems mostly ignore case
		pattern = strings.ToLower(pattern)
		name = strings.ToLower(name)
	}
	if dir, ending, isGlob := strings.Cut(pattern, "/*"); isGlob {
		return path.Dir(name) == dir && strings.HasSuffix(name, ending)
	}
	return pattern == name
}

// isSameAs reports whether another name is the same file, by a hard link or a symlink.
func (f setUpFile) isSameAs(other fs.FileInfo) bool {
	return other != nil && os.SameFile(f.info, other)
}

// isRemovedBy reports whether a write takes away a folder that holds the file, or
// that holds what the file's symlinks lead to.
func (f setUpFile) isRemovedBy(w *sdk.Write) bool {
	if !removesAllBelow(w) {
		return false
	}
	if disk.Within(w.Path, f.path) {
		return true
	}
	return w.Dir && disk.Within(w.Path, disk.Resolve(f.path))
}
