package harness

import (
	"strings"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/sdk"
)

// windsurf is the agent Cascade, in the editor Windsurf. It follows the editor's documents.
func windsurf() *Dialect {
	return &Dialect{
		Name:      "windsurf",
		Title:     "Windsurf",
		BlindSpot: "the entries are for its agent Cascade, so don't count on them in Devin Local",
		// Each kind of tool has its own events.
		Events: []Event{
			{Name: "pre_run_command", Is: sdk.Before},
			{Name: "pre_write_code", Is: sdk.Before},
			{Name: "pre_read_code", Is: sdk.Before},
			{Name: "pre_mcp_tool_use", Is: sdk.Before},
			{Name: "post_run_command", Is: sdk.After},
			{Name: "post_write_code", Is: sdk.After},
			{Name: "post_read_code", Is: sdk.After},
			{Name: "post_mcp_tool_use", Is: sdk.After},
			{Name: "pre_user_prompt", Is: call.Prompted},
		},
		fields: payloadFields{
			event:    paths{"agent_action_name"},
			session:  paths{"trajectory_id"},
			tool:     paths{"agent_action_name"},
			args:     paths{"tool_info"},
			response: paths{"tool_info.mcp_result"},
			prompt:   paths{"tool_info.user_prompt"},
			// Only a Sample has these two. Windsurf runs a hook in the workspace's root.
			cwd:   paths{"cwd"},
			useID: paths{"tool_use_id"},
		},
		tools: []tool{
			shellTool("pre_run_command post_run_command", "command_line"),
			{names: "pre_write_code post_write_code", kind: sdk.KindWrite, read: readWrite},
			{names: "pre_read_code post_read_code", kind: sdk.KindRead, read: readRead},
		},
		refine: refineWindsurf,
		reply:  replyWindsurf,
		Setup:  windsurfSetup(),
	}
}

func refineWindsurf(x *Exchange) {
	c := x.Call
	c.Mute = c.Event != sdk.After
	c.PowerShell = onWindows(c.Cwd)
	if name := x.args.text("mcp_tool_name"); name != "" {
		x.readTool("mcp__"+x.args.text("mcp_server_name")+"__"+name, x.args["mcp_tool_arguments"])
		return
	}
	// A tool has one name, before it runs and after.
	_, c.Tool.Name, _ = strings.Cut(c.Tool.Name, "_")
	c.Tool.Bare = c.Tool.Name
}

// replyWindsurf objects, which is all that the model hears of. After a tool that stops nothing.
func replyWindsurf(x *Exchange, a answer) any {
	switch {
	case a.holds():
		return objection(a.text)
	case x.event.Is == sdk.After && a.forModel() != "":
		return objection(a.forModel())
	}
	return nil
}
