package inline

import (
	"slices"
	"strings"
)

// arguments are those of one call.
type arguments struct {
	positional []value
	// keywords holds Python's cwd="x", and the pairs of an object such as {cwd: "x"}.
	keywords map[string]value
}

// readCall adds the effect of the call whose function is named at i, if it has one.
func (s *scanner) readCall(i int) {
	var args arguments
	action, path, known := s.pathMethodAction(i)
	if known {
		args.positional = []value{path}
	} else {
		action, known = s.functionAction(i)
	}
	if !known {
		return
	}
	args.keywords = map[string]value{}
	for _, item := range s.argumentList(i) {
		if !startsWith(item, "{") {
			s.readArgument(&args, item)
			continue
		}
		for _, pair := range splitList(item[1:], atBracket) {
			s.readOption(&args, pair)
		}
	}
	if command, ok := args.keywords["args"]; ok { // subprocess.run(args=["ls"])
		args.positional = append(args.positional, command)
	}
	if len(args.positional) > 0 && len(args.positional[0].words) > 0 {
		effect := s.effect(action, args)
		effect.site = &s.tokens[i]
		if action == Fetch {
			effect.Sends = s.sentBy(i)
		}
		s.add(effect)
	}
}

// argumentList returns the tokens of each argument of the function at i.
func (s *scanner) argumentList(i int) [][]token {
	if s.symbolAt(i+1, "(") {
		return splitList(s.window(i+2), atBracket)
	}
	return splitList(s.window(i+1), atLineEnd)
}

// readArgument adds one argument: "name=value", "name: value", or a value alone.
func (s *scanner) readArgument(args *arguments, tokens []token) {
	hasName := len(tokens) > 2 && (tokens[1].is("=") || tokens[1].is(":"))
	switch {
	case hasName:
		args.keywords[tokens[0].value] = s.variables.evaluate(tokens[2:])
	case len(tokens) > 0 && !hasSymbols(tokens, "**"):
		args.positional = append(args.positional, s.variables.evaluate(tokens))
	}
}

// readOption adds one entry of an object: "name: value", or a variable's name for both.
func (s *scanner) readOption(args *arguments, tokens []token) {
	switch {
	case len(tokens) == 1:
		args.keywords[tokens[0].value] = s.variables.evaluate(tokens)
	case !hasSymbols(tokens, "..."):
		s.readArgument(args, tokens)
	}
}

// effect says what a function with this action does, given its arguments.
func (s *scanner) effect(action Action, args arguments) Effect {
	switch action {
	case shellOrExec:
		words := args.words()
		isOneString := len(words) == 1 && !args.positional[0].isList
		if isOneString || args.isTrue("shell") {
			return Effect{Action: Shell, Args: []string{strings.Join(words, " ")}, Dir: args.dir()}
		}
		return Effect{Action: Exec, Args: words, Dir: args.dir()}
	case Exec:
		// In os.execvp("git", ["git", "push"]) the second word repeats the program's name.
		words := args.words()
		if len(words) > 1 {
			words = slices.Delete(words, 1, 2)
		}
		return Effect{Action: Exec, Args: words, Dir: args.dir()}
	case openByMode:
		return s.openEffect(args)
	case Copy, Move:
		paths := texts(args.positional)
		return Effect{Action: action, Args: paths[:min(len(paths), 2)]}
	case Remove:
		if args.isTrue("recursive") {
			action = RemoveTree
		}
	}
	return Effect{Action: action, Args: []string{args.positional[0].text()}, Dir: args.dir()}
}

// openEffect reads open(PATH, MODE), and Perl's open(HANDLE, MODE, PATH).
func (s *scanner) openEffect(args arguments) Effect {
	path := args.positional[0].text()
	mode := args.keywords["mode"].text()
	if len(args.positional) > 1 {
		mode = args.positional[1].text()
	}
	isPerlMode := s.language == Ruby && strings.Trim(mode, "<>") == ""
	if isPerlMode && len(args.positional) > 2 {
		path = args.positional[2].text()
	}

	action := Read
	switch {
	case strings.Contains(mode, "a") || mode == ">>":
		action = Append
	case strings.ContainsAny(mode, "wx+>"):
		action = Write
	}
	return Effect{Action: action, Args: []string{path}}
}

// words returns the positional arguments, with each list spread out.
func (a arguments) words() []string {
	var words []string
	for _, arg := range a.positional {
		words = append(words, arg.words...)
	}
	return words
}

func (a arguments) isTrue(keyword string) bool { return a.keywords[keyword].text() == "true" }

// dir returns the folder that the cwd option gives, or "".
func (a arguments) dir() string {
	if cwd, ok := a.keywords["cwd"]; ok && !cwd.isFalse {
		return cwd.text()
	}
	return ""
}
