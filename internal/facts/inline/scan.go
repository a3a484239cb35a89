package inline

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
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
	return s.withSureCalls()
}

// withSureCalls returns the effects, and before each whose arguments are unknown those that
// the same call surely has. So `def sh(c): os.system(c)` and `sh("git push")` give a push.
func (s *scanner) withSureCalls() []Effect {
	isVague := func(e Effect) bool { return e.Action != Chdir && !sdk.Known(strings.Join(e.Args, "")) }
	if s.language == Ruby || !slices.ContainsFunc(s.effects, isVague) || !pairBrackets(s.tokens) {
		return s.effects
	}
	again := *s
	again.variables = newVariables()
	again.aliases = map[string]string{}
	again.effects = nil
	sure := map[*token][]Effect{}
	for _, effect := range sureEffects(&again) {
		sure[effect.site] = append(sure[effect.site], effect)
	}
	var effects []Effect
	for _, effect := range s.effects {
		for _, call := range sure[effect.site] {
			if isVague(effect) && !slices.Equal(call.Args, effect.Args) {
				effects = append(effects, call)
			}
		}
		effects = append(effects, effect)
	}
	return effects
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
	case s.variables[name].isList && !s.symbolAt(i-1, "."):
		s.readGrowth(name, s.window(i+1))
	case s.isCalled(i):
		s.readCall(i)
	}
}

// readGrowth reads the `+= […]`, `.append(…)` or `.push(…)` after a list's name.
func (s *scanner) readGrowth(name string, rest []token) {
	var added value
	switch {
	case hasSymbols(rest, "+="):
		added = s.variables.evaluate(splitList(rest[2:], atLineEnd)[0])
	case len(rest) > 2 && rest[0].is(".") && rest[1].isWord("append push extend") && rest[2].is("("):
		items, _ := s.variables.cutList(rest[2:])
		added = listValue(items)
		if rest[1].isWord("extend") && len(items) == 1 {
			added = items[0]
		}
	default:
		return
	}
	s.variables[name] = s.variables[name].joinedWith("", added)
}

// readWith reads the `open(name) as f` of a with statement.
func (s *scanner) readWith(head []token) {
	as := slices.IndexFunc(head, func(t token) bool { return t.isWord("as") })
	if 0 <= as && as+1 < len(head) {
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
