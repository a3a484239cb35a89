package harness

import (
	"strings"

	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/facts"
	"github.com/hookhost/hookhost/sdk"
)

// OpenCode is OpenCode, version 1.
func (dialects) OpenCode() *Dialect {
	return &Dialect{
		Name: "opencode", Title: "OpenCode", Redacts: true, Reviews: true,
		Events: []Event{{Name: "tool.execute.before", Is: sdk.Before}, {Name: "tool.execute.after", Is: sdk.After}, {Name: "chat.message", Is: facts.Prompted}},
		keys:   claudeKeys(),
		tools: []tool{
			{"bash", sdk.KindShell, runs("command")},
			{"write edit multiedit", sdk.KindWrite, readWrite},
			{"apply_patch patch", sdk.KindWrite, readPatch},
			{"read", sdk.KindRead, readRead},
			{"grep", sdk.KindSearch, readSearch},
			{"glob list lsp", sdk.KindSearch, nil},
			{"webfetch websearch codesearch", sdk.KindFetch, readFetch},
			{"task", sdk.KindAgent, readAgent},
			{"plan_enter plan_exit", sdk.KindOther, nil},
		},
		mcp: func(name string) (string, bool) {
			return name[strings.IndexByte(name, '_')+1:], strings.Contains(name, "_")
		},
		refine: func(x *Exchange) {
			c := x.Call
			c.Mute, c.Succeeded = c.Event != sdk.After, c.Succeeded && !x.payload.flag("failed")
			if len(c.Message) > 2 && c.Message[0] == '"' { // as `opencode run` quotes it
				c.Message = strings.TrimSuffix(strings.TrimSpace(c.Message[1:]), `"`)
			}
			if _, result, ok := strings.Cut(c.Content.Output, "<task_result>"); ok && !x.args.flag("background") {
				x.finishAgent(result)
			}
		},
		reply: replyShim,
		Setup: Setup{
			Program: "opencode", ProjectFile: ".opencode/plugins/hookhost.js", UserFile: "plugins/hookhost.js", Shim: shim("opencode"),
			Folder: func(env environ.Env) string {
				if dir := env.Folder("XDG_CONFIG_HOME"); dir != "" {
					return dir + "/opencode"
				}
				return env.InHome(".config/opencode")
			},
		},
	}
}
