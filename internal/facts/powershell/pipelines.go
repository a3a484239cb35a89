package powershell

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/facts/powershell/pwsh"
	"github.com/hookhost/hookhost/internal/text"
)

// maxItems is how many values of a pipe are followed one by one.
const maxItems = 64

// overItems runs a stage such as `ForEach-Object { … }` or `Where-Object Name -eq 'x'`
// over known values, and reports whether it could.
func (ps *interpreter) overItems(stage pwsh.Stage, items []string) (output []string, isRun bool) {
	if len(items) == 0 || len(stage.Words) < 2 {
		return nil, false
	}
	name := strings.ToLower(stage.Words[0].Bare())
	block := stage.Words[1].Parts[0].Block
	pattern := wantedName(stage.Words[1:])
	switch {
	case text.Listed("where-object where ?", name) && pattern != "":
		ps.process(stage, []string{"Where-Object", "Name", "-like", pattern}).List()
		return []string{path.Dir(items[0]) + "/" + mark.Unknown}, true
	case !text.Listed("foreach-object foreach %", name) || block == nil || len(stage.Words) > 2:
		return nil, false
	case len(items) > maxItems || !mark.Known(strings.Join(items, "")) || slices.ContainsFunc(block, isCompound):
		return nil, false
	}
	outer := ps.variable("_")
	defer ps.assign("_", outer)
	for _, item := range items {
		ps.assign("_", []string{item})
		output = append(output, ps.statements(block)...)
	}
	// It is listed after its block, as any command is after its arguments.
	ps.process(stage, []string{"ForEach-Object"}).List()
	return output, true
}

// isCompound is true of an if, which would be taken for every item though it picks among them.
func isCompound(statement pwsh.Pipeline) bool { return statement.Stages[0].Form == pwsh.Keyword }

// wantedName returns the pattern of `Name -eq 'obj'` or `{ $_.Name -like '*.log' }`, which
// do what -Filter does. For any other condition it returns "".
func wantedName(words []pwsh.Word) string {
	if block := words[0].Parts[0].Block; len(block) == 1 && len(block[0].Stages) == 1 {
		words = block[0].Stages[0].Words
	}
	const comparison = 3
	if len(words) != comparison || !text.Listed("-eq -like", strings.ToLower(words[1].Bare())) {
		return ""
	}
	pattern, isLiteral := literalOf(words[2])
	if !isLiteral || strings.Trim(pattern, "*.") == "" {
		return ""
	}
	switch strings.ToLower(words[0].Bare()) + strings.TrimPrefix(words[0].Parts[0].Member, ".") {
	case "name":
		return pattern
	case "extension":
		return "*" + pattern
	}
	return ""
}
