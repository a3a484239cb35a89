package powershell

import (
	"maps"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/powershell/pwsh"
	"github.com/hookhost/hookhost/internal/text"
)

// A script block in a hash table is data until something calls it, as
// `& $tasks.ship` does. It then runs under the name of entryPrefix and its key.
const entryPrefix = "."

// calledKeys are those whose block is run by the cmdlet that gets the table, as a
// calculated property or as a splatted parameter.
const calledKeys = "e expr expression scriptblock process filterscript"

// keepEntry keeps a statement that is a hash table's entry with a script block,
// and reports whether it is one.
func (ps *interpreter) keepEntry(statement pwsh.Pipeline) bool {
	block := onlyBlock(statement.Stages[0])
	if block == nil || statement.Key == "" || text.Listed(calledKeys, statement.Key) {
		return false
	}
	ps.entries[statement.Key] = block
	return true
}

// callEntries runs the blocks that a stage such as `& $tasks['ship']` names. If
// a variable picks the key, it runs them all.
func (ps *interpreter) callEntries(stage pwsh.Stage) {
	if len(ps.entries) == 0 {
		return
	}
	source := strings.ToLower(stage.Text)
	callsMember := stage.Form == pwsh.Command && stage.Words[0].Parts[0].Opaque
	if !callsMember && !strings.Contains(source, ".invoke(") {
		return
	}
	names := strings.FieldsFunc(source, func(r rune) bool { return strings.ContainsRune(` .[]'"()`, r) })
	isComputed := strings.Contains(source, "[$") || strings.Contains(source, ".$")
	for _, key := range slices.Sorted(maps.Keys(ps.entries)) {
		ps.line.Budget.Step()
		if isComputed || slices.Contains(names, key) {
			ps.blocks[entryPrefix+key] = ps.entries[key]
			ps.callBlock(entryPrefix+key, nil)
		}
	}
}

// keepTable runs a statement that gives a variable a hash table, and reports whether it is one.
func (ps *interpreter) keepTable(statement pwsh.Pipeline) bool {
	stage := statement.Stages[0]
	isPlain := statement.Assigns != "" && !strings.HasPrefix(statement.Assigns, pwsh.UpdatePrefix)
	if !isPlain || len(statement.Stages) > 1 || stage.Form != pwsh.Expression || len(stage.Words) != 1 {
		return false
	}
	entries := stage.Words[0].Parts[0].Group
	if len(entries) == 0 || entries[0].Key == "" {
		return false
	}
	var args []argument
	for _, entry := range entries {
		values := ps.statements([]pwsh.Pipeline{entry})
		args = append(args, argument{values: []string{"-" + entry.Key + ":"}, isParameter: true}, argument{values: values})
	}
	ps.assign(statement.Assigns, unknownFrom(flatten(args)))
	ps.tables[statement.Assigns] = args
	return true
}
