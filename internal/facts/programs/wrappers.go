package programs

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/bash"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk/options"
)

// A wrapper describes a program that runs the rest of its arguments as a command.
type wrapper struct {
	// parents are the subcommands that lead to verbs: the "env" of `acme env run`.
	parents []string
	// verbs are the subcommands that do so, separated by spaces, if it has any.
	verbs string
	// options must list every option that takes a value, and those named below.
	options options.Grammar

	// skip is how many operands of its own come before the command.
	skip int
	// ownsOperands says that every operand is its own, up to any "--".
	ownsOperands bool
	// usesDashes says that the command is what follows "--", if that is there.
	usesDashes bool
	// after, if set, says that the command is all that follows one of these words, separated by spaces.
	after string
	// assigns says that NAME=value may come before the command.
	assigns bool
	// runsPython says that the command may also be a Python file, or a module after -m.
	runsPython bool

	idle  optionNames // with these, it runs nothing
	chdir optionNames // these name the command's folder
	line  optionNames // the value of these is a shell line
	shell optionNames // with these, one operand is a shell line

	// usesShell says that its operands are a shell line, unless noShell is given.
	usesShell bool
	noShell   optionNames
}

// runWrapped runs the command inside a wrapper, and reports whether that is all that the
// process does. A team's wrapper only adds to what is known of a program. Otherwise a
// config could hide `git push` by calling git one.
func (r Registry) runWrapped(p *effect.Process, row *program) (effect.Outcome, bool) {
	for _, configured := range r.Wrappers {
		words := strings.Fields(configured)
		if len(words) == 0 || words[0] != p.Name() {
			continue
		}
		w := teamWrapper(words[1:])
		if row != unlisted {
			w.runBeside(p)
		} else if outcome, ok := w.run(p); ok {
			return outcome, true
		}
	}
	if row.wraps == nil {
		return effect.Outcome{}, false
	}
	return row.wraps.run(p)
}

// runBeside records the command inside a wrapper, and leaves the process a command of its own.
func (w *wrapper) runBeside(p *effect.Process) {
	if own, ok := w.split(p.Args()); ok {
		if child := w.child(p, own); len(child.Argv) > 0 {
			child.Run()
		}
	}
}

// teamWrapper describes a wrapper of which only the words after its name are known.
func teamWrapper(words []string) *wrapper {
	w := &wrapper{assigns: true, usesDashes: true}
	verbs := slices.DeleteFunc(words, func(word string) bool { return strings.HasPrefix(word, "-") })
	if last := len(verbs) - 1; last >= 0 {
		w.parents = verbs[:last]
		w.verbs = verbs[last]
	}
	return w
}

// split returns the wrapper's own options, with the command as their operands.
// It returns false for a subcommand that wraps nothing.
func (w *wrapper) split(args []string) (options.Parsed, bool) {
	if w.after != "" {
		return w.splitAfterWord(args)
	}
	own := w.options.Parse(args, options.Ordered)
	steps := w.parents
	if w.verbs != "" {
		steps = append(slices.Clip(steps), w.verbs)
	}
	for _, choices := range steps {
		if len(own.Operands) == 0 || !text.Listed(choices, own.Operands[0]) {
			return own, false
		}
		own = w.pastOperand(own)
	}
	if w.usesDashes {
		if own.Dashes != options.NoDashes {
			return own, true
		}
		hasOwnOperands := w.skip > 0 || w.verbs != ""
		if i := slices.Index(own.Operands, "--"); i >= 0 && hasOwnOperands {
			own.Operands = own.Operands[i+1:]
			return own, true
		}
	}
	if len(own.Operands) > 0 && own.Operands[0] == "-" { // env -, su -
		own = w.pastOperand(own)
	}
	if w.ownsOperands {
		own = w.options.Parse(args, options.GNU)
		own.Operands = nil
	}
	for skipped := 0; skipped < w.skip && len(own.Operands) > 0; skipped++ {
		own = w.pastOperand(own)
	}
	return own, true
}

// splitAfterWord is split for a wrapper such as `nix develop .#ci --command make`.
func (w *wrapper) splitAfterWord(args []string) (options.Parsed, bool) {
	at := slices.IndexFunc(args, func(arg string) bool { return text.Listed(w.after, arg) })
	isVerb := func(arg string) bool { return text.Listed(w.verbs, arg) }
	if at < 0 || !slices.ContainsFunc(args[:at], isVerb) {
		return options.Parsed{}, false
	}
	return options.Parsed{Operands: args[at+1:]}, true
}

// pastOperand drops the first operand, and reads the options that follow it.
func (w *wrapper) pastOperand(own options.Parsed) options.Parsed {
	next := w.options.Parse(own.Operands[1:], options.Ordered)
	next.Options = append(own.Options, next.Options...)
	return next
}

// run runs the command inside a wrapper. It returns false if there is none.
func (w *wrapper) run(p *effect.Process) (effect.Outcome, bool) {
	own, ok := w.split(p.Args())
	if !ok || w.idle.given(own) || asksForHelp(own) {
		return effect.Outcome{}, false
	}
	if words, ok := own.Last("split-string"); ok { // env -S
		return bash.Line(p, "env "+words+` "$@"`, own.Operands), true
	}
	child := w.child(p, own)
	for _, file := range own.Values("env-file") {
		p.Load(file)
	}
	if line, ok := w.line.last(own); ok {
		return bash.Line(child, line, nil), true
	}
	if len(child.Argv) == 0 {
		if w.shell.given(own) { // sudo -s
			return runInput(child), true
		}
		return effect.Outcome{}, false
	}
	p.Wraps()
	if w.isShellLine(own, child.Argv) {
		return bash.Line(child, strings.Join(child.Argv, " "), nil), true
	}
	child.Argv = withoutVersion(child.Argv)
	switch {
	case w.runsPython && own.Has("module"):
		child.Argv = slices.Concat([]string{"python", "-m"}, child.Argv)
	case w.runsPython && strings.HasSuffix(child.Argv[0], ".py"):
		child.Argv = slices.Concat([]string{child.Abs(child.Argv[0])}, child.Args())
	}
	return child.Run(), true
}

// child returns the wrapped process, in its folder and with its environment.
func (w *wrapper) child(p *effect.Process, own options.Parsed) *effect.Process {
	child := p.Child(own.Operands)
	child.Env = slices.Clone(p.Env)
	if own.Has("ignore-environment") {
		child.Env = nil
	}
	for _, name := range own.Values("unset") {
		child.Env = slices.DeleteFunc(child.Env, func(pair string) bool { return strings.HasPrefix(pair, name+"=") })
	}
	for w.assigns && startsWithAssignment(child.Argv) {
		child.Env = append(child.Env, child.Argv[0])
		child.Argv = child.Argv[1:]
	}
	if dir, ok := w.chdir.last(own); ok {
		child.Dir = p.Abs(dir)
	}
	return child
}

// startsWithAssignment takes an unknown word for one, as in `env $(cat .env) x`.
func startsWithAssignment(argv []string) bool {
	if len(argv) == 0 {
		return false
	}
	return strings.Contains(argv[0], "=") || (mark.Untraced(argv[0]) == mark.Unknown && len(argv) > 1)
}

func (w *wrapper) isShellLine(own options.Parsed, argv []string) bool {
	if w.usesShell {
		return !w.noShell.given(own)
	}
	return w.shell.given(own) && len(argv) == 1
}

// withoutVersion turns the "tool@1" of `npx tool@1` into "tool", and
// "@scope/tool@1" into "@scope/tool".
func withoutVersion(argv []string) []string {
	unscoped := strings.TrimPrefix(argv[0], "@")
	name, version, ok := strings.Cut(unscoped, "@")
	if !ok || name == "" || strings.Contains(version, "/") {
		return argv
	}
	return slices.Concat([]string{strings.TrimSuffix(argv[0], "@"+version)}, argv[1:])
}
