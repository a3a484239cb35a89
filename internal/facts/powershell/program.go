package powershell

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
)

// Program runs pwsh or powershell.exe as a program.
func Program(p *effect.Process) effect.Outcome {
	required := launch(p, disk.Clean(p.Dir), p.Args())
	p.Print(mark.Unknown + "\n")
	outcome := p.Done()
	if required != nil {
		outcome.Required = required
	}
	return outcome
}

// launch reads PowerShell's own arguments up to the one that says what to run,
// and runs that in dir.
func launch(p *effect.Process, dir string, args []string) (required []int) {
	for len(args) > 0 {
		o := newLaunchOption(args)
		switch {
		case args[0] == "-" || isScriptName(args[0]):
			return runFile(p, dir, args)
		case !strings.HasPrefix(args[0], "-") && !strings.HasPrefix(args[0], "/"):
			return runCode(p.In(dir), strings.Join(args, " "), launching{})
		case o.is("file") || (o.is("command") && args[1] == "-"):
			return runFile(p, dir, args[1:])
		case o.is("command"):
			return runCode(p.In(dir), strings.Join(args[1:], " "), launching{})
		case o.is("encodedcommand", "ec"):
			data, _ := base64.StdEncoding.DecodeString(args[1])
			return runCode(p.In(dir), mark.Plain(string(disk.Text(data))), launching{})
		case o.is("windowstyle") || o.is("executionpolicy", "ep") || o.is("outputformat") || o.is("inputformat"):
			args = args[2:]
		case o.is("workingdirectory", "wd"):
			dir = p.Path(withSlashes(args[1]))
			args = args[2:]
		default:
			args = args[1:]
		}
	}
	return runCode(p.In(dir), p.CodeIn(p.Scope.Stdin), launching{})
}

// A launchOption is the first of the arguments that are left, read as an option.
type launchOption struct {
	written  string // in lower case, without its dash or slash
	hasValue bool
}

func newLaunchOption(args []string) launchOption {
	return launchOption{written: strings.ToLower(strings.TrimLeft(args[0], "-/")), hasValue: len(args) > 1}
}

// is reports whether the option has a value, and is this one: abbreviated, or
// under one of its short names.
func (o launchOption) is(name string, shortNames ...string) bool {
	isAbbreviation := o.written != "" && strings.HasPrefix(name, o.written)
	return o.hasValue && (isAbbreviation || slices.Contains(shortNames, o.written))
}

func isScriptName(arg string) bool {
	return strings.HasSuffix(strings.ToLower(arg), ".ps1") && len(strings.Fields(arg)) == 1
}

func runCode(p *effect.Process, code string, with launching) (required []int) {
	if strings.HasPrefix(code, mark.Download) {
		p.RunsDownload()
	}
	return run(p, code, with)
}

// runFile runs the script that the first of argv names, in dir.
func runFile(p *effect.Process, dir string, argv []string) (required []int) {
	name := withSlashes(argv[0])
	code, ok := p.Code(name)
	if !ok {
		return nil
	}
	with := launching{args: argv[1:]}
	if name != "-" {
		with.file = p.Path(name)
	}
	isStored := name != "-" && !p.Written(name)
	p.Follow(p.Abs(name), isStored, func(inner *effect.Process) {
		required = runCode(inner.In(dir), code, with)
	})
	return required
}
