package programs

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/sdk/options"
)

// A printer works out what a program prints, and reports whether it could. That
// is possible only for the few whose output follows from the line itself.
type printer func(p *effect.Process, args options.Parsed) (output string, ok bool)

// print adds a program's output, if something is waiting for it. The program
// started at the moment begin.
func (row *program) print(p *effect.Process, args options.Parsed, begin effect.Position) {
	if !p.Scope.Captured {
		return
	}
	if row.prints != nil {
		if output, ok := row.prints(p, args); ok {
			p.Print(output)
			return
		}
	}
	output := p.Derived(begin)
	if connects, ok := row.does.(connector); ok && connects.traits(args).Quiet {
		output = mark.Untraced(output)
	}
	p.Print(output + "\n")
}

// variables is the output of printenv, and of env where that runs no command.
func variables(p *effect.Process, args options.Parsed) (string, bool) {
	if p.Name() != "printenv" {
		return p.Environment() + "\n", true
	}
	return p.Environment(args.Operands...) + "\n", true
}

func firstOperand(args options.Parsed) string {
	if len(args.Operands) == 0 {
		return ""
	}
	return args.Operands[0]
}

func nothing(_ *effect.Process, args options.Parsed) (string, bool) {
	return "", !args.Has("v verbose")
}

func download(*effect.Process, options.Parsed) (string, bool) { return mark.Download + "\n", true }

func workingDir(p *effect.Process, _ options.Parsed) (string, bool) { return p.Dir + "\n", true }

// programPath says where a program is. One that isn't on the hook's PATH may be on the
// command's, so it is given a likely folder.
func programPath(p *effect.Process, _ options.Parsed) (string, bool) {
	name := p.Argv[len(p.Argv)-1]
	if strings.Contains(name, "/") {
		return name + "\n", true
	}
	if found, ok := p.Ambient().LookPath(name); ok && !p.IsElsewhere() {
		return mark.Plain(filepath.ToSlash(found)) + "\n", true
	}
	return "/usr/bin/" + name + "\n", true
}

func typePath(p *effect.Process, args options.Parsed) (string, bool) {
	output, _ := programPath(p, args)
	return output, args.Has("p P")
}

func dirName(_ *effect.Process, args options.Parsed) (string, bool) {
	name := firstOperand(args)
	// A mark in the last name may hold slashes, but one before it changes nothing.
	endsKnown := strings.Contains(name, "/") && mark.Known(path.Base(name))
	ok := len(args.Operands) == 1 && (mark.Known(name) || endsKnown)
	return path.Dir(strings.TrimSuffix(name, "/")) + "\n", ok
}

func baseName(_ *effect.Process, args options.Parsed) (string, bool) {
	name := path.Base(firstOperand(args))
	if len(args.Operands) > 1 {
		name = strings.TrimSuffix(name, args.Operands[1])
	}
	return name + "\n", len(args.Options) == 0
}

func realPath(p *effect.Process, args options.Parsed) (string, bool) {
	name := firstOperand(args)
	if len(args.Operands) != 1 || !mark.Known(p.Dir+name) {
		return "", false
	}
	return p.Resolve(p.Abs(name)) + "\n", true
}

func linkTarget(p *effect.Process, args options.Parsed) (string, bool) {
	if !args.Has("f e m") {
		return "", false
	}
	return realPath(p, args)
}

func temporaryName(p *effect.Process, args options.Parsed) (string, bool) {
	if template := firstOperand(args); template != "" && !args.Has("t tmpdir") {
		return strings.TrimRight(template, "X") + mark.Unknown + "\n", true
	}
	return p.Ambient().Temp()[0] + "/tmp." + mark.Unknown + "\n", true
}
