// Package glob reads and matches the lists of globs in the built-ins' configs.
package glob

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/hookhost/hookhost/sdk"
)

// List is doublestar globs.
type List []string

// Read returns the globs of a config key, and rejects one that is malformed.
func Read(config *sdk.Config, key string) List {
	list := config.Strings(key)
	for _, pattern := range list {
		Check(config, key, pattern)
	}
	return list
}

// Check rejects a glob that is malformed, or so complex that a cloned
// repository could stall the hook with it: built-ins run under no deadline.
func Check(config *sdk.Config, key, pattern string) {
	switch {
	case pattern == "" || !doublestar.ValidatePattern(pattern):
		config.Reject(key, "holds `"+pattern+"`, which is not a valid glob")
	case len(pattern) > 240 || strings.Count(pattern, "{") > 3 || strings.Count(pattern, ",") > 24 || strings.Count(pattern, "*") > 10:
		config.Reject(key, "holds a glob that is too complex; write it as several")
	}
}

// Paths reads globs on paths, which start at the root. One that ends in "/",
// or names a folder, covers all that is below it.
func Paths(config *sdk.Config, key string) List {
	var list List
	for _, pattern := range Read(config, key) {
		list = append(list, Path(pattern))
	}
	return list
}

// Path widens one glob as Paths does.
func Path(pattern string) string {
	pattern = strings.TrimSuffix(strings.TrimPrefix(pattern, "./"), "/")
	if strings.HasSuffix(pattern, "*") {
		return pattern
	}
	return pattern + "/**"
}

// Anywhere widens globs as .gitignore does: each matches at any depth.
func Anywhere(patterns ...string) List {
	var list List
	for _, pattern := range patterns {
		if rest, ok := strings.CutSuffix(pattern, "/"); ok {
			pattern = rest + "/**"
		}
		if pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "~/"); !strings.HasPrefix(pattern, "/") {
			pattern = "**/" + pattern
		}
		list = append(list, pattern)
	}
	return list
}

// Match reports whether any glob matches any of the names that aren't empty.
func (l List) Match(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return name != "" && slices.ContainsFunc(l, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) })
	})
}

// Reaches reports whether a write changes a path that matches: the path
// itself, or by removing or replacing a folder above it.
func (l List) Reaches(w sdk.Write) bool {
	if l.Match(w.Path, w.Link) {
		return true
	}
	return w.Recursive && !w.Partial && w.Dir && slices.ContainsFunc(l, func(pattern string) bool {
		base, _ := doublestar.SplitPattern(pattern)
		return w.Path == "." && !strings.HasPrefix(base, "/") || base != "." && strings.HasPrefix(base+"/", w.Path+"/")
	})
}
