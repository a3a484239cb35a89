package programs

import (
	"slices"
	"strings"
	"sync"

	"github.com/hookhost/hookhost/internal/facts/bash"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/facts/inline"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk/options"
)

// interprets runs code of another language, from an option, a file or its input.
type interprets struct {
	language inline.Language
	code     optionNames // the value of these is code
	idle     optionNames // with these, it runs no code that can be read here
	// printsValue are the options with which it prints what the code comes to.
	printsValue optionNames
	// module are the options that name a script in place of an operand.
	module optionNames
	// script finds the file that it runs. Without it, one counts only if the line wrote it.
	script scriptFinder
}

// withEvalOption turns `deno eval` and `node -pe` into -e.
func withEvalOption(args []string) []string {
	if args[0] == "-pe" || args[0] == "eval" {
		return slices.Concat([]string{"-e"}, args[1:])
	}
	return args
}

func (i interprets) record(p *effect.Process, args options.Parsed) {
	var code string
	switch {
	case i.code.given(args):
		code = strings.Join(i.code.values(args), "\n")
	case i.idle.given(args):
		return
	case i.module.given(args):
		code = i.file(p, args)
	case len(args.Operands) == 0 || args.Operands[0] == "-":
		code = p.Scope.Stdin.Text
	default:
		code = i.file(p, args)
	}
	if strings.HasPrefix(strings.TrimSpace(code), mark.Download) {
		p.RunsDownload()
	}
	runSnippet(p, snippet{language: i.language, code: code, isPrinted: i.printsValue.given(args)})
}

// file returns the code of a script that the line itself wrote, which is as good as
// inline. One that was on disk is recorded at once, by rules of its own.
func (i interprets) file(p *effect.Process, args options.Parsed) string {
	if i.script == nil {
		code, _ := p.WrittenText(args.Operands[0])
		return code
	}
	names, scriptArgs := i.script(args)
	for _, name := range names {
		isCopy := p.Original(name) != p.Path(name)
		if code, isWritten := p.WrittenText(name); isWritten && !isCopy {
			return code
		}
	}
	runStoredScript(p, i.language, names, scriptArgs)
	return ""
}

// awkCommands records an awk program's system(), which reads as Ruby's does.
func awkCommands(p *effect.Process, args options.Parsed) {
	if len(args.Operands) > 0 && strings.Contains(args.Operands[0], "system") {
		runSnippet(p, snippet{language: inline.Ruby, code: args.Operands[0]})
	}
}

type snippet struct {
	language inline.Language
	code     string
	// isPrinted says that its value is printed, and so perhaps what it reads.
	isPrinted bool
}

// runSnippet records the literal calls in a snippet.
func runSnippet(p *effect.Process, s snippet) {
	if len(s.code) > effect.MaxCode {
		effect.Exceed("%s of inline code", text.Size(effect.MaxCode))
	}
	here := p.WithInput("")
	mayRead := sync.OnceValue(s.mayRead)
	for _, call := range inline.Scan(s.language, s.code) {
		p.Budget().Step()
		if call.Action == inline.Shell || call.Action == inline.Exec {
			runFromSnippet(here, call)
			continue
		}
		if call.Action == inline.Evaluate {
			evaluate(here, snippet{language: s.language, code: call.Args[0]})
			continue
		}
		if call.Action == inline.Load && s.isPrinted {
			call.Action = inline.Read
		}
		call.Args = withHomes(call.Args, p.Ambient().Home())
		switch {
		case call.Action == inline.Chdir:
			here = here.In(here.Abs(call.Args[0]))
		case call.Action == inline.Write && !mayRead():
			touchFromSnippet(here.Acting(effect.Act{Kind: effect.Replaces, Path: call.Args[0]}), call)
		default:
			touchFromSnippet(here, call)
		}
	}
}

// mayRead reports whether a snippet may take in any file. If not, what it writes is no
// edit of what was there.
func (s snippet) mayRead() bool {
	const signs = "read load parse stdin argv input get_contents slurp <> r+"
	code := strings.ToLower(s.code)
	hasSign := func(sign string) bool { return strings.Contains(code, sign) }
	return strings.Count(code, "open") > 1 || slices.ContainsFunc(strings.Fields(signs), hasSign)
}

// evaluate reads the code that a snippet hands to eval.
func evaluate(p *effect.Process, s snippet) {
	defer p.Budget().Nest()()
	if fits, limit := p.Budget().ParseCode(len(s.code)); !fits {
		effect.Exceed("%s of code in all", text.Size(limit))
	}
	runSnippet(p, s)
}

// withHomes expands "~", as a snippet most likely does itself.
func withHomes(paths []string, home string) []string {
	paths = slices.Clone(paths)
	for i, path := range paths {
		if home != "" && (path == "~" || strings.HasPrefix(path, "~/")) {
			paths[i] = home + path[1:]
		}
	}
	return paths
}

func runFromSnippet(p *effect.Process, call inline.Effect) {
	child := p.Indirect().Child(call.Args)
	if call.Dir != "" {
		child.Dir = p.Abs(call.Dir)
	}
	if call.Action == inline.Shell {
		p.Absorb(bash.Line(child, call.Args[0], nil))
		return
	}
	child.Text = effect.Quotable(strings.Join(call.Args, " "))
	p.Start(child)
}

func touchFromSnippet(p *effect.Process, call inline.Effect) {
	first := call.Args[0]
	switch call.Action {
	case inline.Read:
		p.Show(first)
	case inline.Load:
		p.Load(first)
	case inline.Write:
		p.Edit(first)
	case inline.Append:
		p.WriteText(first, mark.Unknown, true)
	case inline.Remove, inline.RemoveTree:
		p.Remove(first, call.Action == inline.RemoveTree)
	case inline.Copy:
		for _, at := range placements(p, options.Parsed{Operands: call.Args}) {
			p.Copy(at.source, at.dest, effect.Copying{Recursive: true})
		}
	case inline.Move:
		moveFiles(p, options.Parsed{Operands: call.Args})
	case inline.Fetch:
		p.Reach(first)
		for _, file := range withHomes(call.Sends.Files, p.Ambient().Home()) {
			p.SendFile(file, first)
		}
		if call.Sends.Environment {
			p.Send(p.Environment(), first)
		}
	}
}
