package powershell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/sdk"
)

func (i invocation) show() []string {
	var output []string
	for _, file := range i.paths {
		i.p.Show(file)
		output = append(output, strings.TrimSuffix(i.p.Content(file), "\n"))
	}
	return output
}

func (i invocation) search() []string {
	if i.paths == nil {
		return unknownFrom(i.in.values)
	}
	output := i.show()
	if i.parameters.isOn("quiet") {
		i.discard()
	}
	return output
}

// inputText returns the input as a file gets it.
func (i invocation) inputText() string {
	if i.in.values == nil || i.parameters.isOn("nonewline") {
		return strings.Join(i.in.values, "")
	}
	return lines(i.in.values)
}

// save writes content to each path. What the pipeline has read goes there too.
func (i invocation) save(content string, appends bool) []string {
	for _, file := range i.paths {
		i.p.WriteText(file, content, appends)
		i.p.Diverted(i.in.start, file)
	}
	return nil
}

func (i invocation) write() []string { return i.save(i.inputText(), i.parameters.isOn("append")) }

func (i invocation) append() []string { return i.save(i.inputText(), true) }

func (i invocation) export() []string { return i.save(mark.Unknown, i.parameters.isOn("append")) }

func (i invocation) tee() []string {
	for _, file := range i.paths {
		i.p.WriteText(file, i.inputText(), i.parameters.isOn("append"))
	}
	return i.in.values
}

// create makes a file, a folder or a link.
func (i invocation) create() []string {
	if i.parameters.given("name") {
		i.paths = []string{path.Join(append(i.paths, i.path("name"))...)}
	}
	kind := strings.ToLower(i.parameters.text("itemtype"))
	switch {
	case kind != "" && strings.HasPrefix("directory", kind):
		return i.makeDirs()
	case strings.HasSuffix(kind, "link") || kind == "junction":
		for _, name := range i.paths {
			i.p.Symlink(cmp.Or(i.path("target"), i.path("value")), name, effect.Copying{})
		}
		return nil
	}
	i.write()
	return i.paths
}

func (i invocation) makeDirs() []string {
	for _, dir := range i.paths {
		i.p.MakeDir(dir)
	}
	return i.paths
}

func (i invocation) remove() []string {
	deletion := sdk.Write{
		Op:        sdk.OpDelete,
		Recursive: i.parameters.isOn("recurse"),
		Partial:   i.parameters.given("filter") || i.parameters.given("include"),
	}
	for _, file := range i.paths {
		for _, picked := range i.picked(file) {
			i.p.Write(picked, effect.Write{Write: deletion, OnLink: true})
		}
	}
	return nil
}

// picked returns what -Filter and -Include leave of a path that a wildcard gave: itself if
// it matches, and else with -Recurse the files below it that do.
func (i invocation) picked(file string) []string {
	mayMatch := func(glob string) bool {
		matched, err := path.Match(strings.ToLower(glob), strings.ToLower(path.Base(file)))
		return matched || err != nil || !mark.Known(glob+file)
	}
	globs := slices.Concat(i.parameters["filter"], i.parameters["include"])
	hasWildcard := strings.Contains(i.parameters.text("path"), "*")
	if len(globs) == 0 || !hasWildcard || !i.p.Exists(i.p.Abs(file)) || slices.ContainsFunc(globs, mayMatch) {
		return []string{file}
	}
	if !i.p.IsDir(file) || !i.parameters.isOn("recurse") {
		return nil
	}
	var below []string
	for _, glob := range globs {
		below = append(below, file+"/"+mark.Unknown+strings.TrimPrefix(glob, "*"))
	}
	return below
}

func (i invocation) destinationOf(file string) string {
	return i.p.Destination(file, cmp.Or(i.path("destination"), "."))
}

func (i invocation) copy() []string {
	for _, file := range i.paths {
		i.p.Copy(file, i.destinationOf(file), effect.Copying{Recursive: true})
	}
	return nil
}

func (i invocation) move() []string {
	for _, file := range i.paths {
		i.p.Move(file, i.destinationOf(file), effect.Copying{})
	}
	return nil
}

func (i invocation) rename() []string {
	for _, file := range i.paths {
		target := disk.Join(path.Dir(file), i.path("newname"))
		i.p.Move(file, i.p.Destination(file, target), effect.Copying{})
	}
	return nil
}

func (i invocation) compress() []string {
	archive := i.path("destinationpath")
	for _, member := range i.paths {
		i.p.CopyOut(member, archive)
	}
	i.p.Overwrite(archive)
	return nil
}
