package powershell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect/mark"
)

func (i invocation) ownPaths() []string { return i.paths }

func (i invocation) joinPath() []string {
	children := slices.Concat(i.parameters["childpath"], i.parameters["additionalchildpath"])
	return []string{i.ps.path(i.parameters.text("path") + "/" + strings.Join(children, "/"))}
}

// splitPath knows a path's parent and its last name.
func (i invocation) splitPath() []string {
	name := strings.TrimSuffix(i.path("path"), "/")
	isPlain := len(i.parameters) == 1 || i.parameters.isOn("parent")
	switch {
	case !mark.Known(name):
	case i.parameters.isOn("leaf"):
		return []string{path.Base(name)}
	case isPlain && strings.Contains(name, "/"):
		return []string{path.Dir(name)}
	}
	return []string{mark.Unknown}
}

func (i invocation) children() []string {
	if values, isEnvironment := i.environment(); isEnvironment {
		return values
	}
	dir := cmp.Or(i.path("path"), ".")
	picksByName := slices.ContainsFunc([]string{"filter", "include", "exclude"}, i.parameters.given)
	picksByType := i.parameters.isOn("file") || i.parameters.isOn("directory")
	switch {
	case picksByName || picksByType:
		return []string{dir + "/" + mark.Unknown}
	case strings.Contains(dir, "*") || !i.p.IsDir(dir):
		return i.ps.paths([]string{dir})
	}
	return i.ps.paths([]string{dir + "/*"})
}

func (i invocation) location() []string { return []string{i.p.Dir} }

func (i invocation) setLocation() []string {
	switch {
	case len(i.paths) == 0:
		i.ps.moveTo(i.p.Getenv("HOME"))
	case i.paths[0] == "-":
		i.ps.moveTo(i.ps.previousDir)
	default:
		i.ps.moveTo(i.paths[0])
	}
	return nil
}

func (i invocation) pushLocation() []string {
	i.ps.pushedDirs = append(i.ps.pushedDirs, i.p.Dir)
	if len(i.paths) == 0 {
		return nil
	}
	return i.setLocation()
}

func (i invocation) popLocation() []string {
	if last := len(i.ps.pushedDirs) - 1; last >= 0 {
		i.ps.moveTo(i.ps.pushedDirs[last])
		i.ps.pushedDirs = i.ps.pushedDirs[:last]
	}
	return nil
}

func (ps *interpreter) moveTo(name string) {
	ps.previousDir = ps.self.Dir
	ps.self.Dir = ps.self.DirAfter(name)
}
