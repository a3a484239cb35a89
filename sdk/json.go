package sdk

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// parseJSON reads a document into members, slices, strings, booleans, ints and
// nil. A number that is no int becomes a fraction, which no getter accepts.
// The host writes all that a guest parses, so this is not a validator.
//
// In WebAssembly, Go's function calls and maps cost many times what they do
// natively, so this makes few of the one and none of the other.
func parseJSON(text string) (any, bool) {
	p := jsonParser{rest: text}
	value := p.value()
	return value, !p.failed && p.peek() == 0
}

type fraction string

// members is a JSON object.
type members []member

type member struct {
	key   string
	value any
}

func (m members) get(key string) any {
	for i := range m {
		if m[i].key == key {
			return m[i].value
		}
	}
	return nil
}

type jsonParser struct {
	rest   string
	failed bool
}

// peek returns the next byte that isn't blank, or 0 at the end.
func (p *jsonParser) peek() byte {
	for ; p.rest != ""; p.rest = p.rest[1:] {
		if p.rest[0] > ' ' {
			return p.rest[0]
		}
	}
	return 0
}

func (p *jsonParser) eat(c byte) bool {
	if p.peek() != c {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

func (p *jsonParser) expect(c byte) {
	if !p.eat(c) {
		p.fail()
	}
}

func (p *jsonParser) fail() { p.rest, p.failed = "", true }

// more reports whether an entry follows the count so far, before the closer.
func (p *jsonParser) more(count int, closer byte) bool {
	if p.eat(closer) {
		return false
	}
	if count > 0 {
		p.expect(',')
	}
	return !p.failed
}

// name reads a member's key and its colon.
func (p *jsonParser) name() string {
	p.expect('"')
	key := p.text()
	p.expect(':')
	return key
}

func (p *jsonParser) value() any {
	switch c := p.peek(); c {
	case '"':
		p.rest = p.rest[1:]
		return p.text()
	case '{':
		object := make(members, 0, 8)
		for p.rest = p.rest[1:]; p.more(len(object), '}'); {
			object = append(object, member{p.name(), p.value()})
		}
		return object
	case '[':
		list := make([]any, 0, 4)
		for p.rest = p.rest[1:]; p.more(len(list), ']'); {
			list = append(list, p.value())
		}
		return list
	}
	end := 0
	for end < len(p.rest) && p.rest[end] > ' ' && p.rest[end] != ',' && p.rest[end] != ']' && p.rest[end] != '}' {
		end++
	}
	word := p.rest[:end]
	switch p.rest = p.rest[end:]; {
	case word == "true" || word == "false":
		return word == "true"
	case word == "null":
		return nil
	case word == "" || word[0] != '-' && (word[0] < '0' || word[0] > '9'):
		p.fail()
	}
	if n, err := strconv.Atoi(word); err == nil {
		return n
	}
	return fraction(word)
}

// text reads the rest of a string whose opening quote is gone.
func (p *jsonParser) text() string {
	var b []byte
	for {
		i := 0
		for i < len(p.rest) && p.rest[i] != '"' && p.rest[i] != '\\' {
			i++
		}
		if i == len(p.rest) {
			p.fail()
			return ""
		}
		run, closed := p.rest[:i], p.rest[i] == '"'
		p.rest = p.rest[i+1:]
		if closed && b == nil {
			return run
		}
		if b = append(b, run...); closed {
			return string(b)
		}
		b = utf8.AppendRune(b, p.escape())
	}
}

func (p *jsonParser) escape() rune {
	if p.rest != "" {
		if i := strings.IndexByte(`"\/bfnrt`, p.rest[0]); i >= 0 {
			p.rest = p.rest[1:]
			return rune("\"\\/\b\f\n\r\t"[i])
		}
	}
	r, ok := hexEscape(p.rest)
	if !ok {
		p.fail()
		return utf8.RuneError
	}
	p.rest = p.rest[5:]
	if low, ok := hexEscape(strings.TrimPrefix(p.rest, `\`)); ok && p.rest[0] == '\\' {
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			p.rest = p.rest[6:]
			return pair
		}
	}
	return r
}

func hexEscape(s string) (rune, bool) {
	if len(s) < 5 || s[0] != 'u' {
		return 0, false
	}
	n, err := strconv.ParseUint(s[1:5], 16, 16)
	return rune(n), err == nil
}

func appendQuoted(b []byte, s string) []byte {
	const hex = "0123456789abcdef"
	b = append(b, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r < ' ':
			b = append(b, '\\', 'u', '0', '0', hex[r>>4], hex[r&15])
		case r < utf8.RuneSelf:
			b = append(b, byte(r))
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}
