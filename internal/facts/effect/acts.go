package effect

import (
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/sdk"
)

// An Act is one thing that a command does to the content of files. Writes say which
// paths change. Acts also say where content goes and in what order, from which
// package loss works out what would be left with no copy.
type Act struct {
	Kind    ActKind
	Command int
	// Path and From are as the paths of a [Result] are.
	Path string
	From string
	// Text is the new content, if the line gives it. It may hold sdk.Unknown.
	Text string

	Recursive bool
	// OnLink is as in [Write].
	OnLink bool
	// Spares says that a file which is at Path already is left alone or backed up.
	Spares bool
	// BacksUp says which: that the file gets another name, and the act goes ahead.
	BacksUp bool
	// Picks, if set, says which files below Path are removed. It is given a path
	// from there, which is "." for Path itself.
	Picks func(name string, isSymlink bool) Pick
	// PicksRemade says that Picks takes only what tools remake, such as *.pyc.
	PicksRemade bool

	// After holds the commands that are sure to have run before.
	After *Trail
	// isAstray is as in [Files].
	isAstray bool
}

// ActKind is what an [Act] does.
type ActKind uint8

// The kinds of act.
const (
	Removes  ActKind = iota
	Replaces         // the whole content of a file
	Edits            // a file, or adds to it
	MakesDir
	Copies  // From to Path
	Moves   // From to Path
	Prunes  // the files below Path that From lacks
	Patches // files as Text says
	RunsGit
)

// Pick says whether a filter takes a file. The values are in order, so that min is
// "and" and max is "or".
type Pick uint8

// The answers of a filter.
const (
	Leaves Pick = iota
	MayTake
	Takes
)

// Not returns the opposite answer.
func (p Pick) Not() Pick { return Takes - p }

// Acting records an act, whose paths are names from p's folder. It returns a
// process through which to record the same as writes, which then add no acts.
func (p *Process) Acting(act Act) *Process {
	if act.Path != "" {
		act.Path = mark.Public(p.Abs(act.Path))
	}
	if act.From != "" {
		act.From = mark.Public(p.Abs(act.From))
	}
	p.addAct(act)
	return p.Harmless()
}

// A Search is the files below a folder that a program such as find prints.
type Search struct {
	Start string
	// Picks returns the [Act.Picks] of a command that removes them, with or without what is in a folder.
	Picks func(isRecursive bool) func(name string, isSymlink bool) Pick
}

// NoteSearch records what a name with a mark stands for. Two searches may print the
// same name, which then stands for what either finds.
func (p *Process) NoteSearch(name string, search Search) {
	result := &p.line.result
	if result.Searches == nil {
		result.Searches = map[string]Search{}
	}
	name = mark.Public(p.Abs(name))
	search.Start = mark.Public(p.Abs(search.Start))
	if earlier, isKnown := result.Searches[name]; isKnown {
		later := search.Picks
		search.Picks = func(isRecursive bool) func(string, bool) Pick {
			first, second := earlier.Picks(isRecursive), later(isRecursive)
			return func(name string, isSymlink bool) Pick { return max(first(name, isSymlink), second(name, isSymlink)) }
		}
	}
	result.Searches[name] = search
}

// NoteGit records the act of a git command, unless it only repeats the one before.
func (p *Process) NoteGit() {
	if p.repeats {
		p.State.Files.trail = p.State.Files.trail.with(p.index)
		if last := len(p.line.result.Acts) - 1; last >= 0 && !p.State.Files.isAstray {
			p.line.result.Acts[last].leadOn(p.index, p.State.Files.trail)
		}
		return
	}
	p.addAct(Act{Kind: RunsGit})
}

// leadOn gives a command's act the trail of a usual way, if it has that of one gone astray.
func (act *Act) leadOn(command int, trail *Trail) {
	if act.Command == command && act.isAstray {
		act.After = trail
		act.isAstray = false
	}
}

// Harmless returns a process whose writes add no acts, since they destroy nothing.
func (p *Process) Harmless() *Process {
	harmless := *p
	harmless.isHarmless = true
	return &harmless
}

func (p *Process) addAct(act Act) {
	if p.isHarmless || p.IsElsewhere() {
		return
	}
	act.Command = p.index
	act.After = p.State.Files.trail
	p.State.Files.trail = act.After.with(p.index)
	act.isAstray = p.State.Files.isAstray
	p.line.result.Acts = append(p.line.result.Acts, act)
}

// addActOf adds the act that a write to an absolute path amounts to.
func (p *Process) addActOf(path string, w Write) {
	act := Act{Kind: Replaces, Path: mark.Public(path), Recursive: w.Recursive, OnLink: w.OnLink}
	switch {
	case w.Op == sdk.OpMode || w.Op == sdk.OpRestore:
		return
	case w.Op == sdk.OpDelete:
		act.Kind = Removes
		if w.Partial {
			act.Picks = func(string, bool) Pick { return MayTake }
		}
	case w.Dir:
		act.Kind = MakesDir
	case w.Append || w.InPlace:
		act.Kind = Edits
	default:
		act.Text = mark.Public(w.Content)
	}
	p.addAct(act)
}

// placing is [Process.Acting] for a copy or a move.
func (p *Process) placing(kind ActKind, source, dest string, how Copying) *Process {
	switch {
	case source == "" || dest == "":
		return p.Harmless()
	case isPlumbing(disk.Clean(p.Abs(dest))) && kind == Moves:
		return p.Acting(Act{Kind: Removes, Path: source, OnLink: true})
	case isPlumbing(disk.Clean(p.Abs(dest))):
		return p.Harmless()
	}
	return p.Acting(Act{
		Kind:      kind,
		Path:      dest,
		From:      source,
		Recursive: how.Recursive,
		Spares:    how.NoClobber || how.BacksUp,
		BacksUp:   how.BacksUp && !how.NoClobber,
	})
}
