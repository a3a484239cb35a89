package lock

import (
	"fmt"
	"strings"
)

const heading = "# Written by hookhost. Commit it; change it with `hookhost add`, `update` and `remove`.\n"

// Format returns the text of a lock file.
func (l Lock) Format() []byte {
	file := fmt.Appendf(nil, "%sversion = %d\n", heading, formatVersion)
	for _, pin := range l {
		file = append(file, "\n"+pin.format()+pin.formatNotes()...)
	}
	return file
}

// Format returns the text of a lock file, with its bundles last.
func (c Contents) Format() []byte {
	file := c.Pins.Format()
	for _, pin := range c.Bundles {
		file = append(file, "\n[[bundle]]\n"+pin.formatIdentity()+pin.formatNotes()...)
	}
	return file
}

// format writes the table of a plugin, without its notes.
func (p Pin) format() string {
	var grants []string
	for _, name := range p.Grants {
		grants = append(grants, quote(name))
	}
	return "[[plugin]]\n" + p.formatIdentity() + "grants = [" + strings.Join(grants, ", ") + "]\n"
}

// formatIdentity writes the keys that plugins and bundles share.
func (p Pin) formatIdentity() string {
	return "name = " + quote(p.Name) + "\n" +
		"source = " + quote(p.Source) + "\n" +
		"version = " + quote(p.Version) + "\n" +
		"sha256 = " + quote(p.SHA256) + "\n" +
		p.formatSignature()
}

func (p Pin) formatSignature() string {
	if p.Signer == "" && p.Signature == "" {
		return ""
	}
	return "signer = " + quote(p.Signer) + "\n" +
		"signature = " + quote(p.Signature) + "\n"
}

// quote writes a TOML string in double quotes, where go-toml would use single ones.
func quote(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r < ' ' || r == 0x7F:
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}
