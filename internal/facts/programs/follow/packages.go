package follow

import (
	"encoding/json"
	"slices"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
)

// A packageFile is a package.json.
type packageFile struct {
	Name       string
	Scripts    map[string]string
	Private    bool
	Workspaces json.RawMessage

	Dependencies         map[string]string
	DevDependencies      map[string]string
	OptionalDependencies map[string]string

	dir string
}

func readPackage(files Files, dir string) (packageFile, bool) {
	p := packageFile{dir: dir}
	ok := readJSON(files, p.path(), &p)
	return p, ok
}

func (p packageFile) path() string { return disk.Join(p.dir, "package.json") }

// packageAround returns the nearest package at or above a folder.
func packageAround(files Files, dir string) packageFile {
	for at := range disk.Upward(dir) {
		if p, ok := readPackage(files, at); ok {
			return p
		}
	}
	return packageFile{dir: dir}
}

// script returns the script with a name, if the package has one.
func (p packageFile) script(name string, args []string) []Script {
	line := mark.Plain(p.Scripts[name])
	if line == "" {
		return nil
	}
	return []Script{{File: p.path(), Name: name, Line: endingInArgs(line, args), Args: args, Dir: p.dir}}
}

// scriptWithHooks returns a script with those that run before and after it.
func (p packageFile) scriptWithHooks(name string, args []string) []Script {
	if !p.hasScript(name) {
		return nil
	}
	return slices.Concat(p.script("pre"+name, nil), p.script(name, args), p.script("post"+name, nil))
}

// hasScript reports whether the package has a script with a name.
func (p packageFile) hasScript(name string) bool { return p.Scripts[name] != "" }

// needs reports whether the package depends on another.
func (p packageFile) needs(other packageFile) bool {
	return p.Dependencies[other.Name]+p.DevDependencies[other.Name]+p.OptionalDependencies[other.Name] != ""
}

func (p packageFile) isNeededBy(other packageFile) bool { return other.needs(p) }
