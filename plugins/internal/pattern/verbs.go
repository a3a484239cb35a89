package pattern

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// A verb is the operands with which a command begins, such as "delete ns|namespace".
type verb []string

// anyOperands, in a verb, stands for any number of them.
const anyOperands = ".."

// endOfOperands, as a verb's last word, says that no operand follows.
const endOfOperands = "$"

// allOperands, as a verb's last word, says that the word before it matches each operand that is left.
const allOperands = "+"

func readVerbs(table *sdk.Config, key string) []verb {
	const mostGaps = 3
	var verbs []verb
	for _, text := range table.Strings(key) {
		if strings.TrimSpace(text) == "" || strings.Count(text, anyOperands) > mostGaps {
			table.Reject(key, "holds a verb that is empty, or has `..` more than three times")
		}
		verbs = append(verbs, strings.Fields(text))
	}
	return verbs
}

func (u *Use) hasVerb(v verb) bool {
	return slices.ContainsFunc(u.readings(), func(operands []string) bool { return u.beginsWith(v, operands) })
}

func (u *Use) beginsWith(v verb, operands []string) bool {
	if u.syntax.ignoresCase {
		operands = slices.Clone(operands)
		for i, operand := range operands {
			operands[i] = strings.ToLower(operand)
		}
	}
	return v.begins(operands)
}

func (v verb) begins(operands []string) bool {
	// A gap is tried only this far, so that the cost of a long command stays small.
	const longestGap = 32
	switch {
	case len(v) == 0:
		return true
	case v[0] == endOfOperands:
		return len(operands) == 0
	case len(v) == 2 && v[1] == allOperands:
		differs := func(operand string) bool { return !words.Match(v[0], operand) }
		return len(operands) > 0 && !slices.ContainsFunc(operands, differs)
	case v[0] != anyOperands:
		return len(operands) > 0 && words.Match(v[0], operands[0]) && v[1:].begins(operands[1:])
	}
	for skipped := range min(len(operands), longestGap) + 1 {
		if v[1:].begins(operands[skipped:]) {
			return true
		}
	}
	return false
}
