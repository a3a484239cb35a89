package main

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// OpenCode's config holds no hook. It is part of the set-up only because its list of plugins
// can turn one off, as in "plugins": ["-hookhost"]. Most edits are to a model or an MCP server.

var openCodeConfigs = glob.Anywhere("opencode.{json,jsonc}")

// sparesOpenCodesPlugins reports whether a write is to OpenCode's config, and surely leaves
// the hook on. Only a tool's edit can be: a shell may write a word in several pieces.
func sparesOpenCodesPlugins(call *sdk.Call, w sdk.Write) bool {
	isConfig := w.InForce == w.Path && openCodeConfigs.Match(path.Base(w.Path))
	isEdit := w.Op == sdk.OpWrite && w.Command == sdk.ByTool
	linesAreShown := w.LinesKnown && call.Content != nil // which takes the grant of content
	if !isConfig || !isEdit || !linesAreShown {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(w.Added, w.Removed), mayTouchPlugins)
}

// mayTouchPlugins is true of a line of JSON that may change which plugins are on. It can't
// see where in the file the line is, so it goes by what the line has.
func mayTouchPlugins(line string) bool {
	line = strings.ToLower(strings.Join(strings.Fields(line), ""))
	namesThem := words.ContainsAny(line, "plugin", "hookhost")
	// In that list "-*" turns all off, and "*" on again. As a key, "*" is about permissions.
	namesAll := words.ContainsAny(strings.ReplaceAll(line, `"*":`, ""), `"-*"`, `"*"`)
	// An escape can spell any word, and a comment's mark brings other lines in or out.
	hidesText := words.ContainsAny(line, `\u`, "/*", "*/")
	// So can a substitution, unless it is all in one setting's value.
	substitutes := words.ContainsAny(line, "{env:", "{file:") && !isOneSetting(line)
	return namesThem || namesAll || hidesText || substitutes
}

// isOneSetting is true of `"apiKey":"{env:KEY}",`.
func isOneSetting(line string) bool {
	parts := strings.Split(strings.TrimSuffix(line, ","), `"`)
	if len(parts) != 5 {
		return false
	}
	before, key, between, after := parts[0], parts[1], parts[2], parts[4]
	return before == "" && between == ":" && after == "" && !strings.Contains(key, "{")
}
