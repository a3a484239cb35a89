// Package effect is the ground that shells and programs share while a command
// line is read. It records what they would do, and knows no shell's syntax.
//
// A shell turns a line into commands, and makes a [Process] of each. The
// [Programs] then say what that process does, by calling its methods: Read,
// Write, Reach, Print, Start. Three values go with a process, and each lasts
// for a different time:
//
//   - The [Recorder] lasts for the whole line. It holds the facts and the [Budget].
//   - A [State] is what one way through the line has changed so far, such as
//     its [Files]. Each branch of an `if` has its own.
//   - A [Scope] is what holds while one command and those inside it run, such
//     as its standard input.
package effect

import (
	"fmt"
	"slices"
	"time"

	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/internal/text/fault"
	"github.com/hookhost/hookhost/sdk"
)

// Result is what a line would do. Its paths are absolute but not yet resolved,
// unless they begin with sdk.Unknown.
type Result struct {
	Commands []sdk.Command
	Writes   []Write
	Reads    []sdk.Read
	URLs     []sdk.URL
	Patches  []Patch
	Acts     []Act
	Unparsed []string
	// Fault is a bug that kept one command from being read.
	Fault error
	// Git holds the git command behind each of Commands that is one.
	Git map[int]*git.Command
	// Detached holds the indexes of the commands that run in the background. It needs
	// [Conditions.TracesSuccess].
	Detached map[int]bool
	// Sights holds what each of Commands finds when it starts.
	Sights []Sight

	Remote []Remote
	Flows  []Flow
	// LeftOut holds, by a command's index, the globs of the files that it skips.
	LeftOut map[int][]string
	// Searches holds, by the path with a mark that stands for them, the files that a search prints.
	Searches map[string]Search

	Losses []Loss
	// WantsMoreEffort says that something which matters was lost, and that a greater
	// [Effort] might find it.
	WantsMoreEffort bool
	// IsLate says that the reading stopped at its deadline.
	IsLate bool
}

// Conditions are where a line is read, and how far.
type Conditions struct {
	Dir string
	// Ambient is the environment of the harness, which the line inherits.
	Ambient  environ.Env
	Programs Programs
	// Git is the first [State.Git].
	Git *git.Notes

	Effort Effort
	// Deadline may be zero.
	Deadline time.Time
	// IsWatched may be nil. See [Process.IsWatched].
	IsWatched func(path string) bool
	// TracesSuccess makes Decisive true of more commands: those that `set -e`, `|| exit 1`
	// or a task runner answers for. The facts of a single call are read without it.
	TracesSuccess bool
}

// A Recorder collects the facts of one line, from every way through it. Shells
// use it to say how commands stand to each other. Programs need only [Process].
type Recorder struct {
	tracesSuccess bool
	// needs holds, by a command's index, the commands that it ran and whose success it needs.
	needs map[int][]int

	// Budget is the work that the line has cost so far.
	Budget Budget
	// Ambient is the environment of the harness, which the line inherits.
	Ambient environ.Env
	// GitStore is what the line's git commands have read from the disk.
	GitStore git.Store

	programs  Programs
	effort    Effort
	isWatched func(path string) bool
	// isElsewhere says that it records what runs on another machine.
	isElsewhere bool

	result Result
	// listed gives the index of each command by all that tells it from others,
	// and recorded holds the effects, so that a repeat adds neither twice.
	listed   map[string]int
	recorded map[effectKey]bool
	// sweeps maps each path that a bare "*" has named to its folder.
	sweeps map[string]string
	// hasStinted says that a greater effort would have listed or searched more.
	hasStinted bool
	// questions counts the runs of git, and hasUnasked says that the effort allowed too few.
	questions  int
	hasUnasked bool
	// pipes counts the files that OpenPipe has made.
	pipes int

	origins  origins
	copyings []copying
	flows    map[Flow]bool
	// binary is the last output that was no text.
	binary binaryOutput
}

func newRecorder(c Conditions) *Recorder {
	return &Recorder{
		Budget:    Budget{deadline: c.Deadline},
		Ambient:   c.Ambient,
		programs:  c.Programs,
		effort:    c.Effort,
		isWatched: c.IsWatched,
		result:    Result{Git: map[int]*git.Command{}, LeftOut: map[int][]string{}},
		listed:    map[string]int{},
		recorded:  map[effectKey]bool{},
		flows:     map[Flow]bool{},
		sweeps:    map[string]string{},
	}
}

// Record returns the facts of a line that a shell runs. The shell is given a
// process that stands for itself. The only error is a *fault.LimitError.
func Record(c Conditions, shell func(*Process) Outcome) (*Result, error) {
	r := newRecorder(c)
	if c.TracesSuccess {
		r.tracesSuccess = true
		r.needs = map[int][]int{}
		r.result.Detached = map[int]bool{}
	}
	var outcome Outcome
	run := func() { outcome = shell(r.Process(&State{Git: c.Git}, Scope{Stdin: &Stream{}}, c.Dir)) }
	limit := catchLimit(func() { r.result.IsLate = catchDeadline(run) })
	if limit != nil {
		return nil, limit
	}
	r.markDecisive(outcome.Required)
	r.result.settleLosses()
	r.result.dropAstrayActs()
	r.result.WantsMoreEffort = r.result.WantsMoreEffort && r.hasStinted
	return &r.result, nil
}

// A Position is a moment in the recording: how many commands and reads it held.
type Position struct{ Commands, Reads int }

// Position returns the present moment.
func (r *Recorder) Position() Position {
	return Position{Commands: len(r.result.Commands), Reads: len(r.result.Reads)}
}

// ListedSince reports whether a command has been listed since a moment.
func (r *Recorder) ListedSince(since Position) bool { return len(r.result.Commands) > since.Commands }

// HasListed reports whether any command so far has a name that is accepted.
func (r *Recorder) HasListed(accepts func(name string) bool) bool {
	return slices.ContainsFunc(r.result.Commands, func(c sdk.Command) bool { return accepts(c.Name) })
}

// Traits returns what the programs know of a command that need not be listed.
func (r *Recorder) Traits(name string, args []string) Traits { return r.programs.Traits(name, args) }

// TraitsAt returns what the programs know of the command with an index.
func (r *Recorder) TraitsAt(index int) Traits {
	command := r.result.Commands[index]
	return r.programs.Traits(command.Name, command.Args)
}

// Gate notes that the commands which were listed after these, up to now, run
// only if these succeed.
func (r *Recorder) Gate(required []int) {
	for _, i := range required {
		r.result.Commands[i].Gates = len(r.result.Commands)
	}
}

// Retitle replaces the text by which a command is quoted, so that a shell can
// add its redirects. A git command keeps its text.
func (r *Recorder) Retitle(index int, title string) {
	if r.result.Commands[index].Git == nil {
		r.result.Commands[index].Text = title
	}
}

// Unparsed notes a part of the line that could not be read.
func (r *Recorder) Unparsed(part string) {
	if !r.UnparsedIsFull() {
		r.result.Unparsed = append(r.result.Unparsed, Quotable(part))
	}
}

// UnparsedIsFull reports whether further unparsed parts go unlisted.
func (r *Recorder) UnparsedIsFull() bool { return len(r.result.Unparsed) >= maxUnparsed }

// Contain reads one command. If that meets a bug of ours, the rest of the line
// is still read, so that no crash is a way round the policies.
func (r *Recorder) Contain(command string, read func()) {
	var crash any
	func() {
		defer func() { crash = recover() }()
		read()
	}()
	switch crash.(type) {
	case nil:
	case *fault.LimitError, outOfTime:
		panic(crash)
	default:
		const format = "hookhost failed on `%s` (%v), and judged the rest of the line; please report this"
		r.result.Fault = fmt.Errorf(format, command, crash)
		r.Unparsed(command)
	}
}
