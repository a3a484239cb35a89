package lock

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/project/grant"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
)

const (
	maxPins = 256
	// maxUnknownKeys is how many of them are reported.
	maxUnknownKeys = 20
)

// Contents is what this hookhost understands of a lock file.
type Contents struct {
	Pins Lock
	// Bundles pin what the config extends, and what those extend. They have no grants.
	Bundles Lock
	// UnknownKeys were passed over, since a newer hookhost may have written them.
	// Formatting Pins would drop them, so a lock that has any is not rewritten.
	UnknownKeys []tomldoc.Problem
}

// Parse reads data, the content of the lock at path. With any problem, the lock
// is no use.
//
// An unknown key is no such problem. A pin that has one is kept if its known keys
// make a whole pin, and is otherwise left out. Only where that leaves no pin at
// all, as when each header is misspelt, are the unknown keys problems.
func Parse(path string, data []byte) (Contents, []tomldoc.Problem) {
	doc := tomldoc.Parse(path, data)
	if len(doc.Problems()) > 0 {
		return Contents{}, doc.Problems()
	}
	root := doc.Root()
	if !root.Has("version") {
		root.Reject("version", "is missing; the file begins with `version = 1`")
	}
	if !root.CheckVersion(formatVersion) {
		return Contents{}, doc.Problems()
	}

	contents := Contents{Pins: Lock{}}
	contents.addEntries(&contents.Pins, root, "plugin")
	contents.addEntries(&contents.Bundles, root, "bundle")
	contents.noteUnknownKeys(root, "")

	understoodNothing := len(contents.Pins)+len(contents.Bundles) == 0 && len(contents.UnknownKeys) > 0
	if len(doc.Problems()) > 0 || understoodNothing {
		return Contents{}, slices.Concat(doc.Problems(), contents.UnknownKeys)
	}
	return contents, nil
}

// addEntries reads each table that is headed [[kind]].
func (c *Contents) addEntries(pins *Lock, root *tomldoc.Table, kind string) {
	for i, entry := range root.Tables(kind) {
		if i == maxPins {
			entry.Reject("name", fmt.Sprintf("is past the limit of %d %ss", maxPins, kind))
			break
		}
		c.addEntry(pins, entry)
	}
}

func (c *Contents) addEntry(pins *Lock, entry *tomldoc.Table) {
	pin := readPin(entry)
	wrong := wrongKeys(pin, *pins)
	if len(wrong) > 0 && len(entry.UnknownKeys()) > 0 {
		// What seems wrong may be made up for by a key that isn't understood.
		c.noteUnknownKeys(entry, " Its plugin can't be read.")
		return
	}
	for _, w := range wrong {
		entry.Reject(w.key, w.reason)
	}
	c.noteUnknownKeys(entry, "")
	*pins = append(*pins, pin)
}

// noteUnknownKeys lists a table's unknown keys, each followed by a remark.
func (c *Contents) noteUnknownKeys(table *tomldoc.Table, remark string) {
	for _, key := range table.UnknownKeys() {
		if len(c.UnknownKeys) < maxUnknownKeys {
			c.UnknownKeys = append(c.UnknownKeys, table.Problem(key, table.WhyUnknown(key)+remark))
		}
	}
}

func readPin(entry *tomldoc.Table) Pin {
	pin := Pin{
		Name:      entry.Text("name"),
		Source:    entry.Text("source"),
		Version:   entry.Text("version"),
		SHA256:    strings.ToLower(entry.Text("sha256")),
		Grants:    entry.Texts("grants"),
		Signer:    entry.Text("signer"),
		Signature: entry.Text("signature"),
	}
	if strings.EqualFold(strings.TrimSpace(pin.Source), Builtin) {
		pin.Source = Builtin
	}
	return pin
}

// wrongKey is a key of a pin, and why its value won't do.
type wrongKey struct{ key, reason string }

// wrongKeys checks a pin that follows the earlier ones.
func wrongKeys(pin Pin, earlier Lock) []wrongKey {
	var wrong []wrongKey
	nameErr := CheckName(pin.Name)
	switch {
	case nameErr != nil:
		wrong = append(wrong, wrongKey{"name", "is wrong: " + nameErr.Error()})
	case earlier.Has(pin.Name):
		wrong = append(wrong, wrongKey{"name", "pins `" + pin.Name + "` a second time; remove one"})
	case pin.Source == "":
		wrong = append(wrong, wrongKey{"source", "is missing"})
	case !isSHA256(pin.SHA256):
		wrong = append(wrong, wrongKey{"sha256", "must be 64 hexadecimal digits"})
	}
	if pin.IsNewer() { // it may have grants that are unknown here, and none of them is used
		return wrong
	}
	for _, name := range pin.Grants {
		if err := grant.Check(name); err != nil {
			wrong = append(wrong, wrongKey{"grants", "is wrong: " + err.Error()})
		}
	}
	return wrong
}

func isSHA256(digits string) bool {
	sum, err := hex.DecodeString(digits)
	return err == nil && len(sum) == sha256.Size
}
