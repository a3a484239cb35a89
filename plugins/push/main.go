// Push is the built-in policy against publishing commits.
package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/branches"
	"github.com/hookhost/hookhost/plugins/internal/forge"
	"github.com/hookhost/hookhost/sdk"
)

var policy = sdk.Policy{
	Name:      "push",
	Doc:       "Commits are published only when the user says so.",
	Stateless: true,
	Grants:    []string{sdk.GrantPush, sdk.GrantContext},
	Rules: []sdk.Rule{
		{ID: "push", Stance: sdk.Deny, Description: "The call publishes commits"},
		branches.UnknownRule(),
	},
	Routes: []sdk.Route{
		{GitVerbs: sdk.PublishingVerbs(), Push: true},
		{Tools: forge.CommitTools},
		clientRoute,
		stackRoute,
		{Unknown: true},
	},
	Keys: []sdk.ConfigKey{
		{Name: "allow_branches", Direction: sdk.Loosens, Description: "Globs of the branches that are open"},
		{Name: "protected_branches", Direction: sdk.Tightens, Description: "Branches that are never open"},
		{
			Name:        "allow_remotes",
			Direction:   sdk.Loosens,
			EmptyIsAll:  true,
			Description: "The only remotes on which a branch is open",
		},
		{Name: "remember_approvals", Direction: sdk.Loosens, Description: "A yes to a push holds for the session"},
	},
	Configure: func(p *sdk.Policy, config *sdk.Config) {
		s := settings{branches: branches.Read(config), remotes: config.Strings("allow_remotes")}
		s.remembers = config.Bool("remember_approvals")
		if s.remembers {
			p.Stateless = false
			p.Routes = append(slices.Clip(p.Routes), approvalRoute)
		}
		p.SetBrief("push", "", s.brief())
		p.Judge = s.judge
	},
}

type settings struct {
	branches branches.Config
	remotes  []string // with none, any remote will do
	// remembers says that a yes holds for its remote and branches for the session.
	remembers bool
}

func (s settings) brief() string {
	if !s.branches.AllowsAny() {
		return "pushes"
	}
	brief := "pushing tags, or to " + s.branches.Closed()
	if len(s.remotes) > 0 {
		brief += ", or to remotes other than " + strings.Join(s.remotes, " or ")
	}
	return brief
}

func (s settings) judge(call *sdk.Call) error {
	if call.Event == sdk.After {
		rememberApprovals(call)
		return nil
	}
	if forge.Commits(call.Tool) {
		call.Report("push", "`"+call.Tool.Name+"` publishes commits.", "Ask the user first.")
	}
	for _, cmd := range call.Commands {
		if cmd.Git.Publishes() && !s.wasApproved(call, cmd) {
			s.judgePush(call, cmd)
		}
		s.judgeClient(call, cmd)
	}
	branches.ReportUnknown(call, "publish commits")
	return nil
}

func (s settings) judgePush(call *sdk.Call, cmd sdk.Command) {
	if !s.branches.AllowsAny() {
		call.Report("push", cmd.Subject()+" publishes commits.", "Ask the user first.")
		return
	}
	if what, found := s.branches.FirstClosed(cmd.Git); found {
		remedy := "Push an allowed branch by name, or ask the user first."
		if what == branches.Tags && cmd.Git.Has("follow-tags") { // which git's config may have added
			remedy = "Push an allowed branch with `--no-follow-tags`, or ask the user first."
		}
		call.Report("push", cmd.Subject()+" publishes "+what+".", remedy)
		call.Covers("push", s.coverage(cmd))
		return
	}
	if len(s.remotes) > 0 && !slices.Contains(s.remotes, cmd.Git.Push.Remote) {
		call.Report("push", cmd.Subject()+" publishes to a remote that isn't allowed.",
			"Push to `"+s.remotes[0]+"`, or ask the user first.")
	}
}

func (s settings) judgeClient(call *sdk.Call, cmd sdk.Command) {
	for _, m := range slices.Concat(movesOf(cmd), movesByStack(cmd)) {
		if !s.allows(m) {
			call.Report("push", cmd.Subject()+" "+m.what+".", "Ask the user first.")
			return
		}
	}
}

func (s settings) allows(m move) bool {
	switch {
	case len(s.remotes) > 0: // a forge's client names no remote
		return false
	case m.isOfTopic:
		return s.branches.AllowsAny()
	}
	return m.branch != "" && s.branches.IsOpen(&sdk.Git{}, m.branch)
}

func init() { sdk.Register(policy) }
func main() {}
