package sql

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

// statement follows one statement.
func (r *reader) statement(p phrase) {
	p = r.withoutControlFlow(p)
	if len(p) == 0 || r.depth >= deepest || (r.dialect.has(mayBeProse) && isProse(p)) {
		return
	}
	r.depth++
	defer func() { r.depth-- }()

	rest := p[1:]
	switch p[0].key {
	case "BEGIN", "START", "SAVEPOINT", "SAVE", "RELEASE", "COMMIT", "END", "ROLLBACK", "ABORT", "CANCEL":
		r.control(p)
	case "DELETE":
		r.delete(rest)
	case "UPDATE":
		r.update(rest)
	case "INSERT":
		r.insert(rest)
	case "DROP", "REMOVE":
		if p[0].key == "DROP" || r.dialect.has(recordIDs) {
			r.drop(rest)
		}
	case "TRUNCATE":
		r.truncate(rest)
	case "ALTER":
		r.alter(rest)
	case "CREATE":
		r.create(rest)
	case "SELECT":
		r.selectInto(rest)
	case "WITH":
		r.with(rest)
	case "COPY":
		if rest.begins("(") {
			r.statement(rest.inside())
		}
	case "EXPLAIN", "ANALYZE":
		r.explain(p)
	case "DO":
		r.block(rest.after("LANGUAGE", "PLPGSQL").at(0))
	case "PREPARE":
		r.prepare(rest)
	case "EXECUTE", "EXEC":
		r.execute(rest)
	case "USE":
		database, _ := rest.after("DATABASE DB CATALOG").name()
		if !rest.begins("ROLE WAREHOUSE SCHEMA NS NAMESPACE") {
			r.use(database.part(0))
		}
	case "SET":
		if rest.begins("AUTOCOMMIT", "=") && wordToken(rest.at(2).text).is("0 OFF FALSE") {
			r.session.begin()
		}
	case "SOURCE":
		r.include(rest.at(0).text)
	}
}

func (r *reader) use(database string) {
	if database != "" && database != "-" {
		r.database = database
	}
}

func (r *reader) control(p phrase) {
	endsTransaction := r.dialect.has(undoesSchema) && !r.dialect.has(sqlcmdCommands) && !r.inBlock
	if p.begins("END") && (!endsTransaction || p.at(1).is("IF LOOP WHILE FOR CASE")) {
		return
	}
	r.session.control(p)
}

// withoutControlFlow takes off such as `IF … THEN`, since what follows may well run.
func (r *reader) withoutControlFlow(p phrase) phrase {
	for {
		switch {
		case p.at(0).kind == unknown:
			r.session.mayHaveCommitted = len(r.session.savepoints) > 0
			p = p[1:]
		case p.begins("IF ELSIF ELSEIF WHEN EXCEPTION CASE"):
			p = p[1:].past("THEN")
		case p.begins("FOR FOREACH WHILE"):
			p = p.past("LOOP DO")
		case p.begins("ELSE LOOP"), r.beginsBlock(p):
			p = p[1:]
		default:
			return p
		}
	}
}

func (r *reader) beginsBlock(p phrase) bool {
	const modes = "TRANSACTION TRAN WORK DEFERRED IMMEDIATE EXCLUSIVE ISOLATION READ NOT DEFERRABLE DISTRIBUTED NAME"
	if !p.begins("BEGIN") || p.at(1).is(modes) {
		return false
	}
	return len(p) > 1 || r.inBlock || r.dialect.has(sqlcmdCommands)
}

// block follows the body of DO.
func (r *reader) block(body token) {
	if body.kind != literal {
		return
	}
	outer := r.inBlock
	r.inBlock = true
	r.read(body.text)
	r.inBlock = outer
}

// with follows the statements that a WITH names, and then its own.
func (r *reader) with(p phrase) {
	for i := range p.outermost {
		switch {
		case p[i].key == "(" && p.at(i-1).is("AS MATERIALIZED"):
			r.statement(p[i:].inside())
		case p[i].is("SELECT INSERT UPDATE DELETE MERGE") && p.at(i-1).key == ")":
			r.statement(p[i:])
			return
		}
	}
}

// explain follows the statement only if it is run to be measured.
func (r *reader) explain(p phrase) {
	const analyze = "ANALYZE ANALYSE"
	p = p.after("EXPLAIN")
	if !p.begins("(") {
		if p.begins(analyze) {
			r.statement(p[1:].after("VERBOSE"))
		}
		return
	}
	turnsItOn := func(option phrase) bool {
		value := wordToken(option.at(1).text)
		return option.begins(analyze) && !value.is("FALSE OFF 0")
	}
	if slices.ContainsFunc(p.inside().split(","), turnsItOn) {
		r.statement(p.past(")"))
	}
}

func (r *reader) prepare(p phrase) {
	body := slices.Clone(p.past("AS"))
	if p.at(1).is("FROM") { // MySQL prepares a string
		body = slices.Concat(phrase{wordToken("EXECUTE")}, p[2:])
	}
	r.session.prepared[strings.ToLower(p.at(0).text)] = body
}

func (r *reader) execute(p phrase) {
	key := strings.ToLower(p.at(0).text)
	if body, isPrepared := r.session.prepared[key]; isPrepared && p.at(0).isName() {
		delete(r.session.prepared, key) // so that it can't run itself
		r.statement(body)
		r.session.prepared[key] = body
		return
	}
	procedure, arguments := p.name()
	switch strings.ToLower(procedure.part(0)) {
	case "sp_executesql":
		r.runComputed(arguments.before(","))
	case "sp_msforeachtable":
		// It runs its text once for each table, with the name in place of a question mark.
		command := arguments.after("@COMMAND1", "=").at(0).text
		r.read(strings.ReplaceAll(command, "?", sdk.Unknown))
	default:
		r.runComputed(p.after("IMMEDIATE").before("USING INTO"))
	}
}

// runRowsOf follows the statements that a SELECT would give as its rows.
func (r *reader) runRowsOf(query phrase) {
	if rest, isSelect := query.cut("SELECT"); isSelect {
		r.runComputed(rest.after("DISTINCT").before("AS FROM WHERE"))
	}
}

// runComputed follows the statement that an expression spells out, such as
// 'DROP TABLE ' || name, concat('DROP TABLE ', name), or format('TRUNCATE %I', name).
func (r *reader) runComputed(expression phrase) {
	if expression.isBracketed() {
		expression = expression.inside()
	}
	parts := expression.split("|| +")
	if arguments, isCall := expression.cut("CONCAT"); isCall && arguments.isBracketed() {
		parts = arguments.inside().split(",")
	}
	var text strings.Builder
	for _, part := range parts {
		switch {
		case len(part) == 1 && part[0].kind == literal:
			text.WriteString(part[0].text)
		case part.begins("FORMAT", "(") && part.at(2).kind == literal:
			blanks := strings.NewReplacer("%I", sdk.Unknown, "%s", sdk.Unknown, "%L", sdk.Unknown)
			text.WriteString(blanks.Replace(part[2].text))
		default:
			text.WriteString(sdk.Unknown)
		}
	}
	r.block(token{kind: literal, text: text.String()})
}
