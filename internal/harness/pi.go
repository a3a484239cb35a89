package harness

import (
	"path"
	"strings"

	"github.com/hookhost/hookhost/internal/facts"
	"github.com/hookhost/hookhost/sdk"
)

// Pi is the Pi coding agent.
func (dialects) Pi() *Dialect {
	folder := inHome(".pi/agent", "PI_CODING_AGENT_DIR")
	return &Dialect{
		Name: "pi", Title: "Pi", Asks: true, Redacts: true,
		Events: []Event{{Name: "tool_call", Is: sdk.Before}, {Name: "tool_result", Is: sdk.After}, {Name: "input", Is: facts.Prompted}},
		keys:   claudeKeys(),
		tools: []tool{
			{"bash", sdk.KindShell, runs("command")},
			{"powershell", sdk.KindShell, runsPowerShell},
			{"write edit", sdk.KindWrite, readWrite},
			{"read", sdk.KindRead, readRead},
			{"grep", sdk.KindSearch, readSearch},
			{"find ls", sdk.KindSearch, nil},
		},
		refine: func(x *Exchange) {
			c, p := x.Call, x.payload
			c.CanAsk, c.Succeeded = p.flag("has_ui"), c.Succeeded && !p.flag("failed")
			// A session's file is called TIME_ID.jsonl.
			_, c.Parent, _ = strings.Cut(strings.TrimSuffix(path.Base(p.text("parent_session")), ".jsonl"), "_")
			if p.text("source") != "interactive" {
				c.Message = ""
			}
			for i := range c.Edits { // Pi drops the @ of a mention
				c.Edits[i].Path = strings.TrimPrefix(c.Edits[i].Path, "@")
			}
			for i := range c.Reads {
				c.Reads[i] = strings.TrimPrefix(c.Reads[i], "@")
			}
		},
		reply: replyShim,
		Setup: Setup{
			Program: "pi", Folder: folder, ProjectFile: ".pi/extensions/hookhost.js", UserFile: "extensions/hookhost.js", UserOthers: []string{"trust.json"},
			Shim: shim("pi"), TrustStep: "trust this project when Pi asks",
			Untrusted: func(at Installed) bool {
				return distrusts(at, folder(at.Env)+"/trust.json", func(record object) map[string]bool {
					trust := map[string]bool{}
					for dir, decision := range record {
						trust[dir] = decision == true
					}
					return trust
				})
			},
		},
	}
}
