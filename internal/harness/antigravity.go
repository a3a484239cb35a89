package harness

import (
	"strings"

	"github.com/hookhost/hookhost/internal/facts"
	"github.com/hookhost/hookhost/sdk"
)

// Antigravity is Google's Antigravity.
func (dialects) Antigravity() *Dialect {
	return &Dialect{
		Name: "antigravity", Title: "Antigravity", Asks: true,
		Events: []Event{{Name: "PreToolUse", Is: sdk.Before}, {Name: "PostToolUse", Is: sdk.After}, {Name: "PreInvocation", Is: facts.Idle}},
		keys: keys{
			session: "conversationId", cwd: "workspacePaths.0", transcript: "transcriptPath",
			id: "toolCall.id", tool: "toolCall.name", args: "toolCall.args", response: "error",
		},
		tools: []tool{
			{"run_command", sdk.KindShell, runs("CommandLine")},
			{"send_command_input", sdk.KindShell, runs("Input")},
			{"write_to_file replace_file_content multi_replace_file_content", sdk.KindWrite, readWrite},
			{"view_file view_file_outline", sdk.KindRead, readRead},
			{"grep_search", sdk.KindSearch, readSearch},
			{"find_by_name list_dir codebase_search", sdk.KindSearch, nil},
			{"read_url_content search_web", sdk.KindFetch, readFetch},
			{"invoke_subagent send_message", sdk.KindAgent, readAgent},
			{"call_mcp_tool", sdk.KindMCP, func(c *facts.Call, args object) { c.Tool.Bare = args.text("ToolName") }},
		},
		mcp: afterServer,
		refine: func(x *Exchange) {
			c := x.Call
			c.Mute, c.PowerShell = c.Event != facts.Idle, onWindows(c.Cwd)
			c.Succeeded = c.Succeeded && c.Content.Output == ""
		},
		reply: func(x *Exchange, a answer) any {
			switch {
			case a.deny:
				return object{"decision": "deny", "reason": a.text}
			case a.ask:
				return object{"decision": "force_ask", "reason": a.text}
			case x.event.Is == sdk.Before: // even {} would deny
				return nil
			case a.text != "" && x.event.Is == facts.Idle:
				return object{"injectSteps": []object{{"ephemeralMessage": a.text}}}
			}
			return object{}
		},
		Setup: Setup{
			Program: "agy", Folder: inHome(".gemini/config"), ProjectFile: ".agents/hooks.json", UserFile: "hooks.json",
			Section: "hookhost", Unnamed: true, BlocksOnFailure: true, Off: Pair{"hookhost.enabled", false},
			Entry: func(line string, event Event) Pairs {
				if event.OfTool() {
					return groupEntry("*", timeout)(line, event)
				}
				return Pairs{{"type", "command"}, {"command", line}, {"timeout", timeout}}
			},
		},
	}
}

// afterServer reads mcp_SERVER_TOOL.
func afterServer(name string) (string, bool) {
	rest, ok := strings.CutPrefix(name, "mcp_")
	return rest[strings.IndexByte(rest, '_')+1:], ok
}
