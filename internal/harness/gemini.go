package harness

import (
	"cmp"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/facts"
	"github.com/hookhost/hookhost/sdk"
)

// Gemini is Gemini CLI.
func (dialects) Gemini() *Dialect {
	k := claudeKeys()
	k.response = "tool_response.llmContent tool_response"
	folder := func(env environ.Env) string {
		if home := env.Folder("GEMINI_CLI_HOME"); home != "" {
			return home + "/.gemini"
		}
		return env.InHome(".gemini")
	}
	return &Dialect{
		Name: "gemini", Title: "Gemini CLI", Asks: true, Redacts: true, Reviews: true,
		Events: []Event{{Name: "BeforeTool", Is: sdk.Before}, {Name: "AfterTool", Is: sdk.After}, {Name: "BeforeAgent", Is: facts.Prompted}},
		keys:   k,
		tools: []tool{
			{"run_shell_command", sdk.KindShell, runs("command")},
			{"write_file replace", sdk.KindWrite, readWrite},
			{"read_file read_many_files", sdk.KindRead, readRead},
			{"grep_search search_file_content", sdk.KindSearch, readSearch},
			{"glob list_directory", sdk.KindSearch, nil},
			{"web_fetch", sdk.KindFetch, readPromptURLs},
			{"google_web_search", sdk.KindFetch, readFetch},
			{"invoke_agent", sdk.KindAgent, readAgent},
		},
		mcp: afterServer,
		refine: func(x *Exchange) {
			c := x.Call
			if bare := x.payload.text("mcp_context.tool_name"); bare != "" {
				c.Tool.Kind, c.Tool.Bare = sdk.KindMCP, bare
			}
			c.PowerShell, c.Succeeded = onWindows(c.Cwd), c.Succeeded && x.payload.at("tool_response.error") == nil
			x.noteExit(c.Content.Output, "\nExit Code: ")
			x.finishAgent(c.Content.Output)
		},
		reply: replyGemini,
		Setup: Setup{
			Program: "gemini", Folder: folder, ProjectFile: ".gemini/settings.json", UserFile: "settings.json", PowerShell: true,
			Section: "hooks", Entry: groupEntry(".*", 1000*timeout), Off: Pair{"hooksConfig.enabled", false},
			Reviewer: "agents/implementation-review.md", TrustStep: "trust this folder when Gemini CLI asks",
			Untrusted: func(at Installed) bool {
				file := cmp.Or(at.Env.Get("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), folder(at.Env)+"/trustedFolders.json")
				return at.Env.Get("GEMINI_CLI_TRUST_WORKSPACE") != "true" && distrusts(at, file, func(record object) map[string]bool {
					trust := map[string]bool{}
					for dir, level := range record {
						if trust[dir] = level != "DO_NOT_TRUST"; level == "TRUST_PARENT" {
							trust[disk.Parent(dir)] = true
						}
					}
					return trust
				})
			},
		},
	}
}

// readPromptURLs reads a fetch whose addresses are in the middle of a prompt.
func readPromptURLs(c *facts.Call, args object) {
	readURLs(c, args)
	for word := range strings.FieldsSeq(args.text("prompt")) {
		if i := strings.Index(strings.ToLower(word), "http"); i >= 0 && strings.Contains(word[i:], "://") {
			c.URLs = append(c.URLs, strings.TrimRight(word[i:], `.,;)>"'`))
		}
	}
	if len(c.URLs) == 0 {
		c.URLs = []string{""}
	}
}

func replyGemini(x *Exchange, a answer) any {
	switch {
	case a.deny:
		return object{"decision": "deny", "reason": a.text}
	case a.ask:
		return object{"decision": "ask", "reason": a.text, "systemMessage": a.text}
	case a.output != nil:
		return object{"decision": "deny", "reason": strings.TrimSpace(flatten(a.output) + "\n" + a.text)}
	case a.text == "":
		return object{}
	case x.event.Is == sdk.Before:
		return object{"systemMessage": a.text}
	}
	return object{"systemMessage": a.text, "hookSpecificOutput": object{"hookEventName": x.event.Name, "additionalContext": a.text}}
}
