package facts

import (
	"encoding/json"
	"slices"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/sdk"
)

// View is a call's facts as one project sees them. Its Facts are enough to
// route by; Complete adds what costs more.
type View struct {
	sdk.Facts
	sheet   *Sheet
	changes []Write // parallel to Facts.Writes
}

// Relative spells an absolute path as the facts of the project at root do.
func Relative(root, path string) string {
	if rest, ok := disk.Below(root, path); ok && path != "" {
		return rest
	}
	return path
}

// View returns the facts for the project at root, with the writes that keep
// accepts. keep may add to a write.
func (s *Sheet) View(root string, keep func(*sdk.Write) bool) *View {
	call := s.Call
	rel := func(path string) string { return Relative(root, path) }
	v := &View{sheet: s, Facts: sdk.Facts{
		Event: call.Event, Succeeded: call.Succeeded, Tool: call.Tool,
		Root: root, Cwd: rel(s.resolve(call.Cwd)),
		Commands: slices.Clone(s.Commands), Reads: slices.Clone(s.Reads), URLs: s.URLs, Unparsed: s.Unparsed,
	}}
	for i := range v.Commands {
		v.Commands[i].Dir = rel(v.Commands[i].Dir)
	}
	for i, read := range v.Reads {
		v.Reads[i].Path, v.Reads[i].Link, v.Reads[i].To = rel(read.Path), rel(read.Link), rel(read.To)
	}
	for _, write := range s.Writes {
		if w := write.Write; keep(&w) {
			w.Path, w.Link, w.IfEmpty, w.Sweeps, w.InForce = rel(w.Path), rel(w.Link), rel(w.IfEmpty), rel(w.Sweeps), rel(w.InForce)
			v.Writes, v.changes = append(v.Writes, w), append(v.changes, write)
		}
	}
	return v
}

// Wants names the private facts that a plugin has asked for and may have.
type Wants struct {
	Content, Push bool
	Digests       *sdk.Digests
}

// Complete returns the facts for one plugin. It must not run concurrently.
func (v *View) Complete(wants Wants) sdk.Facts {
	f, call := v.Facts, v.sheet.Call
	f.Home = v.sheet.resolve(call.Env.Home())
	for _, dir := range call.Env.Temp() {
		f.Temp = append(f.Temp, v.sheet.resolve(dir))
	}
	f.Commands, f.Writes = slices.Clone(f.Commands), slices.Clone(f.Writes)
	for i, command := range f.Commands {
		if command.Git == nil || command.Git.Push == nil {
			continue
		}
		git := *command.Git
		if wants.Digests != nil {
			git.Push = v.sheet.git[i].Digests(*wants.Digests)
		} else if !wants.Push {
			git.Push = nil
		}
		f.Commands[i].Git = &git
	}
	for i, write := range v.changes {
		w := &f.Writes[i]
		switch {
		case call.Event == sdk.After: // the file has changed by now
		case !wants.Content && (!w.Exists || w.Op == sdk.OpDelete):
			w.LinesKnown = !w.Exists
		case write.change != nil:
			change, known := write.change()
			if w.Lines, w.LinesKnown = change.Lines, known; wants.Content {
				w.Added, w.Removed = change.Added, change.Removed
			}
		}
	}
	if wants.Content {
		content := call.Content
		if input, err := json.Marshal(call.Args); err == nil && call.Args != nil {
			content.Input = string(input)
		}
		f.Content = &content
	}
	return f
}

// Targets returns, sorted, the absolute paths that the call writes.
func (v *View) Targets() []string {
	var paths []string
	for _, write := range v.changes {
		paths = append(paths, write.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
