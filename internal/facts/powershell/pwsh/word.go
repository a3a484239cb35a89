package pwsh

import (
	"strings"
	"unicode"
)

// word reads one word of a stage of the given form. It takes at least a byte.
func (p *parser) word(form Form) Word {
	switch {
	case p.eat("{"):
		return wordOf(Part{Block: p.statements(scriptBlock)})
	case p.eat("@{"):
		return wordOf(Part{Group: p.statements(hashTable), Opaque: true})
	case p.eatAny("(", "@("):
		group := p.statements(parentheses)
		part := Part{Group: group}
		p.member(&part)
		return wordOf(part)
	case form == Expression && p.eat("+"):
		return wordOf(Part{Text: "+"})
	}

	var b wordBuilder
	quoted := true
	switch {
	case p.eat("@'\n"):
		p.literalHereString(&b)
	case p.eat("@\"\n"):
		p.expandingHereString(&b)
	case p.eat("'"):
		p.singleQuoted(&b)
	case p.eat(`"`):
		p.doubleQuoted(&b)
	default:
		quoted = false
		p.bareWord(&b, form)
	}
	return Word{Parts: b.finish(), Quoted: quoted}
}

func wordOf(part Part) Word { return Word{Parts: []Part{part}} }

// member notes a member or an index that follows a part. It passes over a member
// such as ".Name", and leaves an index to be read.
func (p *parser) member(of *Part) {
	if len(p.rest) > 1 && p.rest[0] == '.' && unicode.IsLetter(rune(p.rest[1])) {
		of.Member = strings.ToLower(p.takeWhile(func(r rune) bool { return r == '.' || isNameRune(r) }))
	}
	of.Opaque = of.Member != "" || p.at("[")
}

// bareWord reads a word that begins with no quote, though it may hold some, as
// g"i"t does.
func (p *parser) bareWord(b *wordBuilder, form Form) {
	switch {
	case p.atNameAfter('@'):
		// "@args" spreads a variable into arguments.
		p.eat("@")
		b.addPart(Part{Variable: p.variable(), Splatted: true})
		return
	case p.at("$"):
		p.piece(b)
		// Only at the start of a word is "$a.b" a member. In x$a.b, ".b" is text.
		if len(b.parts) > 0 {
			p.member(&b.parts[0])
		}
	default:
		p.piece(b)
	}
	for !p.atWordEnd(form) {
		switch {
		case p.eat("'"):
			p.singleQuoted(b)
		case p.eat(`"`):
			p.doubleQuoted(b)
		default:
			p.piece(b)
		}
	}
}

func (p *parser) atWordEnd(form Form) bool {
	if p.rest == "" || p.atAny(" \t\n;|&(){},") || p.at(lineContinuation) {
		return true
	}
	if p.at("@{") { // [ordered]@{ … }
		return true
	}
	// An expression needs no blanks between its tokens: $a+"b".
	return form == Expression && p.atAny(`+>"'`)
}

// singleQuoted reads a string from after its quote. A doubled quote stands for one.
func (p *parser) singleQuoted(b *wordBuilder) {
	b.addText(p.takeThrough("'"))
	for p.eat("'") {
		b.addText("'")
		b.addText(p.takeThrough("'"))
	}
}

// doubleQuoted reads a string from after its quote. A doubled quote stands for one.
func (p *parser) doubleQuoted(b *wordBuilder) {
	for p.rest != "" {
		switch {
		case p.eat(`""`):
			b.addByte('"')
		case p.eat(`"`):
			return
		default:
			p.piece(b)
		}
	}
}

// literalHereString reads the lines between @' and '@.
func (p *parser) literalHereString(b *wordBuilder) {
	if p.eat("'@") {
		return // it has no lines
	}
	b.addText(p.takeThrough("\n'@"))
}

// expandingHereString reads the lines between @" and "@.
func (p *parser) expandingHereString(b *wordBuilder) {
	for p.rest != "" && !p.eat("\n\"@") {
		p.piece(b)
	}
}

// piece reads a subexpression, a variable, an escape, or else one byte.
func (p *parser) piece(b *wordBuilder) {
	switch {
	case p.eat("$("):
		b.addPart(Part{Group: p.statements(parentheses)})
	case p.eat("$"):
		name := p.variable()
		if name == "" {
			b.addByte('$')
		} else {
			b.addPart(Part{Variable: name})
		}
	case len(p.rest) > 1 && p.eat("`"):
		b.addByte(unescape(p.takeByte()))
	default:
		b.addByte(p.takeByte())
	}
}

// unescape returns what c stands for after a backtick.
func unescape(c byte) byte {
	switch c {
	case 'n':
		return '\n'
	case 't':
		return '\t'
	case 'r':
		return '\r'
	}
	return c
}

// A wordBuilder gathers a word's parts, and makes one part of each run of text.
type wordBuilder struct {
	parts []Part
	text  []byte // what has been read since the last of the parts
}

func (b *wordBuilder) addByte(c byte) { b.text = append(b.text, c) }

func (b *wordBuilder) addText(s string) { b.text = append(b.text, s...) }

func (b *wordBuilder) addPart(part Part) {
	b.endText()
	b.parts = append(b.parts, part)
}

func (b *wordBuilder) endText() {
	if len(b.text) > 0 {
		b.parts = append(b.parts, Part{Text: string(b.text)})
		b.text = nil
	}
}

// finish returns the parts. An empty string has one, which is empty.
func (b *wordBuilder) finish() []Part {
	b.endText()
	if len(b.parts) == 0 {
		return []Part{{}}
	}
	return b.parts
}
