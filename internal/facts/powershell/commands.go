package powershell

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/powershell/pwsh"
	"github.com/hookhost/hookhost/internal/text"
)

func (ps *interpreter) stage(stage pwsh.Stage, in pipe) []string {
	if len(stage.Words) == 0 {
		return nil
	}
	ps.callEntries(stage)
	if output, isRun := ps.overItems(stage, in.values); isRun {
		return output
	}
	switch {
	case stage.Form == pwsh.Expression:
		return ps.expression(stage)
	case stage.Form == pwsh.Keyword:
		return ps.keyword(stage)
	case stage.Words[0].Parts[0].Block != nil: // & { … }
		block := stage.Words[0].Parts[0].Block
		stage.Words = stage.Words[1:]
		return ps.call(block, ps.arguments(stage))
	}
	return ps.command(stage, in)
}

// keyword defines a function, or runs every part of an if, a foreach or the like.
func (ps *interpreter) keyword(stage pwsh.Stage) []string {
	parts := stage.Words[1:]
	switch keyword := keywordOf(stage); {
	case text.Listed("function filter", keyword) && len(parts) > 1:
		ps.define(stage)
		return nil
	case keyword == "switch":
		if chosen, isDecided := ps.chosenCases(stage.Words); isDecided {
			parts = chosen
		}
	}
	var values []string
	for _, word := range parts {
		values = ps.value(word)
	}
	return values
}

// define keeps a function. Parameters after its name become the `param` of its body.
func (ps *interpreter) define(function pwsh.Stage) {
	body := function.Words[len(function.Words)-1].Parts[0].Block
	if function.Parameters != nil {
		param := pwsh.Stage{
			Form:       pwsh.Keyword,
			Words:      []pwsh.Word{{Parts: []pwsh.Part{{Text: "param"}}}},
			Parameters: function.Parameters,
		}
		body = slices.Concat([]pwsh.Pipeline{{Stages: []pwsh.Stage{param}}}, body)
	}
	ps.blocks[strings.ToLower(function.Words[1].Bare())] = body
}

// command runs a function, a script block, a cmdlet or a program.
func (ps *interpreter) command(stage pwsh.Stage, in pipe) []string {
	all := ps.arguments(stage)
	named, args := all[0].values, all[1:]
	if variable := "$" + stage.Words[0].Parts[0].Variable; ps.blocks[variable] != nil {
		return ps.callBlock(variable, args)
	}
	if len(named) == 0 {
		return nil
	}
	if meant, isAlias := ps.aliases[strings.ToLower(named[0])]; isAlias {
		named = []string{meant}
		all[0].values = named
	}
	name := strings.ToLower(named[0])
	if ps.blocks[name] != nil {
		return ps.callBlock(name, args)
	}
	p := ps.process(stage, flatten(all))
	p.Env = ps.self.Env
	if strings.HasPrefix(stage.Text, ". ") && strings.HasSuffix(name, ".ps1") {
		return ps.source(p, args)
	}
	if row, ok := cmdletNamed(name); ok && !isUnixCommand(name, args) {
		p.Argv[0] = row.name
		return ps.invoke(p, row, bind(args, row.positional), in)
	}
	return ps.program(p, in.values)
}

// source runs a script in this PowerShell, so that its functions and variables stay.
func (ps *interpreter) source(p *effect.Process, args []argument) (output []string) {
	file := ps.path(p.Argv[0])
	p.Argv[0] = file
	p.List()
	code, isRead := p.Code(file)
	if !isRead {
		return nil
	}
	outerScope := ps.self.Scope
	outerRoot := ps.variable("psscriptroot")
	defer func() {
		ps.self.Scope = outerScope
		ps.assign("psscriptroot", outerRoot)
	}()
	p.Follow(p.Abs(file), !p.Written(file), func(inner *effect.Process) {
		ps.self.Scope = inner.Scope
		ps.assign("psscriptroot", []string{path.Dir(p.Path(file))})
		output = ps.call(ps.parse(code), args)
	})
	return output
}

// arguments expands a command's words, its name included.
func (ps *interpreter) arguments(stage pwsh.Stage) []argument {
	var args []argument
	for i, word := range stage.Words {
		if table, isTable := ps.tables[word.Parts[0].Variable]; isTable && word.Parts[0].Splatted && i > 0 {
			args = append(args, table...)
			continue
		}
		values := ps.value(word)
		last := len(args) - 1
		callsMethod := i > 1 && word.Parts[0].Group != nil && stage.Words[i-1].Parts[0].Opaque // (…).Method(…)
		if callsMethod {
			if returned, ok := ps.method(stage, i, values); ok {
				args[last].values = returned
				continue
			}
		}
		if word.Listed && last >= 0 {
			args[last].values = slices.Concat(args[last].values, values)
			continue
		}
		isParameter := !word.Quoted && strings.HasPrefix(word.Parts[0].Text, "-")
		args = append(args, argument{values: values, isParameter: isParameter})
	}
	return args
}

// isUnixCommand reports whether an alias such as rm is the system's program, as
// it is outside Windows. Bundled options such as -rf give that away.
func isUnixCommand(name string, args []argument) bool {
	isUnixOption := func(arg string) bool {
		isBundle := len(arg) > 1 && arg[0] == '-' && strings.Trim(arg, "-rRfvpa") == ""
		return isBundle || strings.HasPrefix(arg, "--")
	}
	return text.Listed("rm cp mv mkdir", name) && slices.ContainsFunc(flatten(args), isUnixOption)
}

// program runs what is no part of PowerShell, and returns its lines of output.
func (ps *interpreter) program(p *effect.Process, input []string) []string {
	p.Argv[0] = ps.path(p.Argv[0])
	if ps.line.Traits(p.Name(), nil).TakesPaths {
		for i, arg := range p.Argv {
			if looksLikePath(arg) {
				p.Argv[i] = ps.path(arg)
			}
		}
	}
	p.Scope.Stdin = &effect.Stream{}
	if input != nil {
		p.Scope.Stdin.Text = lines(input)
	}
	p.Scope.Captured = true
	state := *p.State
	state.Output = ""
	outcome := p.On(&state).Run()
	ps.self.Absorb(outcome)
	ps.required = outcome.Required
	return strings.Split(strings.TrimSuffix(outcome.United().Output, "\n"), "\n")
}

// looksLikePath tells a Windows path from a pattern with backslashes.
func looksLikePath(arg string) bool {
	return strings.HasPrefix(arg, "~") || (strings.Contains(arg, `\`) && !strings.ContainsAny(arg, " (|"))
}
