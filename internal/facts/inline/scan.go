package inline

import (
	"strings"

	"github.com/hookhost/hookhost/internal/text"
)

// maxTokens bounds how far one expression or one call's arguments are read, and
// how long a list may grow. That keeps a scan linear.
const maxTokens = 400

// Scan returns, in order, the effects of the calls in code.
func Scan(language Language, code string) []Effect {
	s := newScanner(language, code)
	for i, t := range s.tokens {
		switch t.kind {
		case commandToken:
			s.add(Effect{Action: Shell, Args: s.variables.interpolate(t).words})
		case nameToken:
			s.readName(i)
		}
	}
	return s.effects
}

// A scanner passes once over a snippet's tokens. Its methods name a token by its
// index.
type scanner struct {
	language Language
	tokens   []token
	// mentioned holds every name and string in the snippet. A module counts as
	// loaded if it is among them.
	mentioned map[string]bool
	// prints says that the snippet prints something, anywhere.
	prints bool

	variables variables
	// aliases maps "sp" to "subprocess" after `import subprocess as sp`.
	aliases map[string]string
	effects []Effect
}

func newScanner(language Language, code string) *scanner {
	if language != Ruby { // Python and JavaScript end a line at a carriage return too
		code = strings.ReplaceAll(code, "\r\n", "\n")
		code = strings.ReplaceAll(code, "\r", "\n")
	}
	s := &scanner{
		language:  language,
		tokens:    tokenize(language, code),
		mentioned: map[string]bool{},
		variables: newVariables(),
		aliases:   map[string]string{},
	}
	for _, t := range s.tokens {
		s.mentioned[moduleName(t.value)] = true
		if t.kind == nameToken && s.isPrinter(t.value) {
			s.prints = true
		}
	}
	return s
}

// moduleName turns "node:fs" into "fs".
func moduleName(specifier string) string { return strings.TrimPrefix(specifier, "node:") }

func (s *scanner) isPrinter(name string) bool {
	if name == rubyPrinter {
		return s.language == Ruby
	}
	return text.Listed(printers, name)
}

// readName reads the alias, the assignment or the call that a name begins.
func (s *scanner) readName(i int) {
	name := s.tokens[i].value
	hasNeighbours := i > 0 && i+1 < len(s.tokens)
	switch {
	case name == "as" && hasNeighbours:
		s.aliases[s.tokens[i+1].value] = s.tokens[i-1].value
	case s.isAssigned(i):
		expression := splitList(s.window(i+2), atLineEnd)[0]
		s.variables[name] = s.variables.evaluate(expression)
	case s.isCalled(i):
		s.readCall(i)
	}
}

// isAssigned reports whether the name at i is a variable that is given a value.
func (s *scanner) isAssigned(i int) bool {
	if !s.symbolAt(i+1, "=") {
		return false
	}
	isComparison := s.symbolAt(i+2, "=")
	isMember := s.symbolAt(i-1, ".")
	isKeywordArgument := s.symbolAt(i-1, "(") || s.symbolAt(i-1, ",")
	return !isComparison && !isMember && !isKeywordArgument
}

// isCalled reports whether arguments follow the name at i.
func (s *scanner) isCalled(i int) bool {
	if s.symbolAt(i+1, "(") {
		return true
	}
	// Ruby and Perl need no brackets, as in system "ls", and nor does the tag in $`ls`.
	needsNoBrackets := s.language == Ruby || s.tokens[i].value == "$"
	if !needsNoBrackets || i+1 == len(s.tokens) {
		return false
	}
	next := s.tokens[i+1]
	return next.kind == stringToken || next.isWord("Dir File ENV $ENV")
}

// symbolAt reports whether there is a token at i, and it is this symbol.
func (s *scanner) symbolAt(i int, symbol string) bool {
	return 0 <= i && i < len(s.tokens) && s.tokens[i].is(symbol)
}

// window returns up to maxTokens tokens, from an index on.
func (s *scanner) window(from int) []token {
	start := min(from, len(s.tokens))
	end := min(from+maxTokens, len(s.tokens))
	return s.tokens[start:end]
}

func (s *scanner) add(effect Effect) {
	if effect.Action == Read && !s.prints {
		effect.Action = Load
	}
	s.effects = append(s.effects, effect)
}
