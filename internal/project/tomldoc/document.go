// Package tomldoc reads as much of a TOML file as it can, and says on which
// line each problem is. One typo in a config must not turn off the rest of it.
//
// go-toml stops at the first error and keeps no positions, so this package
// leans on its error messages and on its unstable parser. Nothing else does.
package tomldoc

import (
	"fmt"
	"strings"
	"sync"

	"github.com/hookhost/hookhost/internal/text"
)

// MaxFile is the size in bytes of the largest file that a caller should parse.
const MaxFile = 1 << 20

const (
	// maxKeys is a limit because the decoder's cost grows with the square of the
	// keys, and a cloned repository must not be able to stall the hook.
	maxKeys = 10_000
	// maxProblems is how many problems are reported of one file.
	maxProblems = 100
)

// Problem is something wrong in a file. Line is 0 if no one line is to blame.
type Problem struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	Text string `json:"text"`
}

// String is one clean line, though a key or a folder's name may hold anything.
func (p Problem) String() string {
	const longest = 4096
	place := p.File
	if p.Line != 0 {
		place = fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return text.Clean(place+": "+p.Text, longest)
}

// Document is as much of a TOML file as can be read.
type Document struct {
	path     string
	lines    []string // those that can't be read are blank
	unread   []string // the text of the lines that can't be read
	values   map[string]any
	problems []Problem
	// sources is set in a document that [Merge] made. It has the place of each key.
	sources map[string]place

	// The keys' lines are looked for only once a problem needs one.
	findKeys sync.Once
	keyLines []keyLine
}

// Parse reads data, the content of the file at path. It may be UTF-8 or UTF-16,
// with either line ending.
func Parse(path string, data []byte) *Document {
	source := Text(data)
	if hasTooManyKeys(source) {
		tooMany := Problem{File: path, Text: "it is past the limit of 10,000 keys and values"}
		return &Document{path: path, problems: []Problem{tooMany}}
	}
	reader := recoveringReader{path: path, lines: strings.Split(source, "\n")}
	values := reader.read()
	doc := &Document{path: path, lines: reader.lines, values: values, problems: reader.problems}
	if len(doc.problems) > 0 {
		doc.noteUnread(source)
	}
	return doc
}

func (d *Document) noteUnread(source string) {
	hasGivenUp := d.values == nil
	for i, line := range strings.Split(source, "\n") {
		if hasGivenUp || line != d.lines[i] {
			d.unread = append(d.unread, line)
		}
	}
}

// Unread returns the lines that were passed over for an error of syntax.
func (d *Document) Unread() []string { return d.unread }

// hasTooManyKeys counts the marks that come with a key or a value, which is
// cheap where parsing is not.
func hasTooManyKeys(source string) bool {
	for _, mark := range []string{"=", ".", "[", "{", ","} {
		if strings.Count(source, mark) > maxKeys {
			return true
		}
	}
	return false
}

// Problems returns the errors of syntax, and then what the document's tables
// have rejected so far.
func (d *Document) Problems() []Problem { return d.problems }

// ProblemAt returns a problem on the line of a key, which is given by its whole
// name, such as "plugins.rules.config.rule[2].id". It records nothing.
func (d *Document) ProblemAt(key, words string) Problem {
	at := d.locate(key)
	return Problem{File: at.doc.path, Line: at.doc.lineOf(at.key), Text: words}
}
