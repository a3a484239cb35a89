package harness

import (
	"strings"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/internal/text/fault"
	"github.com/hookhost/hookhost/sdk"
)

// grok is xAI's Grok Build. It is never asked: a client that approves everything would do so
// unseen, and older versions take an ask for a hook's failure, which lets the call run.
func grok() *Dialect {
	return &Dialect{
		Name:             "grok",
		Title:            "Grok",
		ProvenWith:       "1.0.41",
		Redacts:          true,
		ReportsSubagents: true,
		// Its payloads spell these as "pre_tool_use". It ignores a reply to the start.
		Events: []Event{
			{Name: "PreToolUse", Is: sdk.Before},
			{Name: "PostToolUse", Is: sdk.After},
			{Name: "PostToolUseFailure", Is: sdk.After, Failed: true},
			{Name: "UserPromptSubmit", Is: call.Prompted},
			{Name: "Stop", Is: sdk.Stop},
		},
		fields: payloadFields{
			event:    paths{"hookEventName"},
			session:  paths{"sessionId"},
			cwd:      paths{"cwd", "workspaceRoot"},
			useID:    paths{"toolUseId"},
			tool:     paths{"toolName"},
			args:     paths{"toolInput"},
			response: paths{"toolResult.output_for_prompt", "toolResult", "error"},
			prompt:   paths{"prompt"},
		},
		// It has a set of tools for each family of models.
		tools: []tool{
			shellTool("run_terminal_command run_terminal_cmd bash", "command"),
			shellTool("monitor", "command"),
			{names: "search_replace write edit hashline_edit", kind: sdk.KindWrite, read: readWrite},
			{names: "apply_patch", kind: sdk.KindWrite, read: readPatch},
			{names: "read_file read hashline_read", kind: sdk.KindRead, read: readRead},
			{names: "grep grep_files hashline_grep", kind: sdk.KindSearch, read: readSearch},
			{names: "list_dir glob lsp", kind: sdk.KindSearch},
			{names: "web_fetch web_search", kind: sdk.KindFetch, read: readFetch},
			{names: "spawn_subagent task", kind: sdk.KindAgent, read: readAgent},
		},
		mcpTool: mcpDoublyUnderscored,
		refine:  refineGrok,
		reply:   replyGrok,
		borrows: &borrowing{lender: claudeName, otherLenders: []string{cursorName}, sent: sentByGrok},
		Setup:   grokSetup(),
	}
}

// sentByGrok goes by a key of its own, or by the lower case in which only it names an event there.
func sentByGrok(payload object) bool {
	event := payload.text("hookEventName")
	return event != "" && (payload.has("workspaceRoot") || event == strings.ToLower(event))
}

func refineGrok(x *Exchange) {
	c := x.Call
	c.Mute = c.Event != sdk.After
	c.PowerShell = onWindows(c.Cwd)
	c.Message = typedIntoGrok(c.Message)
	if c.Tool.Kind == sdk.KindMCP && x.args.has("tool_name") && x.args.has("tool_input") {
		x.readTool(c.Tool.Name, x.args["tool_input"]) // it came through the dispatcher, use_tool
	}
	acts := c.Tool.Kind == sdk.KindShell || c.Tool.Kind == sdk.KindWrite
	if acts && c.Event == sdk.Before && x.payload.flag("toolInputTruncated") {
		x.Refusal = fault.PastLimit("128 KiB in a tool's arguments, which is all that Grok shows a hook")
	}

	inSubagent := x.payload.has("subagentType")
	switch c.Event {
	case call.Prompted:
		if inSubagent {
			c.Message = "" // an agent wrote it, and only what a person types may lift a policy
		}
	case sdk.Stop:
		c.IsRepeat = x.payload.flag("stopHookActive")
		if x.payload.text("reason") != "end_turn" { // it also comes when the session ends
			c.Event = call.Idle
		}
	case sdk.Start, sdk.SubagentDone: // through another's entries
		c.Event = call.Idle
	case sdk.After:
		readGrokResult(x)
	}
}

// typedIntoGrok returns the user's own words, which Grok puts in tags before any attachment.
func typedIntoGrok(prompt string) string {
	rest, isTagged := strings.CutPrefix(prompt, "<user_query>")
	if !isTagged {
		return prompt
	}
	typed, _, _ := strings.Cut(rest, "</user_query>")
	return strings.TrimSpace(typed)
}

func replyGrok(x *Exchange, a answer) any {
	switch {
	case a.holds():
		return object{"decision": "deny", "reason": a.text}
	case a.sendsBack:
		return object{"decision": "block", "reason": a.text}
	case x.event.Is != sdk.After || a.forModel() == "":
		return nil
	}
	specific := object{"hookEventName": x.event.Name, "additionalContext": a.forModel()}
	if a.output != nil {
		specific["updatedToolOutput"] = maskedGrokResult(x, a.output)
	}
	return object{"hookSpecificOutput": specific}
}
