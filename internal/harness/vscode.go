package harness

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
)

const vsCodeName = "vscode"

// vsCode is GitHub Copilot's agent in Visual Studio Code. It follows the editor's
// documents and source.
func vsCode() *Dialect {
	fields := claudeFields()
	fields.event = paths{"hook_event_name", "hookEventName"}
	fields.session = paths{"session_id", "sessionId"}
	fields.transcript = nil

	return &Dialect{
		Name:             vsCodeName,
		Title:            "VS Code Copilot",
		Asks:             true,
		ReportsSubagents: true,
		BriefsAgain:      true,
		Events: []Event{
			{Name: "PreToolUse", Is: sdk.Before},
			{Name: "PostToolUse", Is: sdk.After},
			{Name: "UserPromptSubmit", Is: call.Prompted},
			{Name: "SessionStart", Is: sdk.Start},
			{Name: "PreCompact", Is: sdk.Start, Compacts: true},
			{Name: "Stop", Is: sdk.Stop},
		},
		fields: fields,
		tools: []tool{
			shellTool("run_in_terminal send_to_terminal", "command"),
			{names: "create_and_run_task", kind: sdk.KindShell, read: readVSCodeTask},
			{
				names: "create_file replace_string_in_file insert_edit_into_file edit_notebook_file",
				kind:  sdk.KindWrite,
				read:  readWrite,
			},
			{names: "multi_replace_string_in_file", kind: sdk.KindWrite, read: readVSCodeReplacements},
			{names: "apply_patch", kind: sdk.KindWrite, read: readPatch},
			{
				names: "read_file view_image read_notebook_cell_output copilot_getNotebookSummary",
				kind:  sdk.KindRead,
				read:  readRead,
			},
			{names: "grep_search", kind: sdk.KindSearch, read: readVSCodeSearch},
			{
				names: "file_search semantic_search list_dir test_search search_workspace_symbols read_project_structure",
				kind:  sdk.KindSearch,
			},
			{names: "fetch_webpage github_repo github_text_search", kind: sdk.KindFetch, read: readFetch},
			{names: "open_browser_page navigate_page", kind: sdk.KindFetch, read: readURLs},
			{
				names: "runSubagent search_subagent explore_subagent execution_subagent",
				kind:  sdk.KindAgent,
				read:  readVSCodeAgent,
			},
			{names: "memory", kind: sdk.KindOther}, // its "command" is no shell's
		},
		mcpTool:        mcpUnderscored,
		refine:         refineVSCode,
		reply:          replyVSCode,
		userMessageKey: "systemMessage",
		borrows:        &borrowing{lender: claudeName, otherLenders: []string{copilotName}, sent: sentByVSCode},
		Setup:          vsCodeSetup(),
	}
}

// sentByVSCode knows a tool's event by an id beside a timestamp, and any other by the
// transcript, which is in the storage of the editor's extension. Its documents also
// give the event's name under a key of its own.
func sentByVSCode(payload object) bool {
	if !payload.has("timestamp") || payload.has("permission_mode", "cursor_version") || sentByGrok(payload) {
		return false
	}
	isExtensions := strings.Contains(strings.ToLower(payload.text("transcript_path")), "github.copilot-chat")
	return isExtensions || payload.has("tool_use_id", "hookEventName")
}

// readVSCodeTask reads the tool that adds a task to tasks.json, and runs it.
func readVSCodeTask(c *call.Call, args object) {
	c.Dir = args.text("workspaceFolder")
	c.Command = args.text("task.command")
	words, _ := args.at("task.args").([]any)
	for _, item := range words {
		word, _ := item.(string)
		c.Command += " " + text.ShellQuote(word)
	}
}

// readVSCodeReplacements reads a list in which each replacement names its own file.
func readVSCodeReplacements(c *call.Call, args object) {
	placeOf := map[string]int{}
	for _, part := range args.objects("replacements") {
		file := part.text("filePath")
		if file == "" {
			continue
		}
		if _, seen := placeOf[file]; !seen {
			placeOf[file] = len(c.Edits)
			c.Edits = append(c.Edits, call.Edit{Path: file})
		}
		edit := &c.Edits[placeOf[file]]
		edit.Replacements = append(edit.Replacements, readReplacements(part)...)
	}
}

// readVSCodeSearch reads a search, whose filter is a glob or the whole path of a file.
func readVSCodeSearch(c *call.Call, args object) {
	filter := args.text("includePattern")
	if strings.Contains(filter, "*") {
		readSearch(c, object{"glob": filter})
	} else {
		readSearch(c, object{"path": filter})
	}
}

// readVSCodeAgent reads a tool that starts a subagent. The subagent's prompt then comes to
// the hook as if the user had typed it, so it must be judged here.
func readVSCodeAgent(c *call.Call, args object) {
	c.Content.Agent = args.text("agentName")
	c.Content.Prompt = cmp.Or(args.text("prompt"), args.text("query"))
}

func refineVSCode(x *Exchange) {
	c := x.Call
	c.PowerShell = onWindows(c.Cwd)
	if c.Event == sdk.SubagentDone { // through Claude Code's entry, and without the result
		c.Event = call.Idle
		c.Mute = true
	}
	if c.Event != sdk.After {
		return
	}
	noteExitStatus(c, c.Content.Output, "exited with code ")
	noteSubagentResult(c, c.Content.Output)
	onlyStarts := slices.Contains([]string{"send_to_terminal", "create_and_run_task"}, c.Tool.Name)
	inBackground := x.args.flag("isBackground") || x.args.text("mode") == "async"
	if c.Tool.Kind == sdk.KindShell && (onlyStarts || inBackground) {
		noteBackground(c, "")
	}
}

// replyVSCode is Claude Code's reply, but for where it says to go on working.
func replyVSCode(x *Exchange, a answer) any {
	if !a.sendsBack {
		return replyClaude(x, a)
	}
	return object{"hookSpecificOutput": object{"hookEventName": x.event.Name, "decision": "block", "reason": a.text}}
}
