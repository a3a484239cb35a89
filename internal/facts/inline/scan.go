package inline

import (
	"slices"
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
	// payloads holds, by a variable's name, what sending it would send.
	payloads map[string]Payload
	effects  []Effect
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
		payloads:  map[string]Payload{},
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
	case name == "with" && s.language == Python:
		s.readWith(splitList(s.window(i+1), atLineEnd)[0])
	case s.tokens[i].isWord("const let var") && s.symbolAt(i+1, "{"):
		s.readRenamings(splitList(s.window(i+2), atBracket))
	case s.isAssigned(i):
		expression := splitList(s.window(i+2), atLineEnd)[0]
		s.variables[name] = s.variables.evaluate(expression)
		s.notePayload(name, expression)
	case s.isCalled(i):
		s.readCall(i)
	}
}

// readWith reads the `open(name) as f` of a with statement.
func (s *scanner) readWith(head []token) {
	if as := slices.IndexFunc(head, func(t token) bool { return t.isWord("as") }); 0 <= as && as+1 < len(head) {
		s.notePayload(head[as+1].value, head[:as])
	}
}

// readRenamings reads the entries of `const {execSync: run} = …`.
func (s *scanner) readRenamings(entries [][]token) {
	for _, entry := range entries {
		if len(entry) == 3 && entry[1].is(":") {
			s.aliases[entry[2].value] = entry[0].value
		}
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
