package bash

import (
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/sdk/options"
)

// Utilities lists the builtins that are programs too. [Utility] runs them as such.
const Utilities = "true : false test [ echo printf"

// A builtin is one use of a command of the shell's own.
type builtin struct {
	sh shell
	w  *world
	p  *effect.Process
	// args is the arguments, without a "--" before them all.
	args []string
}

func newBuiltin(sh shell, w *world, p *effect.Process) builtin {
	args := p.Args()
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	return builtin{sh: sh, w: w, p: p, args: args}
}

// builtinNamed returns what a builtin does, or nil if there is none of that name.
// A builtin that changes nothing in the shell, such as pwd, is left to the programs.
func builtinNamed(name string) func(builtin) result {
	switch name {
	case "true", ":":
		return func(b builtin) result { return b.end(effect.Succeeded) }
	case "false":
		return func(b builtin) result { return b.end(effect.Failed) }
	case "test":
		return func(b builtin) result { return b.end(testWords(b.p.Args())) }
	case "[":
		return builtin.bracket
	case "echo":
		return builtin.echo
	case "printf":
		return builtin.printf
	case "cd":
		return builtin.cd
	case "pushd":
		return builtin.pushd
	case "popd":
		return builtin.popd
	case "eval":
		return func(b builtin) result { return b.sh.code(b.w, b.p, strings.Join(b.args, " ")) }
	case "source", ".":
		return func(b builtin) result { return b.sh.sourceFile(b.w, b.p, b.args) }
	case "command", "builtin", "noglob", "nocorrect":
		return builtin.command
	case "exec":
		return builtin.exec
	case "exit":
		return func(b builtin) result { return b.leave(exited) }
	case "return":
		return builtin.returnFrom
	case "break":
		return func(b builtin) result { return b.leaveLoops(breaking) }
	case "continue":
		return func(b builtin) result { return b.leaveLoops(continuing) }
	case "export", "declare", "typeset", "local", "readonly":
		return builtin.declare
	case "unset":
		return builtin.unset
	case "set":
		return builtin.set
	case "shopt":
		return builtin.shopt
	case "shift":
		return builtin.shift
	case "getopts":
		return builtin.getopts
	case "alias":
		return builtin.alias
	case "unalias":
		return builtin.unalias
	case "hash":
		return builtin.hash
	case "trap":
		return builtin.trap
	case "read":
		return builtin.read
	case "mapfile", "readarray":
		return builtin.mapfile
	}
	return nil
}

// Utility runs one of [Utilities] as a program.
func Utility(p *effect.Process) effect.Outcome {
	sh, w := start(p)
	return builtinNamed(p.Name())(newBuiltin(sh, w, p.On(&w.state))).outcome()
}

// end is the result of a builtin that has done all that it does.
func (b builtin) end(status effect.Status) result {
	return result{b.w.ending(status), b.p.Itself()}
}

// parse sorts the arguments. A builtin's options come before its operands.
func (b builtin) parse(grammar options.Grammar) options.Parsed {
	return grammar.Parse(b.p.Args(), options.Ordered)
}

func (b builtin) bracket() result {
	args := b.p.Args()
	if len(args) > 0 {
		args = args[:len(args)-1] // the "]"
	}
	return b.end(testWords(args))
}

// command runs a builtin or a program, though a function has the same name.
func (b builtin) command() result {
	parsed := b.parse("")
	onlyDescribes := parsed.Has("v V help version")
	if onlyDescribes || len(parsed.Operands) == 0 {
		return b.w.after(b.p.Resume())
	}
	b.p.Wraps()
	return b.sh.builtinOrProgram(b.w, b.p.Child(parsed.Operands))
}

// exec runs a program in the shell's place.
func (b builtin) exec() result {
	parsed := b.parse("a=")
	if len(parsed.Operands) == 0 || parsed.Has("help version") {
		return b.end(effect.Undecided)
	}
	b.p.Wraps()
	ended := b.w.after(b.p.Child(parsed.Operands).Run())
	for _, end := range ended.worlds {
		end.flow = exited
	}
	return ended
}

func (b builtin) returnFrom() result {
	if !b.sh.canReturn { // bash complains, and goes on
		return b.end(effect.Failed)
	}
	return b.leave(returning)
}

// leave exits or returns, with the status that is given or else the last one.
func (b builtin) leave(how flow) result {
	b.w.flow = how
	if len(b.args) == 0 {
		return b.end(b.w.status)
	}
	code, err := strconv.Atoi(strings.Join(b.args, ""))
	if err != nil {
		return b.end(effect.Undecided)
	}
	return b.end(effect.StatusOf(code%256 == 0))
}

// leaveLoops breaks or continues.
func (b builtin) leaveLoops(how flow) result {
	if b.sh.loops == 0 { // bash complains, and goes on
		return b.end(effect.Undecided)
	}
	levels, _ := strconv.Atoi(strings.Join(b.args, ""))
	b.w.flow = how
	b.w.loopsToLeave = min(max(levels, 1), b.sh.loops)
	return b.end(effect.Succeeded)
}

func (b builtin) hash() result {
	if len(b.args) == 3 && b.args[0] == "-p" {
		path, name := b.args[1], b.args[2]
		b.w.putString(key{hashedKind, name}, path)
	}
	return b.end(effect.Undecided)
}

func (b builtin) shift() result {
	params := b.w.params()
	count := 1
	var err error
	if len(b.args) > 0 {
		count, err = strconv.Atoi(strings.Join(b.args, ""))
	}
	// An unknown parameter may stand for any number of them.
	mayLeaveSome := count >= len(params) && !isKnown(listValue(params))
	switch {
	case err != nil || mayLeaveSome:
		b.w.setParams([]string{mark.Unknown})
		return b.end(effect.Undecided)
	case count < 0 || count > len(params):
		return b.end(effect.Failed)
	}
	b.w.setParams(params[count:])
	return b.end(effect.Succeeded)
}
