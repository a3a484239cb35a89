package harness

import (
	"strings"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/sdk"
)

// goose is the agent Goose. It runs no hook for a subagent's calls.
func goose() *Dialect {
	return &Dialect{
		Name:       "goose",
		Title:      "Goose",
		ProvenWith: "1.52.0",
		BlindSpot:  "its subagents' calls are not judged, so turn off its extension `summon`",
		Events: []Event{
			{Name: "PreToolUse", Is: sdk.Before},
			{Name: "PostToolUse", Is: sdk.After},
			{Name: "PostToolUseFailure", Is: sdk.After, Failed: true},
			{Name: "UserPromptSubmit", Is: call.Prompted},
			{Name: "Stop", Is: sdk.Stop},
		},
		fields: payloadFields{
			event:    paths{"event"},
			session:  paths{"session_id"},
			cwd:      paths{"working_dir"},
			useID:    paths{"tool_call_id"},
			tool:     paths{"tool_name"},
			args:     paths{"tool_input"},
			response: paths{"tool_output"},
			prompt:   paths{"message"},
		},
		tools: []tool{
			shellTool("shell", "command"),
			{names: "write", kind: sdk.KindWrite, read: readWrite},
			{names: "edit", kind: sdk.KindWrite, read: readGooseEdit},
			{names: "read_image", kind: sdk.KindRead, read: readGooseImage},
			{names: "tree analyze", kind: sdk.KindSearch},
			{names: "delegate", kind: sdk.KindAgent, read: readGooseDelegation},
			{names: "todo__todo_write", kind: sdk.KindOther}, // or it would pass for an MCP server's
		},
		namespace: "developer__",
		mcpTool:   mcpDoublyUnderscored,
		refine:    func(x *Exchange) { x.Call.Mute = true },
		reply:     replyGoose,
		Setup:     gooseSetup(),
	}
}

func readGooseEdit(c *call.Call, args object) {
	readWrite(c, object{"path": args["path"], "old_string": args["before"], "new_string": args["after"]})
}

func readGooseDelegation(c *call.Call, args object) {
	c.Content.Agent = args.text("source")
	c.Content.Prompt = args.text("instructions")
}

// readGooseImage reads a tool that shows an image from a file or from the web.
func readGooseImage(c *call.Call, args object) {
	switch scheme, _, _ := strings.Cut(strings.ToLower(args.text("source")), "://"); scheme {
	case "http", "https":
		c.Tool.Kind = sdk.KindFetch
		c.URLs = args.texts("source")
	default:
		c.Reads = args.texts("source")
	}
}

// replyGoose has the one reply that Goose heeds, for a call and for the end of a turn alike.
func replyGoose(_ *Exchange, a answer) any {
	if a.holds() || a.sendsBack {
		return object{"decision": "block", "reason": a.text}
	}
	return nil
}
