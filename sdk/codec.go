package sdk

import "strconv"

// A codec moves JSON into a struct, or out of it, without reflection. Each type
// lists its fields once, in wire.go, for both ways.
type codec struct {
	out []byte // set when encoding

	in jsonParser
	// key is that of the value which in has come to, while open says that the
	// object being decoded has one.
	key  string
	open bool
}

type object[T any] interface {
	*T
	fields(c *codec)
}

func decode[T any, P object[T]](text string) (value T, ok bool) {
	c := codec{in: jsonParser{rest: text}}
	ok = c.in.peek() == '{'
	move(&c, P(&value))
	return value, ok && !c.in.failed && c.in.peek() == 0
}

func encode[T any, P object[T]](value P) []byte {
	c := codec{out: make([]byte, 0, 512)}
	move(&c, value)
	return c.out
}

// move encodes or decodes one object. Keys in the order of the fields take one
// pass over those; keys in any other order, or unknown ones, take more.
func move[T any, P object[T]](c *codec, value P) {
	switch {
	case c.out != nil:
		c.out = append(c.out, '{')
		value.fields(c)
		c.out = append(c.out, '}')
	case !c.in.eat('{'):
		c.in.value()
	default:
		for c.advance(0); c.open; {
			before := len(c.in.rest)
			if value.fields(c); c.open && len(c.in.rest) == before {
				c.in.value()
				c.advance(1)
			}
		}
	}
}

// advance reads the key that follows count members, if one does.
func (c *codec) advance(count int) {
	if c.key, c.open = "", c.in.more(count, '}'); c.open {
		c.key = c.in.name()
	}
}

// begin reports whether a field is to be moved now. When encoding, that is
// unless it is empty, and begin writes its key.
func (c *codec) begin(name string, empty bool) bool {
	if c.out == nil {
		return c.key == name
	}
	if !empty {
		c.separate()
		c.out = append(append(append(c.out, '"'), name...), '"', ':')
	}
	return !empty
}

func (c *codec) end() {
	if c.out == nil {
		c.advance(1)
	}
}

func (c *codec) separate() {
	if last := c.out[len(c.out)-1]; last != '{' && last != '[' {
		c.out = append(c.out, ',')
	}
}

func (c *codec) flag(name string, p *bool) {
	if !c.begin(name, !*p) {
		return
	}
	if c.out != nil {
		c.out = append(c.out, "true"...)
	} else {
		*p = c.in.value() == true
	}
	c.end()
}

func moveNumber(c *codec, p *int) {
	if c.out != nil {
		c.out = strconv.AppendInt(c.out, int64(*p), 10)
	} else {
		*p, _ = c.in.value().(int)
	}
}

func moveText[S ~string](c *codec, p *S) {
	switch {
	case c.out != nil:
		c.out = appendQuoted(c.out, string(*p))
	case c.in.eat('"'):
		*p = S(c.in.text())
	default:
		c.in.value()
	}
}

func moveList[T any](c *codec, p *[]T, item func(*codec, *T)) {
	switch {
	case c.out != nil:
		c.out = append(c.out, '[')
		for i := range *p {
			c.separate()
			item(c, &(*p)[i])
		}
		c.out = append(c.out, ']')
	case !c.in.eat('['):
		c.in.value()
	default:
		for n := 0; c.in.more(n, ']'); n++ {
			*p = append(*p, *new(T))
			item(c, &(*p)[len(*p)-1])
		}
	}
	c.end()
}

func (c *codec) number(name string, p *int) {
	if c.begin(name, false) {
		moveNumber(c, p)
		c.end()
	}
}

func text[S ~string](c *codec, name string, p *S) {
	if c.begin(name, *p == "") {
		moveText(c, p)
		c.end()
	}
}

func texts[S ~string](c *codec, name string, p *[]S) {
	if c.begin(name, len(*p) == 0) {
		moveList(c, p, moveText[S])
	}
}

func (c *codec) numbers(name string, p *[]int) {
	if c.begin(name, len(*p) == 0) {
		moveList(c, p, moveNumber)
	}
}

func objects[T any, P object[T]](c *codec, name string, p *[]T) {
	if c.begin(name, len(*p) == 0) {
		moveList(c, p, func(c *codec, value *T) { move(c, P(value)) })
	}
}

func nested[T any, P object[T]](c *codec, name string, p P) {
	if c.begin(name, false) {
		move(c, p)
		c.end()
	}
}

func optional[T any, P object[T]](c *codec, name string, p **T) {
	if !c.begin(name, *p == nil) {
		return
	}
	if c.out == nil && c.in.peek() == '{' {
		*p = new(T)
	}
	move(c, P(*p))
	c.end()
}
