package pwsh

import "strings"

// parameters reads the declarations of a script's or a function's parameters, from
// after their "(". It never returns nil.
func (p *parser) parameters() []Parameter {
	declared := []Parameter{}
	attributes := ""
	for {
		p.skipLines()
		switch {
		case p.rest == "" || p.eat(")"):
			return declared
		case p.at("["):
			attributes += strings.ToLower(p.attribute())
		case p.eat("$"):
			parameter := Parameter{Name: p.variable(), Attributes: attributes}
			parameter.Default = p.defaultValue()
			declared = append(declared, parameter)
			attributes = ""
		default:
			p.takeByte()
		}
	}
}

// attribute reads a type or an attribute, such as [ValidateSet('a', 'b')].
func (c *cursor) attribute() string {
	start := *c
	for depth := 0; c.rest != ""; {
		switch next := c.takeByte(); next {
		case '\'', '"':
			c.takeThrough(string(next))
		case '[':
			depth++
		case ']':
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return c.since(start)
}

// defaultValue reads "= expression", if that comes next.
func (p *parser) defaultValue() Stage {
	value := Stage{Form: Expression}
	p.skipBlanks()
	if !p.eat("=") {
		return value
	}
	p.skipLines()
	start := p.cursor
	for p.rest != "" && !p.atAny(stageEnds+",") {
		value.Words = append(value.Words, p.word(Expression))
		p.skipBlanks()
	}
	value.Text = strings.TrimSpace(p.since(start))
	return value
}
