package programs

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/facts/loss"
	"github.com/hookhost/hookhost/internal/text"
)

// remadeBelow returns paths that stand for all that find takes below a start, if it takes
// only what tools remake. For `find src -name '*.pyc'` that is src/…/….pyc, with a mark for
// each "…". It returns nil if find may take anything else.
func (e findExpression) remadeBelow(p *effect.Process, start string) []string {
	expression, isPlain := e.asRemoval(expressionIn(p.Args()))
	if !isPlain || p.IsElsewhere() {
		return nil
	}
	globs := onlyNames(expression, loss.IsLitter)
	// The home has installed programs too, with a node_modules or site-packages of their own.
	if globs == nil && !disk.Within(p.Resolve(p.Abs(start)), p.Resolve(p.Ambient().Home())) {
		globs = onlyNames(expression, loss.IsToolMade)
	}
	var paths []string
	for _, glob := range globs {
		name := strings.ReplaceAll(glob, "*", mark.Unknown)
		paths = append(paths, strings.TrimSuffix(start, "/")+"/"+mark.Unknown+"/"+name)
	}
	return paths
}

// takesOnlyEmpty reports whether nothing is removed without passing -empty.
func (e findExpression) takesOnlyEmpty(p *effect.Process) bool {
	expression, isPlain := e.asRemoval(expressionIn(p.Args()))
	trial := findTrial{rest: expression, suppose: func(test, _ string) effect.Pick {
		if test == "-empty" {
			return effect.Leaves
		}
		return effect.MayTake
	}}
	trial.either(effect.Takes)
	return isPlain && trial.removes == effect.Leaves && len(trial.rest) == 0
}

// asRemoval returns an expression that removes what this one removes or prints. It returns
// false if this one does anything else, such as print the folders of what it finds.
func (e findExpression) asRemoval(expression []string) ([]string, bool) {
	isObscure := func(word string) bool { return !mark.Known(word) || text.Listed("-printf -ls", word) }
	doesMore := func(c findCommand) bool { return !c.removesWhatIsFound() }
	if slices.ContainsFunc(expression, isObscure) || slices.ContainsFunc(e.commands, doesMore) {
		return nil, false
	}
	if e.onlyPrints() {
		return removingInstead(expression, false), true
	}
	return expression, true
}

// onlyNames returns the globs of an expression that isWanted accepts, provided that the
// expression removes nothing which matches none of them.
func onlyNames(expression []string, isWanted func(glob string) bool) []string {
	var wanted []string
	trial := findTrial{rest: expression, suppose: func(test, value string) effect.Pick {
		globs := spelledOut(value)
		isOther := func(glob string) bool { return !isWanted(glob) || strings.Contains(glob, "/") }
		if !text.Listed("-name -iname", test) || slices.ContainsFunc(globs, isOther) {
			return effect.MayTake
		}
		wanted = append(wanted, globs...)
		return effect.Leaves
	}}
	trial.either(effect.Takes)
	if trial.removes != effect.Leaves || len(trial.rest) > 0 {
		return nil
	}
	return wanted
}

// spelledOut turns a glob that ends in a choice of letters, as *.py[co] does, into one for each.
func spelledOut(glob string) []string {
	stem, choice, _ := strings.Cut(glob, "[")
	letters, isClosed := strings.CutSuffix(choice, "]")
	if !isClosed || letters == "" || strings.ContainsAny(letters, "[]!^-") {
		return []string{glob}
	}
	var globs []string
	for _, letter := range letters {
		globs = append(globs, stem+string(letter))
	}
	return globs
}
