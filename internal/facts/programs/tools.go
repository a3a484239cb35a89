package programs

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/bash"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/facts/programs/follow"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/options"
)

// Tools that are started under another program's name, as prisma is by `yarn prisma`.
// Each is listed as a further command, so that a route on its name sees it.

// A launcher returns the tools that a program starts with these arguments.
type launcher func(program string, args []string, files follow.Files) []follow.Tool

// runTools runs the tools that p starts. It returns false if there are none.
func runTools(p *effect.Process, launches launcher) (effect.Outcome, bool) {
	var tools []follow.Tool
	if command, ok := commandOfPackage(p.Argv[0]); ok {
		tools = []follow.Tool{{Argv: slices.Concat([]string{command}, p.Args()), Dir: p.Dir}}
	} else if launches != nil {
		tools = launches(p.Name(), p.Args(), p)
	}
	if len(tools) == 0 {
		return effect.Outcome{}, false
	}
	p.Wraps()
	required := p.Itself()
	for _, tool := range tools {
		p.Budget().Step()
		child := p.Child(withoutVersion(tool.Argv)).In(tool.Dir)
		var outcome effect.Outcome
		if tool.IsLine {
			outcome = bash.Line(child, strings.Join(tool.Argv, " "), nil)
		} else {
			outcome = child.Run()
		}
		*p.State = outcome.United()
		required = append(required, outcome.Required...)
	}
	return effect.Outcome{Ends: p.Done().Ends, Required: required}, true
}

// goTools finds the tool of `go run example.com/cmd/tool@v1` and of `go tool name`.
func goTools(_ string, args []string, files follow.Files) []follow.Tool {
	const grammar options.Grammar = `C= p= tags= ldflags= gcflags= asmflags= gccgoflags= mod= modfile= overlay= exec=
		toolexec= pgo= buildmode= compiler= installsuffix= pkgdir= covermode= coverpkg= n`
	const ownTools = `addr2line asm buildid cgo compile covdata cover dist doc fix link nm objdump pack pprof
		test2json trace vet`
	// Go's long options have one dash.
	long := slices.Clone(args)
	for i, arg := range long {
		if strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") {
			long[i] = "-" + arg
		}
	}
	parsed, ok := subcommands("run|tool").after(long, grammar, options.Ordered)
	if !ok || len(parsed.Operands) == 0 || parsed.Has("n") {
		return nil
	}
	argv := slices.Clone(args[len(args)-len(parsed.Operands):])
	pkg, _, _ := strings.Cut(argv[0], "@")
	host, _, hasSlash := strings.Cut(pkg, "/")
	isImportPath := hasSlash && strings.Contains(strings.TrimLeft(host, "."), ".") && path.Ext(pkg) != ".go"
	_, isTool := subcommands("tool").after(long, grammar, options.Ordered)
	if (!isImportPath && !isTool) || text.Listed(ownTools, pkg) {
		return nil
	}
	if last := path.Base(pkg); len(last) > 1 && strings.TrimRight(last, "0123456789") == "v" {
		pkg = path.Dir(pkg)
	}
	argv[0] = path.Base(pkg)
	dir, _ := parsed.Last("C")
	return []follow.Tool{{Argv: argv, Dir: files.Path(dir)}}
}

// uvTools finds the tool of `uv tool run`.
func uvTools(_ string, args []string, files follow.Files) []follow.Tool {
	parsed, ok := subcommands("tool run").after(args, uvOptions, options.Ordered)
	if !ok || len(parsed.Operands) == 0 {
		return nil
	}
	dir, _ := parsed.Last("directory")
	return []follow.Tool{{Argv: parsed.Operands, Dir: files.Path(dir)}}
}

// A scriptNamer describes how an interpreter is told to run a tool that is written in its language.
type scriptNamer struct {
	// options must list every option that takes a value, and those named below.
	options options.Grammar
	// module names the tool, and ends the interpreter's options, as -m does for Python.
	module string
	idle   optionNames // with these, the first operand is no script that runs
	// scripts are the names with an ending that are tools. Any name without one is.
	scripts string
}

// argv returns the command of the tool that an interpreter runs, or nil.
func (n scriptNamer) argv(args []string) []string {
	if argv := n.moduleArgv(args); argv != nil {
		return argv
	}
	parsed := n.options.Parse(args, strictly)
	if len(parsed.Operands) == 0 || n.idle.given(parsed) || asksForHelp(parsed) {
		return nil
	}
	name := strings.TrimSuffix(path.Base(strings.ReplaceAll(parsed.Operands[0], `\`, "/")), ".phar")
	isStream := name == "-" || strings.HasPrefix(parsed.Operands[0], "/dev/")
	if isStream || (strings.Contains(name, ".") && !text.Listed(n.scripts, name)) {
		return nil
	}
	return slices.Concat([]string{name}, parsed.Operands[1:])
}

func (n scriptNamer) moduleArgv(args []string) []string {
	// The interpreter's own options are few, and the shortest start of args that names a module holds them all.
	const maxOwn = 16
	for count := 1; n.module != "" && count <= min(len(args), maxOwn); count++ {
		parsed := n.options.Parse(args[:count], strictly)
		if len(parsed.Operands) > 0 || n.idle.given(parsed) {
			return nil
		}
		if module, _ := parsed.Last(n.module); module != "" {
			return slices.Concat([]string{strings.TrimSuffix(module, ".__main__")}, args[count:])
		}
	}
	return nil
}

// list lists the tool that an interpreter runs, and returns the commands that succeed if p does.
//
// A module or a script needn't do what the program of its name does, so what it does is left
// to the interpreter's row. Only one that runs others by a subcommand, as `poetry run` does, is run.
func (n *scriptNamer) list(p *effect.Process) []int {
	required := p.Itself()
	if n == nil {
		return required
	}
	argv := n.argv(p.Args())
	if argv == nil || !mark.Known(argv[0]) {
		return required
	}
	if command, ok := commandOfPackage(argv[0]); ok {
		argv[0] = command
	}
	tool := p.Child(argv)
	if tool.Name() == "git" { // a command of that name has git's facts
		return required
	}
	p.Wraps()
	if wraps := lookup(tool.Name()).wraps; wraps != nil && wraps.verbs != "" {
		outcome := tool.Run()
		*p.State = outcome.United()
		return append(required, outcome.Required...)
	}
	tool.List()
	if text.Listed("venv virtualenv", tool.Name()) {
		clearEnvironments(tool, environmentOptions.Parse(tool.Args(), options.GNU))
	}
	return append(required, tool.Itself()...)
}

// runSail records Laravel Sail, which runs some commands in the application's
// container and hands the rest to `docker compose`.
func runSail(p *effect.Process) effect.Outcome {
	args := p.Args()
	if len(args) == 0 || text.Listed("help -h --help", args[0]) {
		return p.Done()
	}
	service, command, ok := sailCommand(args[0])
	if !ok {
		p.Wraps()
		outcome := p.Child(slices.Concat([]string{"docker", "compose"}, args)).Run()
		outcome.Required = append(p.Itself(), outcome.Required...)
		return outcome
	}
	inService := remote{style: options.Ordered, kind: sdk.PlaceContainer}
	inService.record(p.Child(slices.Concat([]string{"sail", service}, strings.Fields(command), args[1:])))
	return p.Done()
}
