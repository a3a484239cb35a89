package pwsh

import (
	"strings"

	"github.com/hookhost/hookhost/internal/text"
)

// keywords begin a stage of the form [Keyword]. After a pipe "foreach" is really
// ForEach-Object, but its block is read all the same.
const keywords = `if elseif else for foreach while do until switch try catch finally trap function filter param
	begin process end clean class enum default data using`

// leavingKeywords may be followed by a command, as in `return git push`. They are
// dropped, so that the command is read as any other.
const leavingKeywords = "return throw exit"

// stageEnds are the bytes that end a stage.
const stageEnds = "\n;|&)}"

// stage reads one stage, up to what ends it.
func (p *parser) stage() Stage {
	start := p.cursor
	var stage Stage
	// After a call operator the first word names a command, whatever it looks like.
	invoked := p.eatAny("&", ". ")
	afterComma := false

	for !stage.isComplete() {
		if afterComma || p.goesOn(&stage) {
			p.skipLines()
		} else {
			p.skipBlanks()
		}
		if p.rest == "" || p.atAny(stageEnds) {
			break
		}
		switch {
		case p.eat(","):
			afterComma = true
			if len(stage.Words) == 0 {
				stage.Form = Expression // ",1" is a list of one
			}
		case stage.awaitsParameters() && p.eat("("):
			stage.Parameters = p.parameters()
		case p.atRedirect():
			p.redirect(&stage)
		case stage.Form == Command && p.eat("--% "):
			stage.Words = append(stage.Words, p.verbatimWords()...)
		case len(stage.Words) == 0 && !invoked:
			p.firstWord(&stage, afterComma)
			afterComma = false
		default:
			word := p.word(stage.Form)
			word.Listed = afterComma
			stage.Words = append(stage.Words, word)
			afterComma = false
		}
	}
	stage.Text = strings.TrimSpace(p.since(start))
	return stage
}

// isComplete reports whether a keyword's stage has reached its block, or `param` its list.
func (s *Stage) isComplete() bool {
	if s.Form != Keyword {
		return false
	}
	endsParam := s.Parameters != nil && !s.definesFunction()
	return endsParam || s.Words[len(s.Words)-1].Parts[0].Block != nil
}

// awaitsParameters reports whether a "(" would begin the declarations of parameters.
func (s *Stage) awaitsParameters() bool {
	if s.definesFunction() {
		return len(s.Words) == 2
	}
	return s.Form == Keyword && strings.EqualFold(s.Words[0].Bare(), "param")
}

// goesOn reports whether a stage goes on in the next line, as `if (…)` does if that begins with "{".
func (p *parser) goesOn(stage *Stage) bool {
	if stage.Form != Keyword {
		return false
	}
	ahead := p.cursor
	ahead.skipLines()
	return stage.definesFunction() || stage.awaitsParameters() || ahead.at("{")
}

// definesFunction reports whether the stage is a definition, whose name and block
// may stand on later lines.
func (s *Stage) definesFunction() bool {
	return s.Form == Keyword && text.Listed("function filter", strings.ToLower(s.Words[0].Bare()))
}

// firstWord reads the word that decides a stage's form.
func (p *parser) firstWord(stage *Stage, afterComma bool) {
	if p.atExpression() {
		stage.Form = Expression
	}
	word := p.word(stage.Form)
	word.Listed = afterComma

	name := strings.ToLower(word.Bare())
	if text.Listed(leavingKeywords, name) {
		stage.Leaves = name != "throw" // which may be caught
		return
	}
	if text.Listed(keywords, name) {
		stage.Form = Keyword
	}
	stage.Words = append(stage.Words, word)
}

// atExpression reports whether what comes next begins a value, and not the name
// of a command.
func (c *cursor) atExpression() bool {
	afterDigits := strings.TrimLeft(c.rest, "0123456789")
	if afterDigits == c.rest {
		return c.atAny(`$"'([{@-+!`)
	}
	// 7 is a number, and 7z is a command.
	return afterDigits == "" || !isNameRune(rune(afterDigits[0]))
}

// streams are what may stand before a ">": a stream's number, or "*" for all.
const streams = "123456*"

func (c *cursor) atRedirect() bool {
	ahead := *c
	if ahead.atAny(streams) {
		ahead.takeByte()
	}
	return ahead.at(">")
}

// redirect reads a redirection, and adds it to the stage if it names a file.
func (p *parser) redirect(stage *Stage) {
	redirect := Redirect{Stdout: p.atAny(">1*")}
	p.takeThrough(">")
	redirect.Appends = p.eat(">")
	if p.eatAny("&1", "&2") {
		return // it only merges two streams
	}
	p.skipBlanks()
	if p.rest == "" || p.atAny(stageEnds+",") {
		return
	}
	redirect.Target = p.word(Command)
	stage.Redirects = append(stage.Redirects, redirect)
}

// verbatimWords reads what follows "--%", which PowerShell passes on as it is,
// up to the end of the line or a pipe.
func (p *parser) verbatimWords() []Word {
	line := p.takeWhile(func(r rune) bool { return r != '\n' && r != '|' })
	var words []Word
	for field := range strings.FieldsSeq(line) {
		words = append(words, wordOf(Part{Text: strings.Trim(field, `"`)}))
	}
	return words
}
