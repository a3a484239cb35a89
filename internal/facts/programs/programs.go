// Package programs is the one registry of what programs do: the files that they
// read and write, the hosts that they reach, and the commands that they run.
//
// A program is a row of a table. The tables are in the files named table_*.go,
// and a name is in one row of them all. A row sees an [effect.Process], and never
// a shell's insides, so bash, PowerShell and cmd share every row.
package programs

import (
	"slices"
	"strings"
	"sync"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/programs/follow"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk/options"
)

// optionNames lists options by their names in a grammar, separated by spaces.
// A test checks each against its row's grammar.
type optionNames string

func (names optionNames) given(args options.Parsed) bool { return args.Has(string(names)) }

func (names optionNames) values(args options.Parsed) []string { return args.Values(string(names)) }

func (names optionNames) last(args options.Parsed) (string, bool) { return args.Last(string(names)) }

// coverAll reports whether no other option is given.
func (names optionNames) coverAll(args options.Parsed) bool {
	isOther := func(o options.Option) bool { return !text.Listed(string(names), o.Name) }
	return !slices.ContainsFunc(args.Options, isOther)
}

// asksForHelp is true of arguments with which no program does anything.
func asksForHelp(args options.Parsed) bool { return args.Has("help version") }

// A program is one row. All but its names are optional, and are applied in the
// order in which they stand here.
type program struct {
	// names is separated by spaces.
	names string
	// isVersioned says that a name may end in a version, as python3.12 does.
	isVersioned bool
	// ignoresCase says that a name may be written in any case, as on Windows.
	ignoresCase bool

	// launches finds the tools that it starts by name. When there is one, it does nothing else.
	launches launcher
	// wraps says that it may run the rest of its arguments as a command. When it
	// does, it does nothing else.
	wraps *wrapper
	// runs does all the rest, for a program that the fields below can't describe.
	runs func(*effect.Process) effect.Outcome
	// isShell says that runs reads a script, so that a "#!" line may name it.
	isShell bool
	// takesPaths says that its operands are mostly paths, though it has no does.
	takesPaths bool

	// options must list every option that takes a value, and those named below.
	options options.Grammar
	style   options.Style
	// rewrite puts its arguments in a form that the grammar can read.
	rewrite func(args []string) []string

	// tools names the script that an interpreter runs, if that is a tool.
	tools *scriptNamer
	// starts records the code or the commands that it is given to run.
	starts action
	// lines are the options whose value is a shell line that it runs.
	lines optionNames
	// remotes are the ways in which it runs a command at another place.
	remotes []remote
	// uploads are the ways in which it copies files to a service.
	uploads []upload
	// scripts finds the scripts that it runs from files of its own.
	scripts follow.Follower

	// idle are the options with which it changes nothing.
	idle optionNames
	// reads and writes are the options whose value is such a file.
	reads  optionNames
	writes optionNames
	// does records what it does with its operands.
	does action

	// prints works out its output. Without that, the output is unknown.
	prints printer
}

// An action records one thing that a program does.
type action interface {
	record(p *effect.Process, args options.Parsed)
}

// actionFunc is an action that needs no settings.
type actionFunc func(p *effect.Process, args options.Parsed)

func (f actionFunc) record(p *effect.Process, args options.Parsed) { f(p, args) }

// A connector is an action that matters to the commands around it in a pipeline.
type connector interface {
	traits(args options.Parsed) effect.Traits
}

func rows() []program {
	return slices.Concat(
		readers(), writers(), clients(), archivers(), services(), containers(),
		wrappers(), runners(), toolRunners(), printers(),
	)
}

// rowIndex is built on first use, since most starts of hookhost never need it.
var rowIndex struct {
	once   sync.Once
	byName map[string]*program
}

func byName() map[string]*program {
	rowIndex.once.Do(func() {
		rowIndex.byName = map[string]*program{}
		all := rows()
		for i := range all {
			for name := range strings.FieldsSeq(all[i].names) {
				rowIndex.byName[name] = &all[i]
			}
		}
	})
	return rowIndex.byName
}

// unlisted is the row of a program that no table names.
var unlisted = &program{}

func lookup(name string) *program {
	index := byName()
	if row, ok := index[name]; ok {
		return row
	}
	if row, ok := index[strings.TrimRight(name, "0123456789.")]; ok && row.isVersioned {
		return row
	}
	if row, ok := index[strings.ToLower(name)]; ok && row.ignoresCase {
		return row
	}
	return unlisted
}

func (row *program) parse(args []string) options.Parsed {
	if row.rewrite != nil && len(args) > 0 {
		args = row.rewrite(args)
	}
	return row.options.Parse(args, row.style)
}

// Registry implements [effect.Programs].
type Registry struct {
	// Wrappers are a team's own, such as "rtk" or "acme env run".
	Wrappers []string
}

// Identify knows git under its other names.
func (Registry) Identify(p *effect.Process) []string { return identifyGit(p) }

// Traits describes a command without running it.
func (Registry) Traits(name string, args []string) effect.Traits {
	row := lookup(name)
	var traits effect.Traits
	if connects, ok := row.does.(connector); ok {
		traits = connects.traits(row.parse(args))
	}
	traits.Known = row != unlisted
	traits.TakesPaths = row.does != nil || row.takesPaths
	traits.TakesVariables = row.wraps != nil && row.wraps.assigns
	return traits
}

// Run records what a process does.
func (r Registry) Run(p *effect.Process) effect.Outcome {
	if outcome, ok := runScriptFile(p); ok {
		return outcome
	}
	row := lookup(p.Name())
	if outcome, ok := runTools(p, row.launches); ok {
		return outcome
	}
	if outcome, ok := r.runWrapped(p, row); ok {
		return outcome
	}
	if row.runs != nil {
		return row.runs(p)
	}
	args := row.parse(p.Args())
	begin := p.Position()
	required := row.tools.list(p)
	if row.starts != nil {
		row.starts.record(p, args)
	}
	for _, line := range row.lines.values(args) {
		runOption(p, line)
	}
	for _, r := range row.remotes {
		r.record(p)
	}
	for _, u := range row.uploads {
		u.record(p)
	}
	if row.scripts != nil {
		runScripts(p, row.scripts(p.Name(), p.Args(), p))
	}
	loadEnvFiles(p)
	if !row.idle.given(args) && !asksForHelp(args) {
		row.touchFiles(p, args)
	}
	row.print(p, args, begin)
	return effect.Outcome{Ends: p.Done().Ends, Required: required}
}

func (row *program) touchFiles(p *effect.Process, args options.Parsed) {
	for _, file := range row.reads.values(args) {
		p.Load(file)
	}
	before := p.Position()
	if row.does != nil {
		row.does.record(p, args)
	}
	for _, file := range row.writes.values(args) {
		p.Overwrite(file)
		p.Diverted(before, file)
	}
}

// loadEnvFiles records the option --env-file, which means the same to any program.
func loadEnvFiles(p *effect.Process) {
	args := p.Args()
	for i, arg := range args {
		if file, ok := strings.CutPrefix(arg, "--env-file="); ok {
			p.Load(file)
		} else if arg == "--env-file" && i+1 < len(args) {
			p.Load(args[i+1])
		}
	}
}
