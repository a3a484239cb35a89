package programs

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/sdk/options"
)

// shows prints what it reads from its operands.
type shows struct {
	// isWhole says that it prints them as they are, as cat does.
	isWhole bool
	// scriptFrom, if set, says that the first operand is a pattern or a script,
	// unless one of these options gives that.
	scriptFrom optionNames
	// alsoFrom are the options whose value is a further such file.
	alsoFrom optionNames
	// quiet are the options with which it prints nothing of them.
	quiet optionNames

	// inPlace are the options with which it writes them instead.
	inPlace optionNames
	// inPlaceIf, if set, picks the values of those options that do so.
	inPlaceIf func(value string) bool
	// takesEmptySuffix says that an empty first operand belongs to such an option,
	// as in BSD's `sed -i ""`.
	takesEmptySuffix bool
	// wipes, if set, tells an edit in place that keeps little or nothing of a file.
	wipes func(args options.Parsed) bool
}

// files returns the operands that name files.
func (s shows) files(args options.Parsed) []string {
	files := args.Operands
	if s.takesEmptySuffix && len(files) > 0 && files[0] == "" {
		files = files[1:]
	}
	if s.scriptFrom != "" && !s.scriptFrom.given(args) && len(files) > 0 {
		files = files[1:]
	}
	return slices.Concat(files, s.alsoFrom.values(args))
}

func (s shows) isInPlace(args options.Parsed) bool {
	if s.inPlaceIf != nil {
		return slices.ContainsFunc(s.inPlace.values(args), s.inPlaceIf)
	}
	return s.inPlace.given(args)
}

// isInPlaceLibrary reports whether gawk's -i names the library that edits files.
func isInPlaceLibrary(name string) bool {
	return strings.TrimSuffix(path.Base(name), ".awk") == "inplace"
}

// sedWipes is true if sed makes no backup, and deletes every line or keeps only those that it is
// told to print, as in `sed -n -i s/a/b/`.
func sedWipes(args options.Parsed) bool {
	suffix, _ := args.Last("in-place")
	deletesAll := func(script string) bool { return script == "d" || script == "1,$d" }
	scripts := slices.Concat(args.Values("expression"), args.Operands)
	return suffix == "" && (args.Has("quiet") || slices.ContainsFunc(scripts, deletesAll))
}

func (s shows) record(p *effect.Process, args options.Parsed) {
	use := p.Show
	switch {
	case s.isInPlace(args) && s.wipes != nil && s.wipes(args):
		use = func(file string) { wipe(p, file) }
	case s.isInPlace(args):
		use = p.Edit
	case s.quiet.given(args):
		use = p.Load
	}
	for _, file := range s.files(args) {
		use(file)
	}
}

func (s shows) traits(args options.Parsed) effect.Traits {
	return effect.Traits{PassesInput: true, Quiet: s.quiet.given(args), PrintsWholeFiles: s.isWhole}
}

// loads reads its operands, and prints nothing of them.
type loads struct{}

func (loads) record(p *effect.Process, args options.Parsed) {
	for _, file := range args.Operands {
		p.Load(file)
	}
}

func (loads) traits(options.Parsed) effect.Traits { return effect.Traits{Quiet: true} }

// passesInput prints something of its input, and has no files as operands. The
// actions that also print their input embed it.
type passesInput struct{}

func (passesInput) record(*effect.Process, options.Parsed) {}

func (passesInput) traits(options.Parsed) effect.Traits { return effect.Traits{PassesInput: true} }

// filters shows its first operand, and writes its second.
type filters struct {
	passesInput
	// hasNoOutputFile says that the second operand is only a name.
	hasNoOutputFile bool
}

func (f filters) record(p *effect.Process, args options.Parsed) {
	before := p.Position()
	p.Show(firstOperand(args))
	if len(args.Operands) > 1 && !f.hasNoOutputFile {
		p.Overwrite(args.Operands[1])
		p.Diverted(before, args.Operands[1])
	}
}
