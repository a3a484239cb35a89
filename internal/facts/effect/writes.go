package effect

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/sdk"
)

// Write is a write, with what the line says of the new content.
type Write struct {
	sdk.Write
	// Content is the text written, which may hold sdk.Unknown.
	Content    string
	HasContent bool
	Append     bool
	// OnLink says that a symlink is itself replaced or removed, not followed.
	OnLink bool
	// IsInDeletedTree says that another write has recorded a tree that this is part of.
	IsInDeletedTree bool
}

// Patch is patch text that a command applies.
type Patch struct {
	Text    string
	Dir     string
	Command int
	Unified bool // a diff, where otherwise it is in apply_patch's grammar
	Strip   int  // as in patch -p; -1 if not given
}

// Write records a change to a file, and fills in its path and command.
func (p *Process) Write(name string, w Write) {
	if name == "" || (w.OnLink && p.removeOwnLink(name)) {
		return
	}
	path := p.Abs(name)
	clean := disk.Clean(path)
	if isPlumbing(clean) || p.reachSocket(clean, w.Content) {
		return
	}
	p.addActOf(path, w)
	p.apply(clean, w)
	if !p.isNew(string(w.Op), path) {
		return
	}
	deletesTree := w.Op == sdk.OpDelete && w.Recursive && !w.Moved
	if mark.IsLost(path) || (deletesTree && mark.IsBlurred(path)) {
		p.loseWrite(clean, w)
	}
	empty := mark.IfEmpty(path)
	if empty != path && mark.IfEmpty(name) != "" && mark.Known(empty) {
		w.IfEmpty = mark.Public(disk.Join(mark.IfEmpty(p.Dir), empty))
	}
	w.Path = mark.Public(path)
	w.Command = p.index
	if !p.spellsOut(name) {
		w.Sweeps = mark.Public(p.line.sweeps[clean])
	}
	w.Content = mark.Public(w.Content)
	p.line.Budget.Produce(4, 0)
	p.line.result.Writes = append(p.line.result.Writes, w)
}

// spellsOut reports whether the command's own text has a name. Then no "*" gave it that
// name, though one may have given it to another command, as in `du -s *; rm -r dist`.
func (p *Process) spellsOut(name string) bool {
	if len(p.line.sweeps) == 0 || strings.Contains(name, "*") {
		return false
	}
	isBreak := func(r rune) bool { return strings.ContainsRune(" \t\n'\"(),;", r) }
	return slices.Contains(strings.FieldsFunc(p.Text, isBreak), name)
}

// HasWritten reports whether the line has changed any file so far.
func (p *Process) HasWritten() bool { return len(p.line.result.Writes) > 0 }

// removeOwnLink removes a link that the line has made, and reports whether the
// name is one. That loses nothing, so it is no fact.
func (p *Process) removeOwnLink(name string) bool {
	if mark.StartsUnknown(name) || strings.HasSuffix(name, "/") {
		return false
	}
	path := disk.Clean(disk.Join(p.Dir, name))
	if !p.version(path, version.isLink).isLink() {
		return false
	}
	p.set(path, version{kind: removed})
	return true
}

// apply changes the state's files as a write to a clean path does.
func (p *Process) apply(path string, w Write) {
	switch {
	case w.Op == sdk.OpMode:
	case w.Op == sdk.OpDelete:
		p.set(path, version{kind: removed})
	case w.Dir:
		p.set(path, version{kind: folder})
	case !w.HasContent:
		p.set(path, version{kind: written, text: mark.From(p.Scope.Stdin.Text)})
	case w.Append:
		p.append(path, w.Content)
	default:
		p.set(path, version{kind: written, text: w.Content})
	}
}

func (p *Process) set(path string, versions ...version) {
	p.State.Files = p.State.Files.with(path, versions...)
}

// append adds text to every version of a file.
func (p *Process) append(path, content string) {
	var versions []version
	for _, old := range p.State.Files.versionsOf(path) {
		longer := version{kind: written, text: mark.Unknown}
		if old.hasText() {
			longer = old
		} else if !old.isMade() {
			longer.text, _ = p.diskText(path)
		}
		p.line.Budget.Produce(0, len(longer.text)/64)
		longer.text += content
		if !slices.Contains(versions, longer) {
			versions = append(versions, longer)
		}
	}
	p.set(path, versions...)
}

// Change records a change of which no more is known than its kind.
func (p *Process) Change(name string, op sdk.Op) {
	p.Write(name, Write{Write: sdk.Write{Op: op}})
}

// Overwrite records that a file gets new content, which is unknown.
func (p *Process) Overwrite(name string) { p.Change(name, sdk.OpWrite) }

// Edit records that a file is changed in place, as by `sed -i`.
func (p *Process) Edit(name string) {
	p.Write(name, Write{Write: sdk.Write{Op: sdk.OpWrite, InPlace: true}})
}

// WriteText records that a file gets this content, or has it added to its end.
func (p *Process) WriteText(name, content string, appends bool) {
	p.Write(name, Write{Write: sdk.Write{Op: sdk.OpWrite}, Content: content, HasContent: true, Append: appends})
}

// Remove records that a file is deleted, or with recursive a whole tree.
func (p *Process) Remove(name string, recursive bool) {
	p.line.noteRemoval(name)
	p.Write(name, Write{Write: sdk.Write{Op: sdk.OpDelete, Recursive: recursive}, OnLink: true})
}

// MakeDir records a new folder, unless it is on disk already.
func (p *Process) MakeDir(name string) {
	if !p.IsDirOnDisk(p.Abs(name)) {
		p.Write(name, Write{Write: sdk.Write{Op: sdk.OpWrite, Dir: true}})
	}
}

// Patch records a patch that is applied, and fills in its command.
func (p *Process) Patch(patch Patch) {
	patch.Text = mark.Public(patch.Text)
	patch.Dir = mark.Public(patch.Dir)
	patch.Command = p.index
	p.addAct(Act{Kind: Patches, Text: patch.Text})
	if p.isNew("patch", patch.Text) {
		p.line.Budget.Produce(1, len(patch.Text))
		p.line.result.Patches = append(p.line.result.Patches, patch)
	}
}

// Sweep notes that a bare "*" has given these names, so that a write to one of
// them is known to be a write to all that its folder holds.
func (p *Process) Sweep(names []string) {
	for _, name := range names {
		path := p.Path(name)
		p.line.sweeps[path] = disk.Parent(path)
	}
}
