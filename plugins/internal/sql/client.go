package sql

import (
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

// An order is what a client's own command, such as psql's \i, asks of it.
type order uint8

const (
	carryOn order = iota // nothing that matters here
	send                 // the statement so far
	sendAndRunResult
	forget // the statement so far
	include
	connect
	copyIn
	setDelimiter
	quit
)

// A clientCommand is a line that the client carries out itself.
type clientCommand struct {
	trait trait
	// spellings are in lower case, with spaces between them.
	spellings string
	order     order
}

var clientCommands = []clientCommand{
	{backslashCommands | mysqlCommands, `\g \gx \gset \watch \crosstabview`, send},
	{backslashCommands, `\gexec`, sendAndRunResult},
	{backslashCommands, `\r \reset \gdesc`, forget},
	{backslashCommands, `\i \ir \include \include_relative`, include},
	{backslashCommands, `\c \connect`, connect},
	{backslashCommands, `\copy`, copyIn},
	{backslashCommands | mysqlCommands, `\q \quit`, quit},
	{dotCommands, `.read`, include},
	{dotCommands, `.quit .exit .q`, quit},
	{mysqlCommands, `source \.`, include},
	{mysqlCommands, `use \u`, connect},
	{mysqlCommands, `\c`, forget},
	{mysqlCommands, `delimiter \d`, setDelimiter},
	{sqlcmdCommands, `go`, send},
	{sqlcmdCommands, `:r`, include},
	{sqlcmdCommands, `:setvar :connect :on :out :error`, carryOn},
	{sqlplusCommands, `/`, send},
	{sqlplusCommands, `@ @@ start`, include},
	{sqlplusCommands, `set prompt rem remark whenever spool define column connect conn show desc`, carryOn},
	{bangCommands, `!source !load !run`, include},
}

// clientCommand reads one if it is next, and returns its order and its argument.
func (s *scanner) clientCommand(inStatement bool) (o order, argument string, ok bool) {
	d := s.dialect
	isBackslash := s.sees(`\`) && d.has(backslashCommands|mysqlCommands)
	if !isBackslash && inStatement && !s.seesBatchEnd() {
		return carryOn, "", false
	}
	start := s.offset
	spelling := s.commandName()
	for _, c := range clientCommands {
		if d.has(c.trait) && (token{key: spelling}).is(c.spellings) {
			return c.order, s.argument(c.order), true
		}
	}
	isMarked := (d.has(dotCommands) && spelling[0] == '.') || (d.has(bangCommands) && spelling[0] == '!')
	isComment := d.has(dotCommands) && spelling[0] == '#'
	if isBackslash || isMarked || isComment {
		return carryOn, s.argument(carryOn), true
	}
	s.offset = start
	return carryOn, "", false
}

func (s *scanner) commandName() string {
	switch {
	case s.sees("@"):
		return s.take(1) + s.takeWhile(func(c byte) bool { return c == '@' })
	case s.sees(`\`) && s.dialect.has(mysqlCommands):
		return strings.ToLower(s.take(len(`\G`)))
	}
	return strings.ToLower(s.take(1) + s.takeWhile(isWordPart))
}

// argument reads the rest of a command, which most often is the rest of its line.
func (s *scanner) argument(o order) string {
	stops := "\n"
	switch {
	case s.dialect.has(mysqlCommands) && (o == send || o == forget):
		return ""
	case s.dialect.has(mysqlCommands) && o != setDelimiter:
		stops = "\n;"
	case s.dialect.has(backslashCommands) && o != copyIn:
		stops = "\n\\"
	}
	length := strings.IndexAny(s.rest(), stops)
	if length < 0 {
		length = len(s.rest())
	}
	text := strings.TrimSpace(s.take(length))
	if s.sees(`\\`) { // psql goes back to SQL
		s.take(len(`\\`))
	}
	if o == setDelimiter {
		return text
	}
	return strings.Trim(text, "'\"`;")
}

// seesBatchEnd is true of GO or / on a line of its own.
func (s *scanner) seesBatchEnd() bool {
	isGo := s.dialect.has(sqlcmdCommands) && strings.EqualFold(s.rest()[:min(len("go"), len(s.rest()))], "go")
	isSlash := s.dialect.has(sqlplusCommands) && s.sees("/")
	if !isGo && !isSlash {
		return false
	}
	if !strings.HasSuffix(strings.TrimRight(s.text[:s.offset], " \t"), "\n") {
		return false
	}
	return strings.Trim(s.line(), "goGO/0123456789 \t\r") == ""
}

// skipCopyData passes the rows that follow COPY … FROM STDIN, up to the line `\.`.
func (s *scanner) skipCopyData() {
	for s.offset < len(s.text) {
		line := s.takeLine()
		s.take(len("\n"))
		if strings.TrimSpace(line) == `\.` {
			return
		}
	}
}

// obey carries out a client's command, and returns what is left of the statement so far.
func (r *reader) obey(s *scanner, o order, argument string, pending phrase) phrase {
	switch o {
	case send:
		r.run(pending)
		return nil
	case sendAndRunResult:
		r.runRowsOf(pending)
		return nil
	case forget:
		return nil
	case include:
		r.include(argument)
	case connect:
		database, _, _ := strings.Cut(argument, " ")
		r.use(database)
	case copyIn:
		if strings.Contains(strings.ToLower(argument), "from stdin") {
			s.skipCopyData()
		}
	case setDelimiter:
		if argument != "" {
			s.delimiter = argument
		}
	case quit:
		s.offset = len(s.text)
	case carryOn:
	}
	return pending
}

func (r *reader) include(file string) {
	const mostFiles = 32
	r.included++
	text := ""
	if r.open != nil && r.included <= mostFiles {
		text = r.open(file)
	}
	if text == "" {
		text = sdk.Unknown
	}
	r.read(text)
}
