// Package powershell works out what a text in PowerShell, or a line of cmd.exe,
// would run. It stands beside package bash, on the same effects and programs.
//
// It keeps one state, and takes every branch in it that a script's or a function's
// arguments don't rule out.
package powershell

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/facts/powershell/pwsh"
	"github.com/hookhost/hookhost/internal/text"
)

// An interpreter is one running PowerShell.
type interpreter struct {
	// self is the PowerShell's own process, with its folder and its environment.
	self *effect.Process
	line *effect.Recorder

	variables map[string][]string
	// settled holds the parameters of the present call that keep one known value throughout it.
	settled map[string]string
	// tables holds the hash tables in variables, as the arguments that splatting them gives.
	tables map[string][]argument
	// aliases holds what Set-Alias has defined, by names in lower case.
	aliases map[string]string
	// blocks holds functions by their names, and script blocks by "$name".
	blocks map[string][]pwsh.Pipeline
	// entries holds the script blocks in hash tables, by their keys.
	entries map[string][]pwsh.Pipeline
	// running holds the names of the blocks that are being run.
	running map[string]bool

	previousDir string
	pushedDirs  []string

	// required is the Required of the last program, whose exit code is PowerShell's.
	required []int
}

// Run reads the line that a harness hands to PowerShell.
func Run(p *effect.Process, line string) effect.Outcome {
	required := run(p, mark.Plain(line), launching{})
	return effect.Outcome{Ends: p.Done().Ends, Required: required}
}

// A launching is what a script's file is started with. Code in a line has none of it.
type launching struct {
	// file is the script's absolute path.
	file string
	args []string
}

// run reads a script in a new PowerShell, which p starts. It returns the commands
// that must have succeeded if the script did, of which a cmdlet is never one.
func run(p *effect.Process, script string, with launching) (required []int) {
	ps := interpreter{
		self:        p.Child(nil),
		line:        p.Recorder(),
		variables:   map[string][]string{},
		tables:      map[string][]argument{},
		aliases:     map[string]string{},
		blocks:      map[string][]pwsh.Pipeline{},
		entries:     map[string][]pwsh.Pipeline{},
		running:     map[string]bool{},
		previousDir: mark.Blank,
	}
	if with.file != "" {
		ps.variables["psscriptroot"] = []string{path.Dir(with.file)}
	}
	statements := ps.parse(script)
	for i := range statements {
		spellOutput(&statements[i])
	}
	ps.call(statements, scriptArguments(with.args))
	return ps.required
}

// spellOutput makes `$env:NAME` alone into `Write-Output $env:NAME`, so that the facts
// have a command that prints it.
func spellOutput(statement *pwsh.Pipeline) {
	stage := &statement.Stages[0]
	if statement.Assigns != "" || stage.Form != pwsh.Expression || len(stage.Words) != 1 {
		return
	}
	isInherited := func(part pwsh.Part) bool { return strings.HasPrefix(part.Variable, "env:") && !part.Opaque }
	if slices.ContainsFunc(stage.Words[0].Parts, isInherited) {
		stage.Form = pwsh.Command
		stage.Words = []pwsh.Word{{Parts: []pwsh.Part{{Text: "Write-Output"}}}, stage.Words[0]}
	}
}

func (ps *interpreter) parse(script string) []pwsh.Pipeline {
	fits, _ := ps.line.Budget.ParseCode(len(script))
	if !fits || len(script) > effect.MaxCode {
		effect.Exceed("%s of PowerShell", text.Size(effect.MaxCode))
	}
	statements, err := pwsh.Parse(script)
	if err != nil {
		effect.Exceed("%d levels of nesting", pwsh.MaxDepth)
	}
	return statements
}

// statements runs a list. Like each method that runs something, it returns the values
// that this puts out.
func (ps *interpreter) statements(list []pwsh.Pipeline) []string {
	defer ps.line.Budget.Nest()()
	var values []string
	var branches chain
	for _, statement := range list {
		entered := ps.enters(statement, &branches)
		if entered == effect.Failed {
			continue
		}
		ps.line.Contain(effect.Quotable(statement.Stages[0].Text), func() {
			values = append(values, ps.statement(statement)...)
		})
		if entered == effect.Succeeded && leaves(statement.Stages[0]) {
			break
		}
	}
	return values
}

func (ps *interpreter) statement(statement pwsh.Pipeline) []string {
	if ps.keepEntry(statement) || ps.keepTable(statement) {
		return nil
	}
	if block := onlyBlock(statement.Stages[0]); block != nil && statement.Assigns != "" {
		ps.blocks["$"+statement.Assigns] = block
		return nil
	}
	values := ps.pipeline(statement.Stages)
	name, adds := strings.CutPrefix(statement.Assigns, pwsh.UpdatePrefix)
	if adds {
		values = slices.Concat(ps.variable(name), values)
	}
	ps.line.Budget.Produce(len(values), 0)
	if name == "" {
		return values
	}
	ps.assign(name, values)
	return nil
}

// onlyBlock returns the statements of a stage that is just a { }.
func onlyBlock(stage pwsh.Stage) []pwsh.Pipeline {
	if stage.Form != pwsh.Expression || len(stage.Words) != 1 {
		return nil
	}
	return stage.Words[0].Parts[0].Block
}

// A pipe is what a stage gets from the stages before it.
type pipe struct {
	values []string
	// start is the moment at which the pipeline began.
	start effect.Position
}

func (ps *interpreter) pipeline(stages []pwsh.Stage) []string {
	in := pipe{start: ps.line.Position()}
	previous := in.start
	for _, stage := range stages {
		ps.line.Budget.Step()
		begin := ps.line.Position()
		in.values = ps.stage(stage, in)
		in.values = ps.redirect(stage, begin, in)
		ps.line.Pipe(previous, begin)
		previous = begin
	}
	return in.values
}

// redirect writes a stage's output to its files, and returns what is left of it.
func (ps *interpreter) redirect(stage pwsh.Stage, begin effect.Position, out pipe) []string {
	for _, redirect := range stage.Redirects {
		owner := ps.process(stage, []string{":"})
		if ps.line.ListedSince(begin) {
			owner.ActFor(begin.Commands)
		} else {
			owner.List()
		}
		file := ps.path(strings.Join(ps.value(redirect.Target), " "))
		if file == "" { // $null
			file = "/dev/null"
		}
		if !redirect.Stdout {
			owner.WriteText(file, mark.Unknown, redirect.Appends)
			continue
		}
		owner.WriteText(file, lines(out.values), redirect.Appends)
		owner.Diverted(out.start, file)
		out.values = nil
	}
	return out.values
}

// process returns a process for a stage, with none of the line's environment.
func (ps *interpreter) process(stage pwsh.Stage, argv []string) *effect.Process {
	p := ps.line.Process(ps.self.State, ps.self.Scope, ps.self.Dir)
	p.Argv = argv
	p.Text = effect.Quotable(stage.Text)
	p.Inherited = ps.self.Inherited
	return p
}

func lines(values []string) string { return strings.Join(values, "\n") + "\n" }
