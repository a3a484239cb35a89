package bash

import (
	"regexp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
)

// Tests are decided only from the line's own text. A test of a file stays
// undecided, since any earlier program may have changed the answer.

// maxPattern is the length of the longest glob that is matched.
const maxPattern = 4 << 10

func and(a, b effect.Status) effect.Status {
	switch {
	case a == effect.Failed || b == effect.Failed:
		return effect.Failed
	case a == effect.Undecided || b == effect.Undecided:
		return effect.Undecided
	}
	return effect.Succeeded
}

func or(a, b effect.Status) effect.Status { return and(a.Not(), b.Not()).Not() }

func matches(subject, glob string) effect.Status {
	if glob == "*" {
		return effect.Succeeded
	}
	if !mark.Known(subject+glob) || len(glob) > maxPattern {
		return effect.Undecided
	}
	expr, err := pattern.Regexp(glob, pattern.EntireString)
	if err != nil {
		return effect.Undecided
	}
	re, err := regexp.Compile(expr)
	if err != nil {
		return effect.Undecided
	}
	return effect.StatusOf(re.MatchString(subject))
}

func nonEmpty(s string) effect.Status {
	isOnlyMarks := s != "" && mark.Replace(s, "") == ""
	// Such a path is how find and ls print files that they can't name, and there may be none.
	mayBeNoFiles := strings.Contains(s, "/"+mark.Unknown)
	if isOnlyMarks || mayBeNoFiles {
		return effect.Undecided
	}
	return effect.StatusOf(s != "")
}

func compare(a, op, b string) effect.Status {
	if !mark.Known(a + b) {
		return effect.Undecided
	}
	switch op {
	case "=", "==":
		return effect.StatusOf(a == b)
	case "!=":
		return effect.StatusOf(a != b)
	}
	x, errX := strconv.Atoi(a)
	y, errY := strconv.Atoi(b)
	if errX != nil || errY != nil {
		return effect.Undecided
	}
	return compareNumbers(x, op, y)
}

func compareNumbers(x int, op string, y int) effect.Status {
	switch op {
	case "-eq":
		return effect.StatusOf(x == y)
	case "-ne":
		return effect.StatusOf(x != y)
	case "-lt":
		return effect.StatusOf(x < y)
	case "-le":
		return effect.StatusOf(x <= y)
	case "-gt":
		return effect.StatusOf(x > y)
	case "-ge":
		return effect.StatusOf(x >= y)
	}
	return effect.Undecided
}

// testWords decides the builtins test and [.
func testWords(args []string) effect.Status {
	switch {
	case len(args) == 0:
		return effect.Failed
	case len(args) == 1:
		return nonEmpty(args[0])
	case len(args) == 2 && args[0] == "-n":
		return nonEmpty(args[1])
	case len(args) == 2 && args[0] == "-z":
		return nonEmpty(args[1]).Not()
	case len(args) == 3 && args[0] != "!":
		return compare(args[0], args[1], args[2])
	case len(args) <= 4 && args[0] == "!":
		return testWords(args[1:]).Not()
	}
	return effect.Undecided
}

// test decides the inside of [[ ]].
func (sh shell) test(w *world, expr syntax.TestExpr) effect.Status {
	switch x := expr.(type) {
	case *syntax.Word:
		return nonEmpty(sh.literal(w, x))
	case *syntax.ParenTest:
		return sh.test(w, x.X)
	case *syntax.UnaryTest:
		if x.Op == syntax.TsNot {
			return sh.test(w, x.X).Not()
		}
		return testWords([]string{x.Op.String(), sh.testOperand(w, x.X)})
	case *syntax.BinaryTest:
		return sh.binaryTest(w, x)
	}
	return effect.Undecided
}

func (sh shell) binaryTest(w *world, x *syntax.BinaryTest) effect.Status {
	switch x.Op {
	case syntax.AndTest:
		left := sh.test(w, x.X)
		if left == effect.Failed {
			return left
		}
		return and(left, sh.test(w, x.Y))
	case syntax.OrTest:
		left := sh.test(w, x.X)
		if left == effect.Succeeded {
			return left
		}
		return or(left, sh.test(w, x.Y))
	case syntax.TsMatch, syntax.TsMatchShort:
		return sh.matchTest(w, x)
	case syntax.TsNoMatch:
		return sh.matchTest(w, x).Not()
	case syntax.TsReMatch:
		return sh.regexpTest(w, x)
	}
	return compare(sh.testOperand(w, x.X), x.Op.String(), sh.testOperand(w, x.Y))
}

// matchTest decides whether the left side matches the glob on the right.
func (sh shell) matchTest(w *world, x *syntax.BinaryTest) effect.Status {
	subject := sh.testOperand(w, x.X)
	glob, isWord := x.Y.(*syntax.Word)
	if !isWord {
		return effect.Undecided
	}
	if w.hasOption(noCaseMatch) {
		subject = mark.Unknown
	}
	return matches(subject, sh.pattern(w, glob))
}

// regexpTest decides whether the left side matches the regular expression on the right,
// where Go reads that as bash does.
func (sh shell) regexpTest(w *world, x *syntax.BinaryTest) effect.Status {
	subject := sh.testOperand(w, x.X)
	word, isWord := x.Y.(*syntax.Word)
	if !isWord {
		return effect.Undecided
	}
	expr := sh.regularExpression(w, word)
	isPlain := mark.Known(subject+expr) && len(subject+expr) <= maxPattern && !strings.Contains(subject, "\n")
	if !isPlain || w.hasOption(noCaseMatch) {
		return effect.Undecided
	}
	re, err := regexp.CompilePOSIX(expr)
	if err != nil {
		return effect.Undecided
	}
	return effect.StatusOf(re.MatchString(subject))
}

// regularExpression expands a word of which the quoted parts match only themselves.
func (sh shell) regularExpression(w *world, word *syntax.Word) string {
	var expr strings.Builder
	for _, part := range word.Parts {
		expanded := sh.literal(w, &syntax.Word{Parts: []syntax.WordPart{part}})
		switch part := part.(type) {
		case *syntax.SglQuoted, *syntax.DblQuoted:
			expr.WriteString(regexp.QuoteMeta(expanded))
			continue
		case *syntax.Lit:
			expanded = part.Value
		}
		// Libraries differ on the other escapes, such as \< and \d.
		if strings.Contains(strings.ReplaceAll(expanded, `\.`, ""), `\`) {
			expanded = mark.Unknown
		}
		expr.WriteString(expanded)
	}
	return expr.String()
}

func (sh shell) testOperand(w *world, x syntax.TestExpr) string {
	if word, ok := x.(*syntax.Word); ok {
		return sh.literal(w, word)
	}
	return mark.Unknown
}
