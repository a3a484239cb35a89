package inline

import (
	"strings"

	"github.com/hookhost/hookhost/internal/text"
)

// A callee is the function that a call names, with any aliases undone. In
// `os.remove(x)` the owner is "os", and in `remove(x)` it is "".
type callee struct {
	owner    string
	function string
}

// functionAction returns what the function that is called at i does, if it is
// in the table.
func (s *scanner) functionAction(i int) (Action, bool) {
	called := callee{owner: s.owner(i), function: s.original(s.tokens[i].value)}
	for _, row := range functions {
		// Most calls are of no listed function, and Contains is the quick way to tell.
		if row.language != s.language || !strings.Contains(row.names, called.function) {
			continue
		}
		for name := range strings.FieldsSeq(row.names) {
			if s.matches(called, name) {
				return row.action, true
			}
		}
	}
	return 0, false
}

// original returns the name that an alias stands for. Any other name stays.
func (s *scanner) original(name string) string {
	if original, isAlias := s.aliases[name]; isAlias {
		return original
	}
	return name
}

// owner returns what stands before the dot of the function at i, or "".
func (s *scanner) owner(i int) string {
	if i < 2 || !s.symbolAt(i-1, ".") {
		return ""
	}
	if i >= 3 && s.symbolAt(i-2, ")") { // require("fs").rm
		return moduleName(s.tokens[i-3].value)
	}
	return s.original(s.tokens[i-2].value)
}

// matches reports whether a callee is the function with this name in the table.
func (s *scanner) matches(called callee, name string) bool {
	if name == called.function {
		if name == "$" { // zx and Bun run a template; jQuery's $ is another thing
			return s.mentioned["zx"] || s.mentioned["zx/globals"] || s.mentioned["bun"] || called.owner == "Bun"
		}
		// Many things have a method "open" that opens no file, as in webbrowser.open.
		return !text.Listed("open eval", name) || called.owner == "" || called.owner == "File"
	}
	module, function, hasModule := strings.Cut(name, ".")
	if !hasModule || function != called.function {
		return false
	}
	switch {
	case called.owner == module:
		return true
	case !s.mentioned[module]:
		return false
	case called.owner == "":
		return true // from os import remove
	}
	// In JavaScript a module goes by any name, so it is enough that it is loaded.
	// But what follows a "/" is a method of a regular expression: /x/.exec(s).
	// And Deno is not a module, so its name is always there.
	return s.language == JavaScript && called.owner != "/" && module != "Deno"
}

// pathMethodAction returns what the method that is called at i does, and the path
// that it is called on, if it is one of pathMethods.
func (s *scanner) pathMethodAction(i int) (action Action, path value, ok bool) {
	for _, row := range pathMethods {
		if row.language == s.language && text.Listed(row.names, s.tokens[i].value) {
			path = s.receiver(i)
			return row.action, path, path.isPath
		}
	}
	return 0, value{}, false
}

// receiver returns the value before the dot of the method at i. For
// `Path("a").resolve().unlink()` it goes back as far as "Path".
func (s *scanner) receiver(i int) value {
	dot := i - 1
	if dot < 1 || !s.symbolAt(dot, ".") {
		return value{}
	}
	earliest := max(i-maxTokens, 0)
	start := dot - 1
	depth := 0
	for ; start > earliest; start-- {
		switch {
		case s.symbolAt(start, ")"):
			depth++
		case s.symbolAt(start, "("):
			depth--
		}
		if depth == 0 && !s.continuesChain(start) {
			break
		}
	}
	return s.variables.evaluate(s.tokens[start:dot])
}

// continuesChain reports whether the token at i belongs with the one before it,
// in a chain such as a.b(c).d.
func (s *scanner) continuesChain(i int) bool {
	opensArguments := s.symbolAt(i, "(") && s.tokens[i-1].kind == nameToken
	return opensArguments || s.symbolAt(i, ".") || s.symbolAt(i-1, ".")
}
