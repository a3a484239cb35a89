package inline

import (
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

// A stringSyntax says how one string literal is written.
type stringSyntax struct {
	kind  tokenKind
	quote string // what opens and closes it
	// hole is what opens an interpolation, such as "${". It is "" if the string
	// has none.
	hole      string
	raw       bool // whether a backslash stays in the value
	multiline bool
}

// perlsHome needs no braces around it to be interpolated.
const perlsHome = "$ENV{HOME}"

// readString reads a string literal. What it interpolates becomes sdk.Unknown.
func (t *tokenizer) readString() {
	syntax := t.stringSyntax()
	rest := t.rest[len(syntax.quote):]
	var value strings.Builder
	var holes [][]token
	for rest != "" && !strings.HasPrefix(rest, syntax.quote) {
		switch {
		case rest[0] == '\n' && !syntax.multiline:
			// The quote opened no string. It may stand in a regular expression.
			t.tokens = append(t.tokens, token{kind: symbolToken, value: syntax.quote})
			t.rest = rest
			return
		case rest[0] == '\\' && len(rest) > 1:
			if syntax.raw {
				value.WriteString(rest[:2])
			} else if rest[1] != '\n' {
				value.WriteByte(unescape(rest[1]))
			}
			rest = rest[2:]
		case syntax.hole == "{" && (strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}")):
			value.WriteByte(rest[0])
			rest = rest[2:]
		case syntax.hole == "#{" && strings.HasPrefix(rest, perlsHome):
			value.WriteString(sdk.Unknown)
			holes = append(holes, tokenize(t.language, perlsHome))
			rest = rest[len(perlsHome):]
		case syntax.hole != "" && strings.HasPrefix(rest, syntax.hole):
			value.WriteString(sdk.Unknown)
			var hole []token
			hole, rest = t.cutHole(rest[len(syntax.hole):])
			holes = append(holes, hole)
		default:
			value.WriteByte(rest[0])
			rest = rest[1:]
		}
	}
	t.tokens = append(t.tokens, token{kind: syntax.kind, value: value.String(), holes: holes})
	t.rest = strings.TrimPrefix(rest, syntax.quote)
}

// cutHole reads what a string interpolates, from after its "{" to the "}" that closes it.
func (t *tokenizer) cutHole(code string) (hole []token, rest string) {
	const maxDepth = 2
	open := 1
	for i := range len(code) {
		switch code[i] {
		case '{':
			open++
		case '}':
			open--
		}
		if open > 0 {
			continue
		}
		if t.depth < maxDepth && i < maxTokens {
			inner := tokenizer{language: t.language, rest: code[:i], depth: t.depth + 1}
			hole = inner.all()
		}
		return hole, code[i+1:]
	}
	return nil, ""
}

// stringSyntax returns the syntax of the string whose quote comes next.
func (t *tokenizer) stringSyntax() stringSyntax {
	quote := t.rest[:1]
	backquoted := quote == "`"
	syntax := stringSyntax{kind: stringToken, quote: quote, multiline: backquoted}
	switch t.language {
	case Python:
		if triple := strings.Repeat(quote, 3); strings.HasPrefix(t.rest, triple) {
			syntax.quote = triple
			syntax.multiline = true
		}
		prefix := t.takeBackPrefix()
		syntax.raw = strings.Contains(prefix, "r")
		if strings.Contains(prefix, "f") {
			syntax.hole = "{"
		}
	case JavaScript:
		if backquoted {
			syntax.hole = "${"
		}
	case Ruby:
		syntax.multiline = true
		if quote != "'" {
			syntax.hole = "#{"
		}
		if backquoted {
			syntax.kind = commandToken
		}
	}
	return syntax
}

// takeBackPrefix removes the last token if it is the prefix of a Python string,
// such as the "rb" of rb"x". It returns the prefix in lower case, or "".
func (t *tokenizer) takeBackPrefix() string {
	if len(t.tokens) == 0 {
		return ""
	}
	last := t.tokens[len(t.tokens)-1]
	if last.kind != nameToken || len(last.value) > 2 {
		return ""
	}
	prefix := strings.ToLower(last.value)
	if strings.Trim(prefix, "rbfu") != "" {
		return ""
	}
	t.tokens = t.tokens[:len(t.tokens)-1]
	return prefix
}

// unescape returns what c stands for after a backslash.
func unescape(c byte) byte {
	switch c {
	case 'n':
		return '\n'
	case 't':
		return '\t'
	}
	return c
}
