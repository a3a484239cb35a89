package lock

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/sdk"
)

// Problem is something wrong at a place in a file.
type Problem struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	Text string `json:"text"`
}

func (p Problem) String() string {
	if p.Line == 0 {
		return p.File + ": " + p.Text
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Text)
}

// document is as much of a TOML file as can be read.
type document struct {
	path     string
	lines    []string // those that can't be read are blank
	values   map[string]any
	problems []Problem
}

const (
	maxProblems   = 20
	maxValueLines = 500
)

func decodeTOML(lines []string) (map[string]any, error) {
	values := map[string]any{}
	err := toml.Unmarshal([]byte(strings.Join(lines, "\n")), &values)
	return values, err
}

func parseDocument(path string, data []byte) *document {
	text := strings.ReplaceAll(string(disk.Text(data)), "\r\n", "\n")
	d := &document{path: path, lines: strings.Split(text, "\n")}
	if strings.Count(text, "[[[[[[[[[[[[[[[[")+strings.Count(text, "{")/10_000 > 0 {
		d.problems = []Problem{{path, 0, "its values are nested too deeply"}}
		return d
	}
	for last := -1; len(d.problems) < maxProblems; {
		var err error
		if d.values, err = decodeTOML(d.lines); err == nil {
			return d
		}
		start, end := d.faultyStatement(errorLine(err))
		if start > last+1 || last < 0 || isHeader(d.lines[start]) { // else it is the rest of the last fault
			d.problems = append(d.problems, Problem{path, start + 1, strings.TrimPrefix(err.Error(), "toml: ")})
		}
		// The keys under a lost header must not fall to the table before it.
		for lost := isHeader(d.lines[start]); lost && end < len(d.lines) && !isHeader(d.lines[end]); {
			end++
		}
		if strings.Join(d.lines[start:end], "") == "" {
			break
		}
		clear(d.lines[start:end])
		last = end - 1
	}
	d.values = nil
	return d
}

func isHeader(line string) bool {
	name := strings.TrimLeft(strings.TrimSpace(line), "[ ")
	return strings.HasPrefix(strings.TrimSpace(line), "[") && !strings.HasPrefix(name, `"`) && !strings.HasPrefix(name, "'")
}

// statementEnd returns the line after the header or key that begins at start.
func (d *document) statementEnd(start int) (int, bool) {
	for end := start + 1; end <= min(start+maxValueLines, len(d.lines)); end++ {
		if end > start+1 && !strings.ContainsAny(d.lines[end-1], `]}"'`) {
			continue
		}
		_, err := decodeTOML(d.lines[start:end])
		if err == nil {
			return end, true
		}
		if !strings.Contains(d.lines[start], "=") || errorLine(err) < end-start-1 && !strings.Contains(err.Error(), "terminated") && !strings.Contains(err.Error(), "incomplete") {
			break
		}
	}
	return start + 1, false
}

// faultyStatement returns the lines of the first statement that can't stand
// alone, or else of the one at the line where the whole file fails.
func (d *document) faultyStatement(line int) (start, end int) {
	for ; start < len(d.lines); start = end {
		var ok bool
		if end, ok = d.statementEnd(start); !ok || line > 0 && end >= line {
			return start, end
		}
		if line == 0 {
			if _, err := decodeTOML(d.lines[:end]); err != nil {
				return start, end
			}
		}
	}
	return 0, len(d.lines)
}

// lineOf returns the line of a key such as "plugins.rules.config.rule[2].id",
// or else of the nearest table that holds it.
func (d *document) lineOf(key string) int {
	best, bestLength := 0, -1
	table, counts := "", map[string]int{}
	var parser unstable.Parser
	parser.Reset([]byte(strings.Join(d.lines, "\n")))
	for parser.NextExpression() {
		node := parser.Expression()
		var parts []string
		line := 0
		for keys := node.Key(); keys.Next(); {
			parts, line = append(parts, string(keys.Node().Data)), parser.Shape(keys.Node().Raw).Start.Line
		}
		name := strings.Join(parts, ".")
		switch node.Kind {
		case unstable.ArrayTable:
			table = name + "[" + strconv.Itoa(counts[name]) + "]"
			counts[name]++
			name = table
		case unstable.Table:
			table = name
		default:
			name = strings.TrimPrefix(table+"."+name, ".")
		}
		holds := func(outer, inner string) bool {
			return strings.HasPrefix(inner+".", outer+".") || strings.HasPrefix(inner, outer+"[")
		}
		if holds(key, name) {
			return line
		} else if holds(name, key) && len(name) > bestLength {
			best, bestLength = line, len(name)
		}
	}
	return best
}

// table reads the keys of one table, and reports those that are wrong.
type table struct {
	doc    *document
	prefix string
	values map[string]any
	asked  []string
}

func (d *document) root() *table { return &table{doc: d, values: d.values} }

func (t *table) reject(key, reason string) {
	if len(t.doc.problems) < 5*maxProblems {
		t.doc.problems = append(t.doc.problems, Problem{t.doc.path, t.doc.lineOf(t.prefix + key), fmt.Sprintf("`%.70s` %s", key, reason)})
	}
}

func value[T any](t *table, key, want string) T {
	t.asked = append(t.asked, key)
	v, ok := t.values[key].(T)
	if !ok && t.values[key] != nil {
		t.reject(key, "must be "+want)
	}
	return v
}

func (t *table) text(key string) string { return value[string](t, key, "a string in quotes") }

// choice returns a string that is one of choices, or "".
func (t *table) choice(key string, choices ...string) string {
	v := t.text(key)
	if _, set := t.values[key].(string); set && !slices.Contains(choices, v) {
		t.reject(key, fmt.Sprintf("must be one of %s, not %.70q; did you mean `%s`?", strings.Join(choices, ", "), v, sdk.Nearest(v, choices)))
		return ""
	}
	return v
}

func (t *table) texts(key string) []string {
	texts := []string{}
	for _, item := range value[[]any](t, key, "a list of strings") {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		} else {
			t.reject(key, "must be a list of strings")
		}
	}
	return texts
}

func (t *table) table(key string) *table {
	return &table{doc: t.doc, prefix: t.prefix + key + ".", values: value[map[string]any](t, key, "a table")}
}

func (t *table) tables(key string) []*table {
	var tables []*table
	for i, item := range value[[]any](t, key, "a list of tables, each headed [["+key+"]]") {
		values, _ := item.(map[string]any)
		tables = append(tables, &table{doc: t.doc, prefix: fmt.Sprintf("%s%s[%d].", t.prefix, key, i), values: values})
	}
	return tables
}

func (t *table) keys() []string { return slices.Sorted(maps.Keys(t.values)) }

// rejectOthers reports each key that nothing asked for, and whether there was one.
func (t *table) rejectOthers() bool {
	others := slices.DeleteFunc(t.keys(), func(key string) bool { return slices.Contains(t.asked, key) })
	for _, key := range others {
		t.reject(key, "is not a known key; did you mean `"+sdk.Nearest(key, t.asked)+"`?")
	}
	return len(others) > 0
}

func (t *table) checkVersion() bool {
	before := len(t.doc.problems)
	if n := value[int64](t, "version", "the number 1"); t.values["version"] != nil && n != version && len(t.doc.problems) == before {
		t.reject("version", fmt.Sprintf("is %d, and this hookhost reads version %d; upgrade hookhost", n, version))
	}
	return len(t.doc.problems) == before
}
