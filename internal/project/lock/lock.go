// Package lock reads and writes plugins.lock, which pins each plugin of a project
// to the hash of its bytes and says what it is granted.
package lock

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/project/builtin"
)

// FileName is that of a lock.
const FileName = "plugins.lock"

const formatVersion = 1

// Builtin is the source of a plugin whose bytes come from the binary.
const Builtin = "builtin"

// Pin is one plugin of a lock.
type Pin struct {
	Name string `json:"name"`
	// Source is [Builtin], a URL, or a path from the folder of the lock.
	Source  string   `json:"source"`
	Version string   `json:"version"`
	SHA256  string   `json:"sha256"`
	Grants  []string `json:"grants"`
	// Signer is the fingerprint of the key that made Signature. Both are "" unless it is signed.
	Signer    string `json:"signer,omitempty"`
	Signature string `json:"signature,omitempty"`
	// Notes are its comments in the lock: see notes.go. They play no part in [Pin.Equal].
	Notes []string `json:"-"`
}

// Builtin reports whether the bytes come from the binary.
func (p Pin) Builtin() bool { return p.Source == Builtin }

// IsNewer reports whether it is the pin of a built-in of a later hookhost than this one.
func (p Pin) IsNewer() bool { return p.Builtin() && builtin.IsNewer(p.Version) }

// Remote reports whether the bytes are downloaded, and so kept in the store.
func (p Pin) Remote() bool { return IsRemote(p.Source) }

// IsRemote tells a source that is a URL from one that is a path.
func IsRemote(source string) bool { return strings.Contains(source, "://") }

// Equal reports whether two pins are written the same.
func (p Pin) Equal(other Pin) bool { return p.format() == other.format() }

// Lock is the pins of a lock file, in order.
type Lock []Pin

// Find returns the pin with a name.
func (l Lock) Find(name string) (Pin, bool) {
	for _, pin := range l {
		if pin.Name == name {
			return pin, true
		}
	}
	return Pin{}, false
}

// Has reports whether there is a pin with a name.
func (l Lock) Has(name string) bool {
	_, found := l.Find(name)
	return found
}

// Contains reports whether there is a pin that is written the same as this one.
func (l Lock) Contains(pin Pin) bool { return slices.ContainsFunc(l, pin.Equal) }

// With returns a copy of the lock with a pin in place of the one of the same
// name, or else at the end.
func (l Lock) With(pin Pin) Lock {
	changed := slices.Clone(l)
	for i := range changed {
		if changed[i].Name == pin.Name {
			changed[i] = pin
			return changed
		}
	}
	return append(changed, pin)
}

// Without returns a copy of the lock that lacks the pins with these names.
func (l Lock) Without(names []string) Lock {
	return slices.DeleteFunc(slices.Clone(l), func(pin Pin) bool { return slices.Contains(names, pin.Name) })
}

const (
	maxName        = 64
	nameCharacters = "abcdefghijklmnopqrstuvwxyz0123456789-_"
)

// CheckName reports why a name can't be that of a plugin, a rule or a subagent.
func CheckName(name string) error {
	fits := name != "" && len(name) <= maxName
	isPlain := strings.Trim(name, nameCharacters) == ""
	looksLikeFlag := strings.HasPrefix(name, "-")
	if !fits || !isPlain || looksLikeFlag {
		return fmt.Errorf("the name %.70q must be 1 to %d lower-case letters, digits, `-` or `_`", name, maxName)
	}
	return nil
}
