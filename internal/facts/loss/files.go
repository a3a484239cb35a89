package loss

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
)

// remove replays the deletion of a file, of a tree, or of what a filter picks in one.
func (r *replay) remove(name string) {
	act := r.act
	if text.Listed(trashPrograms, r.call.programOf(act)) {
		return
	}
	top := r.resolve(name, act.OnLink)
	if !act.Recursive && r.disk.isDir(top) {
		r.traceFolder(top, true)
		return
	}
	// Nothing would come of a search, unless it is for what a save must hold.
	if act.PicksRemade && (r.tracer == nil || r.disk.isVast(top)) {
		return
	}
	if r.disk.isVast(top) {
		r.doubt(sdk.DoubtDisk)
		return
	}
	if workTree, part, _ := strings.Cut(top, "/.git/"); act.Picks == nil && text.Listed("objects refs", part) {
		top = workTree + "/.git" // of which the rest is no use
	}
	for _, name := range r.filesIn(top, nil) {
		if r.picks(top, name) || r.tracesEmpty(name) {
			r.put(file(name), nil)
		}
	}
}

// picks reports whether the act's filter may take a file.
func (r *replay) picks(top, name string) bool {
	if r.act.Picks == nil {
		return true
	}
	below, _ := disk.Below(top, name)
	if path.Base(name) == ".git" && r.disk.isDir(name) {
		below += "/objects/00/00" // as one of the files that hold its history
	}
	pick := r.act.Picks(below, r.isSymlink(r.now(file(name))))
	r.isGuess = r.isGuess || pick == effect.MayTake
	return pick != effect.Leaves
}

// prune replays `rsync --delete`.
func (r *replay) prune() {
	top := r.resolve(r.act.Path, false)
	from := r.resolve(r.act.From, false)
	isKnown := sdk.Known(from)
	if r.act.Spares || (isKnown && !r.isDir(from)) {
		return
	}
	r.isGuess = !isKnown
	takesExcluded := slices.Contains(r.call.Line.Commands[r.act.Command].Args, "--delete-excluded")
	for _, name := range r.filesIn(top, nil) {
		isInSource := isKnown && len(r.now(file(from+name[len(top):]))) > 0
		isProtected := !takesExcluded && r.isLeftOut(top, name)
		if !isInSource && !isProtected {
			r.put(file(name), nil)
		}
	}
}

// isLeftOut reports whether the command skips a file, as with --exclude.
func (r *replay) isLeftOut(top, name string) bool {
	globs := r.call.Line.LeftOut[r.act.Command]
	for ; len(globs) > 0 && len(name) > len(top); name = disk.Parent(name) {
		if r.call.IsLeftOut(globs, top, name) {
			return true
		}
	}
	return false
}

// write replays an act that edits a file or replaces its content.
func (r *replay) write() {
	name := r.resolve(r.act.Path, r.act.OnLink)
	if r.isDir(name) {
		return
	}
	made := &work{}
	fresh := body{{origin: byLine, work: made}}
	old := r.now(file(name))
	if r.act.Spares && len(old) > 0 {
		return
	}
	// A redirect is recorded once more for each way through its statement.
	changes := r.ledger.changes[file(name)]
	if len(changes) > 0 && changes[len(changes)-1].command == r.act.Command && r.act.Command != sdk.ByTool {
		return
	}
	if r.hasHarmAhead {
		fresh = append(fresh, r.written(name, made)...)
	}
	if r.act.Kind == effect.Edits || r.isInText(old) || r.reworks(name) {
		r.supersede(file(name), fresh.with(old...))
		return
	}
	r.put(file(name), fresh)
}

// soakers read all their input before they open their output.
const soakers = "sort shuf sponge"

// reworks reports whether the act puts back a file that has been read for it, as `sort -o f f`
// and `jq . f | sponge f` do. A redirect would have emptied the file first.
func (r *replay) reworks(name string) bool {
	if !text.Listed(soakers, r.call.programOf(r.act)) {
		return false
	}
	commands := r.call.Line.Commands
	if strings.Contains(commands[r.act.Command].Text, ">") {
		return false
	}
	return slices.ContainsFunc(r.call.Line.Reads, func(read sdk.Read) bool {
		feeds := read.Command == r.act.Command || slices.Contains(commands[read.Command].PipedTo, r.act.Command)
		return feeds && r.resolve(read.Path, false) == name
	})
}

// isInText reports whether the act's new text has all of a file's old text.
func (r *replay) isInText(old body) bool {
	if len(old) != 1 || old[0].origin != onDisk || r.act.Text == "" || r.isSymlink(old) {
		return false
	}
	data, err := disk.Read(old[0].path, int64(len(r.act.Text)))
	return err == nil && strings.Contains(r.act.Text, string(data))
}

// wholeCopiers put all of each file that they read into the file that they write.
const wholeCopiers = "cat dd tar gtar bsdtar zip 7z 7za gzip bzip2 xz zstd base64"

// written returns the contents that the act's command puts whole into a file. It notes
// in made the other files that go into it.
func (r *replay) written(name string, made *work) []content {
	if g := r.call.Line.Git[r.act.Command]; g != nil && g.Verb == "diff" {
		return r.diffed(g)
	}
	var whole []content
	for _, read := range r.call.Line.Reads {
		if read.To != r.act.Path || read.Command > r.act.Command || !sdk.Known(read.Path) {
			continue
		}
		from := r.resolve(read.Path, false)
		if from == name { // which is emptied before it is read
			continue
		}
		made.reworks = append(made.reworks, from)
		command := r.call.Line.Commands[read.Command]
		if read.Command != r.act.Command || !text.Listed(wholeCopiers, command.Name) {
			continue
		}
		for _, source := range r.filesIn(from, nil) {
			if !r.isLeftOut(from, source) {
				whole = append(whole, r.now(file(source))...)
			}
		}
	}
	return whole
}
