package sdk

import "strconv"

// A codec moves one JSON object into a struct, or out of it, without
// reflection. Each type lists its fields once, in wire.go, for both ways.
type codec struct {
	in  members // set when decoding
	out []byte         // set when encoding
}

type object[T any] interface {
	*T
	fields(c *codec)
}

func decode[T any, P object[T]](text string) (value T, ok bool) {
	tree, ok := parseJSON(text)
	in, isObject := tree.(members)
	if isObject {
		P(&value).fields(&codec{in: in})
	}
	return value, ok && isObject
}

func encode[T any, P object[T]](b []byte, value P) []byte {
	c := codec{out: append(b, '{')}
	value.fields(&c)
	return append(c.out, '}')
}

// next starts an entry of an object or a list.
func (c *codec) next() {
	if last := c.out[len(c.out)-1]; last != '{' && last != '[' {
		c.out = append(c.out, ',')
	}
}

func (c *codec) key(name string) {
	c.next()
	c.out = append(appendQuoted(c.out, name), ':')
}

func (c *codec) flag(name string, p *bool) {
	if c.in != nil {
		*p, _ = c.in.get(name).(bool)
	} else if *p {
		c.key(name)
		c.out = append(c.out, "true"...)
	}
}

func (c *codec) number(name string, p *int) {
	if c.in != nil {
		*p, _ = c.in.get(name).(int)
		return
	}
	c.key(name)
	c.out = strconv.AppendInt(c.out, int64(*p), 10)
}

func text[S ~string](c *codec, name string, p *S) {
	if c.in != nil {
		s, _ := c.in.get(name).(string)
		*p = S(s)
	} else if *p != "" {
		c.key(name)
		c.out = appendQuoted(c.out, string(*p))
	}
}

func list[T any](c *codec, name string, p *[]T, read func(any) T, write func([]byte, *T) []byte) {
	if c.in != nil {
		items, _ := c.in.get(name).([]any)
		if len(items) > 0 {
			*p = make([]T, len(items))
		}
		for i, item := range items {
			(*p)[i] = read(item)
		}
	} else if len(*p) > 0 {
		c.key(name)
		c.out = append(c.out, '[')
		for i := range *p {
			c.next()
			c.out = write(c.out, &(*p)[i])
		}
		c.out = append(c.out, ']')
	}
}

func texts[S ~string](c *codec, name string, p *[]S) {
	list(c, name, p,
		func(item any) S { s, _ := item.(string); return S(s) },
		func(b []byte, s *S) []byte { return appendQuoted(b, string(*s)) })
}

func (c *codec) numbers(name string, p *[]int) {
	list(c, name, p,
		func(item any) int { n, _ := item.(int); return n },
		func(b []byte, n *int) []byte { return strconv.AppendInt(b, int64(*n), 10) })
}

func objects[T any, P object[T]](c *codec, name string, p *[]T) {
	list(c, name, p,
		func(item any) (value T) {
			if in, ok := item.(members); ok {
				P(&value).fields(&codec{in: in})
			}
			return value
		},
		func(b []byte, value *T) []byte { return encode(b, P(value)) })
}

func nested[T any, P object[T]](c *codec, name string, p P) {
	if c.in == nil {
		c.key(name)
		c.out = encode(c.out, p)
	} else if in, ok := c.in.get(name).(members); ok {
		p.fields(&codec{in: in})
	}
}

func optional[T any, P object[T]](c *codec, name string, p **T) {
	if c.in.get(name) != nil {
		*p = new(T)
	}
	if *p != nil {
		nested(c, name, P(*p))
	}
}
