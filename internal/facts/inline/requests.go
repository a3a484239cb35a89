package inline

import "slices"

// What a request sends is followed only while it is whole: a file's text, or all of the
// environment. A part that is picked out is mostly a token on its way to its own service.

// pickers are the words by which code takes a part of some data.
const pickers = "split splitlines for match search findall find filter get parse load loads safe_load readline"

// A Payload is data of this machine that a request sends.
type Payload struct {
	Files       []string
	Environment bool
}

func (p Payload) with(other Payload) Payload {
	files := slices.Concat(p.Files, other.Files)
	slices.Sort(files)
	files = slices.Compact(files)
	return Payload{Files: files[:min(len(files), maxTokens)], Environment: p.Environment || other.Environment}
}

// sentBy returns what the request that is called at i sends, other than as its login.
func (s *scanner) sentBy(i int) Payload {
	var sent Payload
	for _, argument := range s.argumentList(i) {
		items := [][]token{argument}
		if startsWith(argument, "{") {
			items = splitList(argument[1:], atBracket)
		}
		for _, item := range items {
			if !startsWithWord(item, "headers auth cert verify agent") {
				sent = sent.with(s.payloadOf(item))
			}
		}
	}
	return sent
}

// payloadOf returns the whole files and the environment that an expression holds.
func (s *scanner) payloadOf(tokens []token) Payload {
	if slices.ContainsFunc(tokens, func(t token) bool { return t.isWord(pickers) }) {
		return Payload{}
	}
	var held Payload
	for i, t := range tokens {
		rest := tokens[i+1:]
		isMember := i > 0 && tokens[i-1].is(".")
		switch {
		case t.kind != nameToken || startsWith(rest, "[") || startsWith(rest, "=") || startsWith(rest, ":"):
		case t.isWord("open readFileSync readFile createReadStream readTextFileSync Path") && startsWith(rest, "("):
			held = held.with(s.fileOpenedBy(t, rest))
		case t.isWord("environ") || (t.isWord("env") && isMember && i > 1 && tokens[i-2].isWord("process")):
			isOneVariable := startsWith(rest, ".") && !startsWithWord(rest[1:], "copy items")
			held.Environment = held.Environment || !isOneVariable
		case !isMember && len(s.payloads) > 0:
			held = held.with(s.payloads[t.value])
		}
	}
	return held
}

// fileOpenedBy returns the file that a function reads, given the tokens after its name.
func (s *scanner) fileOpenedBy(function token, call []token) Payload {
	arguments, rest := cutBracket(call)
	isRead := !function.isWord("Path") || (len(rest) > 1 && rest[1].isWord("read_text read_bytes open"))
	if !isRead || len(arguments) == 0 || len(arguments[0]) == 0 {
		return Payload{}
	}
	return Payload{Files: []string{s.variables.evaluate(arguments[0]).text()}}
}

// notePayload remembers what a variable holds of files and of the environment.
func (s *scanner) notePayload(name string, expression []token) {
	if held := s.payloadOf(expression); held.Environment || len(held.Files) > 0 {
		s.payloads[name] = held
	} else {
		delete(s.payloads, name)
	}
}
