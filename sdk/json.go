package sdk

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// parseJSON reads a document into maps, slices, strings, booleans, ints and
// nil. A number that is no int becomes a fraction, which no getter accepts.
// The host writes all that a guest parses, so this is not a validator.
func parseJSON(text string) (any, bool) {
	p := jsonParser{rest: text}
	value := p.value()
	return value, !p.failed && strings.TrimSpace(p.rest) == ""
}

type fraction string

type jsonParser struct {
	rest   string
	failed bool
}

func (p *jsonParser) eat(token string) (ok bool) {
	for p.rest != "" && p.rest[0] <= ' ' {
		p.rest = p.rest[1:]
	}
	p.rest, ok = strings.CutPrefix(p.rest, token)
	return ok
}

func (p *jsonParser) fail() { p.rest, p.failed = "", true }

// items calls item for each entry up to the closing bracket.
func (p *jsonParser) items(closer string, item func()) {
	for first := true; !p.failed && !p.eat(closer); first = false {
		if !first && !p.eat(",") {
			p.fail()
		}
		item()
	}
}

func (p *jsonParser) value() any {
	switch {
	case p.eat(`"`):
		return p.text()
	case p.eat("{"):
		object := map[string]any{}
		p.items("}", func() {
			key, ok := p.value().(string)
			if !ok || !p.eat(":") {
				p.fail()
			}
			object[key] = p.value()
		})
		return object
	case p.eat("["):
		list := []any{}
		p.items("]", func() { list = append(list, p.value()) })
		return list
	case p.eat("true"):
		return true
	case p.eat("false"):
		return false
	case p.eat("null"):
		return nil
	}
	after := strings.TrimLeft(p.rest, "+-.0123456789eE")
	number := p.rest[:len(p.rest)-len(after)]
	if p.rest = after; number == "" {
		p.fail()
	}
	if n, err := strconv.Atoi(number); err == nil {
		return n
	}
	return fraction(number)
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
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}
