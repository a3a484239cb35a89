// Package secret finds what looks like a credential in text. The taint policy
// masks a tool's output with it, and hookhost its own log.
package secret

import (
	"math"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

// tokenPrefixes begin the tokens of well-known services.
var tokenPrefixes = []string{
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "sk-", "sk_live_", "sk_test_", "rk_live_", "whsec_", "xoxb-",
	"xoxp-", "xoxa-", "xapp-", "AKIA", "ASIA", "AIza", "ya29.", "npm_", "pypi-", "hf_", "dop_v1_", "hvs.", "SG.", "eyJ",
}

// secretWords, as part of a name, make its value a secret.
var secretWords = []string{
	"secret", "token", "password", "passwd", "passphrase", "credential", "apikey", "api_key", "api-key", "private_key", "privatekey",
	"access_key", "accesskey", "key-data", "authorization",
}

// Find returns the spans of private-key blocks, well-known token shapes, the
// values of secret-named assignments, passwords in URLs, and long high-entropy
// runs. Git object ids and lock-file hashes are left. Spans may overlap.
func Find(text string) []sdk.Span {
	spans := keyBlocks(text)
	for start := 0; start < len(text); {
		end := start
		for end < len(text) && isWordByte(text[end]) {
			end++
		}
		word := text[start:end]
		switch {
		case word == "":
		case isToken(word) || isRandom(word) && !strings.HasSuffix(text[:start], "h1:"):
			spans = append(spans, sdk.Span{Start: start, End: end + len(text[end:]) - len(strings.TrimLeft(text[end:], "="))})
		case isSecretName(word):
			if span := valueAfter(text, word, end); span.End > span.Start {
				spans, end = append(spans, span), span.End
			}
		case strings.HasPrefix(text[end:], "://"):
			authority, _, _ := strings.Cut(text[end+3:min(end+512, len(text))], " ")
			authority, _, _ = strings.Cut(authority, "\n")
			if colon, at := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@'); 0 <= colon && colon < at && !strings.Contains(authority[:colon], "/") {
				spans = append(spans, sdk.Span{Start: end + 3 + colon + 1, End: end + 3 + at})
			}
		}
		start = end + 1
	}
	return spans
}

// Mask returns text with the spans, in any order, replaced by a placeholder.
func Mask(text string, spans []sdk.Span) string {
	spans = slices.SortedFunc(slices.Values(spans), func(a, b sdk.Span) int { return a.Start - b.Start })
	var b strings.Builder
	done := 0
	for _, span := range spans {
		start, end := max(span.Start, 0), min(span.End, len(text))
		if start >= end || end <= done {
			continue
		}
		if start > done || done == 0 {
			b.WriteString(text[done:start] + "[redacted]")
		}
		done = end
	}
	return strings.ToValidUTF8(b.String()+text[done:], "")
}

func isWordByte(c byte) bool {
	return '0' <= c && c <= '9' || c < 0x80 && 'a' <= c|0x20 && c|0x20 <= 'z' || strings.IndexByte("_-+/.", c) >= 0
}

func keyBlocks(text string) (spans []sdk.Span) {
	for at := 0; ; {
		i := strings.Index(text[at:], "-----BEGIN ")
		if i < 0 {
			return spans
		}
		start := at + i
		at = start + len("-----BEGIN ")
		if title, _, _ := strings.Cut(text[at:min(at+64, len(text))], "-----"); !strings.Contains(title, "PRIVATE KEY") {
			continue
		}
		_, closing, closed := strings.Cut(text[at:], "-----END ")
		if _, after, _ := strings.Cut(closing, "-----"); closed {
			at = len(text) - len(after)
		} else {
			at = len(text)
		}
		spans = append(spans, sdk.Span{Start: start, End: at})
	}
}

func isToken(word string) bool {
	return len(word) >= 20 && slices.ContainsFunc(tokenPrefixes, func(prefix string) bool {
		// What follows must not read as words, as in npm_config_registry.
		rest, ok := strings.CutPrefix(word, prefix)
		return ok && (strings.Trim(rest, "abcdefghijklmnopqrstuvwxyz_-./") != "" || !strings.ContainsAny(rest, "_-./"))
	})
}

func isRandom(word string) bool {
	const lower, digits = "abcdefghijklmnopqrstuvwxyz", "0123456789"
	if len(word) < 24 || strings.HasPrefix(word, "sha") && strings.Contains(word[:7], "-") {
		return false
	}
	if strings.Trim(strings.ToLower(word), digits+"abcdef") == "" {
		return len(word) >= 32 && len(word) != 40 && len(word) != 64 && len(word) != 128 && strings.Trim(word, digits) != ""
	}
	// Paths and names change between digits and the two cases far less often.
	class := func(c byte) int {
		return slices.IndexFunc([]string{lower, strings.ToUpper(lower), digits}, func(set string) bool { return strings.IndexByte(set, c) >= 0 })
	}
	var counts [256]int
	changes, separators := 0, 0
	for i := range len(word) {
		counts[word[i]]++
		if class(word[i]) < 0 {
			separators++
		} else if i > 0 && class(word[i-1]) >= 0 && class(word[i]) != class(word[i-1]) {
			changes++
		}
	}
	entropy := 0.0
	for _, n := range counts {
		if p := float64(n) / float64(len(word)); n > 0 {
			entropy -= p * math.Log2(p)
		}
	}
	return entropy >= 3.8 && changes*4 >= len(word) && separators*8 <= len(word) && strings.ContainsAny(word, digits)
}

func isSecretName(word string) bool {
	if len(word) > 100 {
		return false
	}
	word = strings.ToLower(word)
	last := word[strings.LastIndexAny(word, "_-./")+1:]
	return slices.Contains([]string{"key", "pass", "pwd", "auth", "dsn", "salt", "bearer"}, last) && word != "pwd" ||
		slices.ContainsFunc(secretWords, func(part string) bool { return strings.Contains(word, part) })
}

// valueAfter returns the value in NAME=value, "name": "value" or --name value.
func valueAfter(text, name string, at int) sdk.Span {
	skip := func(set string) { at += len(text[at:]) - len(strings.TrimLeft(text[at:], set)) }
	spaced := strings.HasPrefix(text[at:], " ") && (strings.HasPrefix(name, "--") || name == "password" || strings.EqualFold(name, "bearer"))
	if !spaced {
		skip(`"'`)
	}
	skip(" \t")
	stops := " \t\r\n\"'"
	if at < len(text) && (text[at] == '=' || text[at] == ':') {
		if text[at] == ':' || strings.HasSuffix(text[:at], "\n"+name) || at == len(name) { // it runs to the end of its line
			stops = "\r\n\"'"
		}
		at++
		skip(" \t")
	} else if !spaced {
		return sdk.Span{}
	}
	if at < len(text) && (text[at] == '"' || text[at] == '\'') {
		stops, at = text[at:at+1]+"\n", at+1
	}
	length := strings.IndexAny(text[at:], stops)
	if length < 0 {
		length = len(text) - at
	}
	return sdk.Span{Start: at, End: at + length}
}
