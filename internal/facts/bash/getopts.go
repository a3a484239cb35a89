package bash

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
)

// bundleKey holds the word of options that getopts is in the middle of, by its number,
// and the letters that are left of it. After the "a" of `script -abc` that is 1 and "bc".
var bundleKey = key{otherKind, "getopts"}

// getopts reads the next option, so that `./ship.sh -n` takes only the branches for -n.
func (b builtin) getopts() result {
	if len(b.args) < 2 {
		return b.end(effect.Failed)
	}
	grammar, name := b.args[0], b.args[1]
	words := b.args[2:]
	if len(words) == 0 {
		words = b.w.params()
	}
	number, isKnown := b.optionIndex()
	words = words[min(number-1, len(words)):]
	if !isKnown || !mark.Known(grammar) || (len(words) > 0 && !mark.Known(words[0])) {
		b.w.remove(bundleKey)
		for _, unknown := range []string{name, "OPTARG", "OPTIND"} {
			b.sh.assign(b.w, unknown, stringValue(mark.Unknown))
		}
		return b.end(effect.Undecided)
	}

	found := nextOption(grammar, b.withinBundle(number, words))
	index := strconv.Itoa(number + found.wordsUsed)
	b.w.putList(bundleKey, []string{index, found.lettersLeft})
	b.sh.assign(b.w, name, stringValue(found.letter))
	b.sh.assign(b.w, "OPTARG", stringValue(found.value))
	b.sh.assign(b.w, "OPTIND", stringValue(index))
	return b.end(effect.StatusOf(!found.isEnd))
}

// optionIndex returns OPTIND, which is 1 in a new shell whatever its parent had.
func (b builtin) optionIndex() (number int, isKnown bool) {
	index := b.w.table[variableKey("OPTIND")].Str
	number, _ = strconv.Atoi(index)
	return max(number, 1), mark.Known(index)
}

// withinBundle takes from the first word the letters that have been read.
func (b builtin) withinBundle(number int, words []string) []string {
	bundle := b.w.table[bundleKey].List
	isWithin := len(bundle) == 2 && bundle[0] == strconv.Itoa(number) && bundle[1] != ""
	if !isWithin || len(words) == 0 {
		return words
	}
	return slices.Concat([]string{"-" + bundle[1]}, words[1:])
}

// A foundOption is what one call of getopts finds.
type foundOption struct {
	letter, value string
	wordsUsed     int
	// lettersLeft are those after it in the same word.
	lettersLeft string
	isEnd       bool
}

// nextOption reads the first option of some words, by a grammar such as "nf:".
func nextOption(grammar string, words []string) foundOption {
	switch {
	case len(words) == 0 || len(words[0]) < 2 || words[0][0] != '-':
		return foundOption{letter: "?", isEnd: true}
	case words[0] == "--":
		return foundOption{letter: "?", isEnd: true, wordsUsed: 1}
	}
	letters := []rune(words[0])
	letter, rest := string(letters[1]), string(letters[2:])
	grammar, isSilent := strings.CutPrefix(grammar, ":")

	found := foundOption{letter: letter, wordsUsed: 1}
	takesValue := strings.Contains(grammar, letter+":")
	switch {
	case takesValue && rest != "":
		return foundOption{letter: letter, value: rest, wordsUsed: 1}
	case takesValue && len(words) > 1:
		return foundOption{letter: letter, value: words[1], wordsUsed: 2}
	case takesValue && isSilent:
		return foundOption{letter: ":", value: letter, wordsUsed: 1}
	case takesValue || letter == ":" || !strings.Contains(grammar, letter):
		found.letter = "?"
		if isSilent {
			found.value = letter
		}
	}
	if rest != "" {
		found.lettersLeft = rest
		found.wordsUsed = 0
	}
	return found
}
