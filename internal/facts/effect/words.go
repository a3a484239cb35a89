package effect

import (
	"strings"
	"unicode/utf8"

	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/text"
)

// Quotable fits source text on a line of a message. It cuts no secret in two, so
// that the log can still mask it.
func Quotable(source string) string {
	source = strings.TrimSpace(source)
	short := strings.ReplaceAll(text.Cut(source, 4*maxText), "\r\n", "\n")
	short = strings.ReplaceAll(short, "\\\n", " ")
	short, _, multiline := strings.Cut(short, "\n")
	short = mark.Replace(strings.Join(strings.Fields(short), " "), "…")
	if multiline || len(short) > maxText || len(source) > 4*maxText {
		return text.Cut(short, maxText) + "…"
	}
	return short
}

// cut shortens text to at most n bytes, between characters.
func cut(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}

func publicWord(word string) string {
	if len(word) > MaxWord {
		word = cut(word, MaxWord) + mark.Unknown
	}
	return mark.Public(word)
}

// PublicWords returns words as the facts show them: of a bounded length, and
// with one kind of mark.
func PublicWords(words []string) []string {
	var out []string
	for _, word := range words {
		out = append(out, publicWord(word))
	}
	return out
}

func firstLine(input string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(cut(input, MaxWord)), "\n")
	if mark.StartsUnknown(line) {
		return ""
	}
	return mark.Public(cut(line, maxText))
}
