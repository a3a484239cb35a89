// Package words matches text against a short list of alternatives. It is cheaper
// than a glob.
package words

import (
	"slices"
	"strings"
)

// ContainsAny reports whether any of the parts is somewhere in the text.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// Listed reports whether a word is in a list that is separated by spaces.
func Listed(list, word string) bool {
	for entry := range strings.FieldsSeq(list) {
		if entry == word {
			return true
		}
	}
	return false
}

// Match reports whether a word fits any of the alternatives in "a|b*", where
// a star stands for any text, slashes too.
func Match(alternatives, word string) bool {
	for alternative := range strings.SplitSeq(alternatives, "|") {
		if matchesStars(alternative, word) {
			return true
		}
	}
	return false
}

func matchesStars(pattern, word string) bool {
	prefix, pattern, hasStar := strings.Cut(pattern, "*")
	word, hasPrefix := strings.CutPrefix(word, prefix)
	if !hasStar || !hasPrefix {
		return hasPrefix && word == ""
	}
	for {
		part, rest, hasAnother := strings.Cut(pattern, "*")
		if !hasAnother {
			return strings.HasSuffix(word, part)
		}
		_, after, isFound := strings.Cut(word, part)
		if !isFound {
			return false
		}
		pattern = rest
		word = after
	}
}
