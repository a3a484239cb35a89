package powershell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/powershell/pwsh"
)

// A method is one of .NET's that does what a cmdlet does.
type method struct {
	name   string // how a call of it ends, in lower case
	cmdlet string
	// parameters are the cmdlet's names for its arguments, separated by spaces.
	parameters string
}

var methods = []method{
	{"::writealltext", "set-content", "path value"},
	{"::writealllines", "set-content", "path"},
	{"::writeallbytes", "set-content", "path"},
	{"::appendalltext", "add-content", "path value"},
	{"::readalltext", "get-content", "path"},
	{"::readalllines", "get-content", "path"},
	{"::readallbytes", "get-content", "path"},
	{"process]::start", "start-process", "path argumentlist"},
	{"scriptblock]::create", "invoke-expression", "command"},
	{"::delete", "remove-item", "path recurse"},
	{".downloadstring", "invoke-restmethod", "uri"},
	{".downloadfile", "invoke-webrequest", "uri outfile"},
	{".uploadstring", "invoke-restmethod", "uri body"},
	{".uploaddata", "invoke-restmethod", "uri body"},
	{".uploadfile", "invoke-restmethod", "uri infile"},
}

// method runs the method to which a stage's word at an index gives arguments, if it is a known one.
func (ps *interpreter) method(stage pwsh.Stage, index int, args []string) ([]string, bool) {
	before := stage.Words[index-1]
	called := cmp.Or(before.Parts[0].Member, strings.ToLower(before.Bare()))
	if strings.HasSuffix(called, "::getfolderpath") && len(args) == 1 && strings.EqualFold(args[0], "UserProfile") {
		return ps.variable("home"), true
	}
	i := slices.IndexFunc(methods, func(m method) bool { return strings.HasSuffix(called, m.name) })
	if i < 0 || len(args) == 0 {
		return nil, false
	}
	bound := parameters{}
	for position, name := range strings.Fields(methods[i].parameters) {
		if position < len(args) {
			bound[name] = []string{args[position]}
		}
	}
	row, _ := cmdletNamed(methods[i].cmdlet)
	p := ps.process(stage, slices.Concat([]string{row.name}, args))
	return ps.invoke(p, row, bound, pipe{start: ps.line.Position()}), true
}
