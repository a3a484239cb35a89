// Package sql reads what a script would destroy, without a database.
//
// It is no parser. It cuts a script into statements as the client would, and knows
// the shapes of the few that lose data. What it doesn't understand destroys nothing.
package sql

import "strings"

// A Loss is one thing that a script destroys.
type Loss struct {
	// Action is such as "drops the table", and Name is what follows that, as written.
	Action string
	Name   string
	// Database is set if the script names the one that is dropped or acted in.
	Database string
	// Schema is likewise, and Table is a table's own name.
	Schema string
	Table  string
	// MayBeAbsent says that the script works on an empty database too, as DROP TABLE IF EXISTS does.
	MayBeAbsent bool
}

// String returns such as "drops the table `orders`".
func (l Loss) String() string { return l.Action + " `" + l.Name + "`" }

// Losses returns what the scripts would destroy if one connection ran them in order.
// open returns the text of a file that one includes, or "". It may be nil.
func (d Dialect) Losses(scripts []string, open func(file string) string) []Loss {
	r := newReader(d)
	r.open = open
	return r.readAll(scripts)
}

// LossesOfRows returns what would be destroyed if the rows that the scripts select were run as SQL.
func (d Dialect) LossesOfRows(scripts []string) []Loss {
	r := newReader(d)
	r.runsRows = true
	return r.readAll(scripts)
}

func newReader(d Dialect) *reader {
	return &reader{dialect: d, session: newSession(d), mayBeAbsent: map[string]bool{}}
}

func (r *reader) readAll(scripts []string) []Loss {
	for _, script := range scripts {
		r.read(script)
	}
	return r.session.close()
}

// A reader follows the scripts of one connection.
type reader struct {
	dialect  Dialect
	open     func(file string) string
	session  *session
	database string
	// included counts the files that were asked for, and depth the scripts within scripts.
	included int
	depth    int
	// runsRows says that what the outermost script selects is run, and not the script itself.
	runsRows bool
	// inBlock says that BEGIN and END are those of a procedural block.
	inBlock bool
	// mayBeAbsent has the keys of the tables that the script doesn't count on finding.
	mayBeAbsent map[string]bool
}

// deepest limits how far scripts, statements and conditions are followed into one another.
const deepest = 24

func (r *reader) read(script string) {
	if r.depth >= deepest {
		return
	}
	r.depth++
	defer func() { r.depth-- }()

	s := &scanner{dialect: r.dialect, text: strings.TrimPrefix(script, "\uFEFF"), delimiter: ";"}
	var pending statement
	for s.skipBlank() {
		if s.sees(s.delimiter) && (s.delimiter != ";" || pending.mayEnd(r.dialect)) {
			s.take(len(s.delimiter))
			r.run(pending.tokens)
			if pending.tokens.begins("COPY") && pending.tokens.past("FROM").begins("STDIN") {
				s.skipCopyData()
			}
			pending = statement{tokens: pending.tokens[:0]}
			continue
		}
		o, argument, isCommand := s.clientCommand(len(pending.tokens) > 0)
		if !isCommand {
			pending.add(s.token())
		} else if r.obey(s, o, argument, pending.tokens) == nil {
			pending = statement{}
		}
	}
	r.run(pending.tokens)
}

// A statement is the tokens that a client has gathered and not yet sent.
type statement struct {
	tokens phrase
	// isRoutine says that it defines something whose body doesn't run now.
	isRoutine bool
	// open counts a routine's brackets and blocks that are not yet closed.
	open int
}

func (s *statement) add(t token) {
	previous := s.tokens.at(len(s.tokens) - 1)
	s.tokens = append(s.tokens, t)
	switch {
	case !s.isRoutine:
		s.isRoutine = s.tokens[0].key != "INSERT" && t.is(routines) && definesRoutine(s.tokens)
	case previous.key == ".":
	case previous.key == "END" && t.is("IF LOOP WHILE REPEAT FOR"):
		s.open++ // that END closed nothing which was counted
	case t.is("( BEGIN"), t.key == "CASE" && previous.key != "END":
		s.open++
	case t.is(") END"):
		s.open--
	}
}

const routines = "FUNCTION PROCEDURE PROC TRIGGER EVENT PACKAGE RULE TASK MACRO"

// definesRoutine reports whether the last token is the kind of thing that is created.
func definesRoutine(p phrase) bool {
	const longestHeading = 12 // CREATE OR REPLACE DEFINER = a @ b PROCEDURE
	return p.begins("CREATE ALTER") && len(p) <= longestHeading && !p.has("TABLE VIEW INDEX DATABASE SCHEMA TYPE ON")
}

// mayEnd reports whether a semicolon would end the statement, and not a part of its body.
func (s *statement) mayEnd(d Dialect) bool {
	if s.isRoutine && d.has(sqlcmdCommands|sqlplusCommands) {
		return false
	}
	return s.open <= 0
}

// run follows what a client sends at once.
func (r *reader) run(p phrase) {
	if p.at(len(p)-1).key == unclosedKey {
		return
	}
	if at := p.find(routines); at < len(p) && definesRoutine(p[:at+1]) {
		return
	}
	if r.runsRows && r.depth == 1 {
		r.runRowsOf(p)
		return
	}
	// With another delimiter, MySQL is sent several statements together.
	for _, part := range p.split(";") {
		if !r.dialect.has(sqlcmdCommands) {
			r.statement(part)
			continue
		}
		for _, each := range splitUnmarked(part) {
			r.statement(each)
		}
	}
}

// splitUnmarked parts the statements of Transact-SQL, which need nothing between them.
func splitUnmarked(p phrase) []phrase {
	const starters = "DROP TRUNCATE DELETE UPDATE INSERT SELECT MERGE CREATE ALTER BEGIN COMMIT ROLLBACK SAVE " +
		"USE EXEC EXECUTE PRINT DECLARE IF ELSE WHILE END GRANT DENY REVOKE"
	var parts []phrase
	start := 0
	previous := 0
	for i := range p.outermost {
		endsCase := p[previous].key == "CASE"
		previous = i
		if i == start || endsCase || !p[i].is(starters) {
			continue
		}
		isClause := p[i-1].is("ON THEN FOR OF GRANT DENY REVOKE , .") ||
			(p[i].key == "IF" && p[i-1].is("TABLE DATABASE SCHEMA COLUMN"))
		altersTable := p[start].key == "ALTER" && p[i].is("DROP ALTER") && !p.at(i+1).is("TABLE DATABASE SCHEMA")
		if !isClause && !altersTable {
			parts = append(parts, p[start:i])
			start = i
		}
	}
	return append(parts, p[start:])
}
