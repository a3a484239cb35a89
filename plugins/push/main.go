// Push is the built-in policy against publishing commits.
package main

import (
	"slices"

	"github.com/hookhost/hookhost/plugins/internal/branches"
	"github.com/hookhost/hookhost/sdk"
)

// forgeTools are the MCP tools that commit to a forge.
var forgeTools = []string{"push_files", "create_or_update_file", "delete_file", "merge_pull_request"}

var policy = sdk.Policy{
	Name:   "push",
	Doc:    "Commits are published only when the user says so.",
	Grants: []string{sdk.GrantPush},
	Rules:  []sdk.Rule{{ID: "push", Stance: sdk.Deny, Description: "The call publishes commits"}, branches.UnknownRule()},
	Routes: []sdk.Route{{GitVerbs: sdk.PublishingVerbs(), Push: true}, {Tools: forgeTools}, {Unknown: true}},
	Configure: func(p *sdk.Policy, config *sdk.Config) {
		p.Judge = settings{branches.Read(config), config.Strings("allow_remotes")}.judge
	},
}

type settings struct {
	branches.Config
	remotes []string
}

func (s settings) judge(call *sdk.Call) error {
	// A harness's own tool may be called delete_file too.
	if (call.Tool.Kind == sdk.KindMCP || call.Tool.Kind == sdk.KindOther) && slices.Contains(forgeTools, call.Tool.Bare) {
		call.Report("push", "`"+call.Tool.Name+"` publishes commits.", "Ask the user first.")
	}
	for _, cmd := range call.Commands {
		switch git := cmd.Git; {
		case !git.Publishes():
		case len(s.Allowed) == 0:
			call.Report("push", cmd.Subject()+" publishes commits.", "Ask the user first.")
		case s.Closed(git) != "":
			call.Report("push", cmd.Subject()+" publishes "+s.Closed(git)+".", "Push an allowed branch by name, or ask the user first.")
		case len(s.remotes) > 0 && !slices.Contains(s.remotes, git.Push.Remote):
			call.Report("push", cmd.Subject()+" publishes to a remote that isn't allowed.", "Push to `"+s.remotes[0]+"`, or ask the user first.")
		}
	}
	branches.ReportUnknown(call, "publish commits")
	return nil
}

func init() { sdk.Register(policy) }
func main() {}
