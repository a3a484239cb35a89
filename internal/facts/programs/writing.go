package programs

import (
	"path"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/options"
)

// edits changes its operands in place.
type edits struct {
	// skip is how many operands come before the files.
	skip int
}

func (e edits) record(p *effect.Process, args options.Parsed) {
	for _, file := range args.Operands[min(e.skip, len(args.Operands)):] {
		p.Edit(file)
	}
}

// wipes destroys the content of its operands, as shred does, and truncate unless it
// only lets them grow.
func wipes(p *effect.Process, args options.Parsed) {
	size, _ := args.Last("size")
	for _, file := range args.Operands {
		if strings.IndexAny(size, "+>%") == 0 {
			p.Edit(file)
		} else {
			wipe(p, file)
		}
	}
}

// wipe records an edit in place that leaves none of a file's content.
func wipe(p *effect.Process, file string) {
	p.Acting(effect.Act{Kind: effect.Replaces, Path: file}).Edit(file)
}

// tees writes its input to its operands.
type tees struct{ passesInput }

func (tees) record(p *effect.Process, args options.Parsed) {
	for _, file := range args.Operands {
		p.WriteText(file, p.Scope.Stdin.Text, args.Has("append"))
	}
}

// removes deletes its operands.
type removes struct {
	recursive       optionNames
	alwaysRecursive bool
}

func (r removes) record(p *effect.Process, args options.Parsed) {
	for _, file := range args.Operands {
		p.Remove(file, r.alwaysRecursive || r.recursive.given(args))
	}
}

// dumps copies from if=FILE to of=FILE, as dd does.
type dumps struct{ passesInput }

func (dumps) record(p *effect.Process, args options.Parsed) {
	var in, out string
	for _, operand := range args.Operands {
		switch name, file, _ := strings.Cut(operand, "="); name {
		case "if":
			in = file
		case "of":
			out = file
		}
	}
	before := p.Position()
	p.Show(in)
	if out != "" {
		p.Overwrite(out)
		p.Diverted(before, out)
	}
}

func makeDirs(p *effect.Process, args options.Parsed) {
	for _, dir := range args.Operands {
		p.MakeDir(dir)
	}
}

// touch creates files, or changes their times.
func touch(p *effect.Process, args options.Parsed) {
	for _, file := range args.Operands {
		if p.Exists(p.Abs(file)) {
			p.Change(file, sdk.OpMode)
		} else {
			p.WriteText(file, "", true)
		}
	}
}

// setModes changes the mode or the owner of all its operands but the first.
func setModes(p *effect.Process, args options.Parsed) {
	files := args.Operands
	modeIsOption := args.Has("reference r w x") // as in `chmod -x`
	if len(files) > 0 && !modeIsOption {
		files = files[1:]
	}
	for _, file := range files {
		p.Write(file, effect.Write{Write: sdk.Write{Op: sdk.OpMode, Recursive: args.Has("recursive")}})
	}
}

const environmentOptions options.Grammar = "clear prompt= p,python="

// clearEnvironments records `python -m venv --clear` of a folder that is no virtual environment.
func clearEnvironments(p *effect.Process, args options.Parsed) {
	for _, dir := range args.Operands {
		if args.Has("clear") && p.IsDirOnDisk(p.Abs(dir)) && !p.Exists(p.Abs(dir+"/pyvenv.cfg")) {
			p.Remove(dir, true)
		}
	}
}

// compile records a compiler's output if that is named as a source is, as when the program's
// name is left out of `gcc -o main.c util.c`. Any other output replaces only an earlier build.
func compile(p *effect.Process, args options.Parsed) {
	output, _ := args.Last("o")
	if text.Listed(".c .cc .cpp .cxx .h .hpp .m", path.Ext(output)) && !args.Has("E") {
		p.Overwrite(output)
	}
}
