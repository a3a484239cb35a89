package install

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/text/fault"
	"github.com/hookhost/hookhost/internal/text/jsonc"
)

const byteOrderMark = "\uFEFF"

const mendIt = "mend it and try again"

// document is a JSON file, which may have comments and trailing commas. It is
// edited by splicing its bytes (see edit.go), so that all else in it survives exactly.
type document struct {
	path   string
	mark   []byte // the byte order mark, if the file has one
	source []byte // the rest of the file
	root   *hujson.Value
}

// parseDocument reads a file that holds an object. A blank one counts as {}.
func parseDocument(path string, content []byte) (*document, error) {
	source := bytes.TrimPrefix(content, []byte(byteOrderMark))
	if !bytes.Equal(disk.Text(content), source) {
		cause := path + ":1: it is saved as UTF-16, which the harness can't read either"
		return nil, fault.New(cause, "save it as UTF-8")
	}
	if jsonc.IsPastLimit(source) {
		return nil, fmt.Errorf("%s:1: it holds too many values to be a harness's settings", path)
	}

	doc := &document{path: path, mark: content[:len(content)-len(source)], source: source}
	if len(bytes.TrimSpace(source)) == 0 {
		doc.source = []byte("{}\n")
	}
	root, err := hujson.Parse(doc.source)
	if err != nil {
		return nil, invalidJSON(path, err)
	}
	doc.root = &root
	return doc, doc.expectObject(doc.root, "the file")
}

func invalidJSON(path string, parseErr error) error {
	line, column := placeOfSyntaxError(parseErr)
	reason := cmp.Or(errors.Unwrap(parseErr), parseErr)
	cause := fmt.Errorf("%s:%d: it is not valid JSON (line %d, column %d: %w)", path, line, line, column, reason)
	return fault.Wrap(cause, mendIt)
}

// placeOfSyntaxError returns where hujson.Parse failed, or zeros. Only its message
// has that, so a test provokes it.
func placeOfSyntaxError(err error) (line, column int) {
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
	return line, column
}

// bytes returns the whole file.
func (d *document) bytes() []byte { return slices.Concat(d.mark, d.source) }

// expectObject reports a node that is there and is not an object.
func (d *document) expectObject(node *hujson.Value, name string) error {
	return d.expect(node, '{', name+" must be an object")
}

// expectList reports a node that is there and is not a list.
func (d *document) expectList(node *hujson.Value, name string) error {
	return d.expect(node, '[', name+" must be a list")
}

func (d *document) expect(node *hujson.Value, kind hujson.Kind, complaint string) error {
	if node == nil || node.Value.Kind() == kind {
		return nil
	}
	line := 1 + bytes.Count(d.source[:node.StartOffset], []byte("\n"))
	return fault.New(fmt.Sprintf("%s:%d: %s", d.path, line, complaint), mendIt)
}

// child is an element of a list, or a member of an object.
type child struct {
	key   string // "" in a list
	start int    // the offset of its key, or in a list of its value
	value *hujson.Value
}

// children returns those of a list or an object. Any other node, and nil, has none.
func children(node *hujson.Value) []child {
	if node == nil {
		return nil
	}
	var found []child
	switch parent := node.Value.(type) {
	case *hujson.Object:
		for i := range parent.Members {
			m := &parent.Members[i]
			found = append(found, child{key: stringOf(&m.Name), start: m.Name.StartOffset, value: &m.Value})
		}
	case *hujson.Array:
		for i := range parent.Elements {
			element := &parent.Elements[i]
			found = append(found, child{start: element.StartOffset, value: element})
		}
	}
	return found
}

// member returns the value of a key, or nil. Of a repeated key the last counts,
// as it does for the harness.
func member(node *hujson.Value, key string) *hujson.Value {
	for _, c := range slices.Backward(children(node)) {
		if c.key == key {
			return c.value
		}
	}
	return nil
}

// stringOf returns the string that a node holds, or "".
func stringOf(node *hujson.Value) string {
	if node == nil || node.Value.Kind() != '"' {
		return ""
	}
	literal, _ := node.Value.(hujson.Literal)
	return literal.String()
}
