package sdk

import (
	"slices"
	"strconv"
)

// Config is a table of a plugin's config. A getter returns the zero value for
// a key that is absent, and rejects a value of the wrong type, so Configure
// needs no error handling. The first problem is the one that the user sees.
type Config struct {
	values  members
	prefix  string
	asked   []string
	tables  []*Config
	problem *problem
	// Name, if set, says in errors which entry of a list this table is.
	Name string
}

type problem struct{ key, text string }

func newConfig(text []byte) *Config {
	c := &Config{problem: &problem{}}
	if len(text) > 0 {
		value, ok := parseJSON(string(text))
		if c.values, _ = value.(members); !ok {
			c.problem.text = "the config is not JSON"
		}
	}
	return c
}

// Reject refuses the value of a key. The reason follows the key's name, as in
// "must be a glob".
func (c *Config) Reject(key, reason string) {
	if c.problem.text != "" {
		return
	}
	c.problem.key, c.problem.text = c.prefix+key, "`"+key+"` "+reason
	if c.Name != "" {
		c.problem.text = c.Name + ": " + c.problem.text
	}
}

// Has reports whether the key is set.
func (c *Config) Has(key string) bool {
	c.asked = append(c.asked, key)
	return c.values.get(key) != nil
}

// Keys returns the keys that are set, sorted.
func (c *Config) Keys() []string {
	var keys []string
	for _, m := range c.values {
		keys = append(keys, m.key)
	}
	slices.Sort(keys)
	return keys
}

func typed[T any](c *Config, key, want string) T {
	value, ok := c.values.get(key).(T)
	if c.Has(key) && !ok {
		c.Reject(key, "must be "+want)
	}
	return value
}

// String returns a string.
func (c *Config) String(key string) string { return typed[string](c, key, "a string") }

// Bool returns a boolean.
func (c *Config) Bool(key string) bool { return typed[bool](c, key, "true or false") }

// Int returns a whole number.
func (c *Config) Int(key string) int { return typed[int](c, key, "a whole number") }

// Strings returns a list of strings. One string alone is a list of one.
func (c *Config) Strings(key string) []string {
	list, ok := stringList(c.values.get(key))
	if c.Has(key) && !ok {
		c.Reject(key, "must be a list of strings")
	}
	return list
}

// Pairs returns a list of lists of two strings.
func (c *Config) Pairs(key string) [][2]string {
	const want = `a list of pairs, such as [["a", "b"]]`
	var pairs [][2]string
	for _, item := range typed[[]any](c, key, want) {
		pair, _ := stringList(item)
		if len(pair) != 2 {
			c.Reject(key, "must be "+want)
			return nil
		}
		pairs = append(pairs, [2]string(pair))
	}
	return pairs
}

// Table returns a nested table, which is empty if the key is absent.
func (c *Config) Table(key string) *Config {
	return c.nest(key, typed[members](c, key, "a table"))
}

// Tables returns a list of tables.
func (c *Config) Tables(key string) []*Config {
	var tables []*Config
	for i, item := range typed[[]any](c, key, "a list of tables") {
		values, ok := item.(members)
		if !ok {
			c.Reject(key, "must be a list of tables")
		}
		tables = append(tables, c.nest(key+"["+strconv.Itoa(i)+"]", values))
	}
	return tables
}

func (c *Config) nest(key string, values members) *Config {
	table := &Config{values: values, prefix: c.prefix + key + ".", problem: c.problem}
	c.tables = append(c.tables, table)
	return table
}

// rejectUnread refuses the first key that Configure never asked for. That
// outranks other problems in its table, which a misspelt key tends to cause.
func (c *Config) rejectUnread() bool {
	for _, key := range c.Keys() {
		if slices.Contains(c.asked, key) {
			continue
		}
		reason := "is not a key that this plugin knows"
		if near := Nearest(key, c.asked); near != "" {
			reason += "; did you mean `" + near + "`?"
		}
		*c.problem = problem{}
		c.Reject(key, reason)
		return true
	}
	return slices.ContainsFunc(c.tables, (*Config).rejectUnread)
}

func stringList(value any) ([]string, bool) {
	if one, ok := value.(string); ok {
		return []string{one}, true
	}
	items, ok := value.([]any)
	var list []string
	for _, item := range items {
		text, isText := item.(string)
		if !isText {
			return nil, false
		}
		list = append(list, text)
	}
	return list, ok
}

// Nearest returns the choice that takes the fewest edits to reach from word,
// for a "did you mean". It returns "" only if there are no choices.
func Nearest(word string, choices []string) string {
	word = word[:min(len(word), 64)]
	best, least := "", -1
	for _, choice := range choices {
		if d := editDistance(word, choice); least < 0 || d < least {
			best, least = choice, d
		}
	}
	return best
}

// editDistance ignores the case of ASCII letters.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i]|0x20 != b[j]|0x20 {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
