package powershell

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/facts/powershell/pwsh"
)

// value expands a word. A variable or a group alone may give several values.
func (ps *interpreter) value(word pwsh.Word) []string {
	if len(word.Parts) == 1 && !word.Quoted {
		return ps.part(word.Parts[0])
	}
	var joined strings.Builder
	for _, part := range word.Parts {
		joined.WriteString(strings.Join(ps.part(part), " "))
	}
	ps.line.Budget.Produce(1, joined.Len())
	return []string{joined.String()}
}

func (ps *interpreter) part(part pwsh.Part) []string {
	values := []string{part.Text}
	switch {
	case part.Variable != "":
		values = ps.variable(part.Variable)
	case part.Group != nil:
		values = ps.statements(part.Group)
	case part.Block != nil: // whatever is handed a block is taken to run it
		for _, parameter := range declarations(part.Block) {
			ps.assign(parameter.Name, []string{mark.Unknown})
		}
		values = ps.statements(part.Block)
	}
	// A file is its path here.
	isPath := part.Member == ".fullname" && len(values) > 0 && mark.Known(strings.Join(values, ""))
	if part.Opaque && !isPath {
		return unknownFrom(values)
	}
	return values
}

// unknownFrom returns one unknown value that is made from others.
func unknownFrom(values []string) []string { return []string{mark.Of(strings.Join(values, ""))} }

// expression evaluates values joined by commas and +, and a few .NET methods.
func (ps *interpreter) expression(stage pwsh.Stage) []string {
	var values []string
	followsPlus := false
	for i, word := range stage.Words {
		if word.Bare() == "+" {
			followsPlus = len(values) > 0
			continue
		}
		next := ps.value(word)
		if i > 0 && word.Parts[0].Group != nil {
			if returned, ok := ps.method(stage, i, next); ok {
				return returned
			}
		}
		isType := strings.HasPrefix(word.Bare(), "[")
		switch {
		case followsPlus:
			values = slices.Clone(values)
			values[len(values)-1] += strings.Join(next, " ")
		case word.Listed || (i == 0 && !isType):
			values = slices.Concat(values, next)
		default:
			values = unknownFrom(slices.Concat(values, next))
		}
		followsPlus = false
	}
	return values
}
