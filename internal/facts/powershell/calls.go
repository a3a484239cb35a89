package powershell

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/facts/powershell/pwsh"
)

// callBlock runs a function or a script block, but doesn't follow it into itself.
func (ps *interpreter) callBlock(name string, args []argument) []string {
	if ps.running[name] {
		return nil
	}
	ps.running[name] = true
	defer delete(ps.running, name)
	return ps.call(ps.blocks[name], args)
}

// call runs the body of a script or a function, with its parameters set for that long.
func (ps *interpreter) call(body []pwsh.Pipeline, args []argument) []string {
	ps.variables["args"] = flatten(args)
	declared := declarations(body)
	if len(declared) == 0 {
		return ps.statements(body)
	}
	outer := map[string][]string{}
	for _, parameter := range declared {
		outer[parameter.Name] = ps.variable(parameter.Name)
	}
	outerSettled := ps.settled
	defer func() {
		maps.Copy(ps.variables, outer)
		ps.settled = outerSettled
	}()

	ps.settled = map[string]string{}
	changed := map[string]bool{}
	ps.findChanged(body, changed)
	given, isExact := matchArguments(declared, args)
	for _, parameter := range declared {
		value, isSure := ps.setParameter(parameter, given)
		if isExact && isSure && !changed[parameter.Name] {
			ps.settled[parameter.Name] = value
		}
	}
	return ps.statements(body)
}

// declarations returns the parameters of a body. Only attributes and `using` may stand before them.
func declarations(body []pwsh.Pipeline) []pwsh.Parameter {
	for _, statement := range body {
		if stage := statement.Stages[0]; keywordOf(stage) == "param" {
			return stage.Parameters
		}
	}
	return nil
}

// setParameter gives a parameter its argument or its default. It returns that as
// one text, and whether the parameter surely has just that.
func (ps *interpreter) setParameter(parameter pwsh.Parameter, given parameters) (value string, isSure bool) {
	values := given[parameter.Name]
	switch {
	case values != nil:
	case len(parameter.Default.Words) > 0:
		values = ps.expression(parameter.Default)
	case parameter.Has("mandatory") || parameter.Has("valuefrom"): // a prompt or a pipe gives it
		values = []string{mark.Unknown}
	default:
		ps.assign(parameter.Name, []string{mark.Blank})
		return "", true
	}
	ps.assign(parameter.Name, values)
	value = strings.Join(values, " ")
	isBoolean := parameter.IsSwitch() || parameter.Has("[bool]")
	if isBoolean && value == "false" {
		return "", true
	}
	return value, len(values) == 1 && mark.Known(value)
}

// matchArguments gives each argument to a parameter, by its name or its place.
// isExact is false if some may belong elsewhere.
func matchArguments(declared []pwsh.Parameter, args []argument) (given parameters, isExact bool) {
	isExact = true
	given, bare := bindNamed(args, func(written string) (name string, isSwitch bool) {
		parameter, isDeclared := parameterCalled(declared, written)
		isExact = isExact && isDeclared
		return cmp.Or(parameter.Name, written), parameter.IsSwitch()
	})
	if len(bare) == 0 {
		return given, isExact
	}
	isExact = isExact && mark.Known(strings.Join(flatten(bare), ""))
	for _, parameter := range declared {
		isExact = isExact && !parameter.Has("position")
		if len(bare) > 0 && !given.given(parameter.Name) && !parameter.IsSwitch() {
			given[parameter.Name] = bare[0].values
			bare = bare[1:]
		}
	}
	return given, isExact && len(bare) == 0
}

// parameterCalled finds a parameter by its name, or else by the start of that.
func parameterCalled(declared []pwsh.Parameter, written string) (pwsh.Parameter, bool) {
	at := slices.IndexFunc(declared, func(p pwsh.Parameter) bool { return p.Name == written })
	if at < 0 {
		at = slices.IndexFunc(declared, func(p pwsh.Parameter) bool { return strings.HasPrefix(p.Name, written) })
	}
	if at < 0 {
		return pwsh.Parameter{}, false
	}
	return declared[at], true
}

// findChanged adds the variables to which some statements may give another value.
func (ps *interpreter) findChanged(list []pwsh.Pipeline, changed map[string]bool) {
	for _, statement := range list {
		ps.line.Budget.Step()
		changed[withoutScope(strings.TrimPrefix(statement.Assigns, pwsh.UpdatePrefix))] = true
		for _, stage := range statement.Stages {
			ps.findChangedIn(stage, changed)
		}
	}
}

func (ps *interpreter) findChangedIn(stage pwsh.Stage, changed map[string]bool) {
	counts := stage.Form == pwsh.Expression && (strings.Contains(stage.Text, "++") || strings.Contains(stage.Text, "--"))
	for _, word := range stage.Words {
		for _, part := range word.Parts {
			if counts {
				changed[withoutScope(part.Variable)] = true
			}
			ps.findChanged(part.Group, changed)
			ps.findChanged(part.Block, changed)
		}
	}
}

// scriptArguments reads the words that follow a script's name on a command line.
func scriptArguments(words []string) []argument {
	var args []argument
	for _, word := range words {
		word = strings.Replace(word, ":$false", ":false", 1)
		args = append(args, argument{values: []string{word}, isParameter: strings.HasPrefix(word, "-")})
	}
	return args
}
