package harness

import (
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

// amp is the agent Amp. Its payloads come from shims/amp.js. That follows the types which
// `amp plugins show-docs` prints, and the tools follow the code of its command line.
//
// It has no event that is only for what a person types, so no prompt lifts a policy.
func amp() *Dialect {
	return &Dialect{
		Name:    "amp",
		Title:   "Amp",
		Redacts: true,
		Events: []Event{
			{Name: "tool.call", Is: sdk.Before},
			{Name: "tool.result", Is: sdk.After},
			{Name: "agent.start", Is: sdk.Start},
			{Name: "agent.end", Is: sdk.Stop},
		},
		fields: claudeFields(),
		tools: []tool{
			shellTool("shell_command", "command"),
			shellTool("Bash", "cmd"),
			{names: "create_file edit_file", kind: sdk.KindWrite, read: readWrite},
			{names: "apply_patch", kind: sdk.KindWrite, read: readPatch},
			{names: "Read", kind: sdk.KindRead, read: readRead},
			{names: "Grep", kind: sdk.KindSearch, read: readSearch},
			{names: "glob finder", kind: sdk.KindSearch},
			{names: "read_web_page web_search", kind: sdk.KindFetch, read: readFetch},
		},
		refine: refineAmp,
		reply:  replyShim,
		Setup:  ampSetup(),
	}
}

func refineAmp(x *Exchange) {
	c := x.Call
	if c.Event != sdk.After {
		return
	}
	result := asObject(x.response)
	c.Succeeded = x.payload.text("status") == "done"
	c.Redacts = c.Succeeded // only then is there an output to replace
	if c.Tool.Name == "shell_command_status" {
		c.ShowsJobs = x.args.ids("pid")
	}
	if c.Tool.Kind != sdk.KindShell {
		return
	}
	if result.number("exitCode") != 0 {
		c.Succeeded = false
	}
	if result.flag("running") {
		noteBackground(c, strings.Join(result.ids("pid"), ""))
	}
}

// ampSetup is how hookhost is installed into Amp.
func ampSetup() Setup {
	return Setup{
		Program:       "amp",
		Folder:        inVariable("XDG_CONFIG_HOME", "amp", ".config/amp"),
		ProjectFolder: ".amp",
		ProjectFiles:  Files{Hooks: ".amp/plugins/hookhost.js"},
		UserFiles:     Files{Hooks: "plugins/hookhost.js"},
		Shim:          shim("amp.js"),
	}
}
