package main

import (
	"testing"

	"github.com/hookhost/hookhost/plugins/internal/policytest"
	"github.com/hookhost/hookhost/sdk"
)

func pushing(refs ...sdk.Ref) sdk.Facts {
	return policytest.Shell(policytest.Push("git push", refs...))
}

func TestPublishing(t *testing.T) {
	policytest.Run(t, policy, []policytest.Case{
		{Facts: policytest.Line("git push"), Want: "push", Says: "`git push` publishes commits. Ask the user first."},
		{Facts: policytest.Line("git send-pack origin"), Want: "push"},
		{Facts: policytest.Line("git subtree push"), Want: "push"},
		{Facts: policytest.Line("git push a", "ls", "git push b"), Want: "push push"},
		{Facts: policytest.Line("git subtree pull")},
		{Facts: policytest.Line("git push --dry-run")},
		{Facts: policytest.Line("git push --help")},
		{Facts: policytest.Line("echo push")},
		{
			Name: "a forge's tool", Facts: policytest.MCP("push_files"), Want: "push",
			Says: "`mcp__hub__push_files` publishes commits. Ask the user first.",
		},
		{Name: "a forge's tool that commits nothing", Facts: policytest.MCP("create_issue")},
		{Name: "a harness's own delete_file", Facts: policytest.Tool(sdk.KindWrite, "delete_file")},
	})
}

func TestAllowedBranches(t *testing.T) {
	host := policytest.Config(`{"allow_branches": "agent/*", "protected_branches": "agent/keep", "allow_remotes": ["origin"]}`)
	anyRemote := policytest.Config(`{"allow_branches": "agent/*"}`)
	open := policytest.Branch("agent/a")
	toFork := pushing(open)
	toFork.Commands[0].Git.Push.Remote = "fork"
	policytest.Run(t, policy, []policytest.Case{
		{Name: "allowed", Host: host, Facts: pushing(open)},
		{
			Name: "one of two is not", Host: host, Facts: pushing(open, policytest.Branch("dev")), Want: "push",
			Says: "`git push` publishes the branch `dev`. Push an allowed branch by name, or ask the user first.",
		},
		{Name: "protected", Host: host, Facts: pushing(policytest.Branch("agent/keep")), Want: "push"},
		{Name: "unknown refs", Host: host, Facts: policytest.Line("git push"), Want: "push"},
		{
			Name: "another remote", Host: host, Facts: toFork, Want: "push",
			Says: "`git push` publishes to a remote that isn't allowed. Push to `origin`, or ask the user first.",
		},
		{Name: "any remote", Host: anyRemote, Facts: toFork},
		{
			Name: "a remote alone", Host: policytest.Config(`{"allow_remotes": "origin"}`),
			Facts: pushing(open), Want: "push",
		},
	})
}

func TestUnknownCommands(t *testing.T) {
	unparsed := policytest.Shell()
	unparsed.Unparsed = []string{"if ("}
	policytest.Run(t, policy, []policytest.Case{
		{Facts: policytest.Line(sdk.Unknown + " now"), Want: "unknown"},
		{Facts: policytest.Line("git " + sdk.Unknown), Want: "unknown"},
		{Facts: policytest.Line("ls " + sdk.Unknown)},
		{
			Name: "unparsed", Facts: unparsed, Want: "unknown",
			Says: "`if (` could not be read, and might publish commits. Spell the command out.",
		},
	})
}

func TestManifest(t *testing.T) {
	manifest := policytest.Manifest(t, policy, "")
	policytest.Equal(t, "stances", policytest.Stances(manifest), "push=deny unknown=observe")
	policytest.Equal(t, "grants", manifest.Grants, []string{"facts:push", "context"})
	policytest.Equal(t, "routes", manifest.Routes, []sdk.Route{
		{GitVerbs: []string{"push", "send-pack", "http-push", "subtree"}, Push: true},
		{Tools: []string{"push_files", "create_or_update_file", "delete_file", "merge_pull_request"}},
		clientRoute,
		stackRoute,
		{Unknown: true},
	})
}

func TestBadConfig(t *testing.T) {
	policytest.Refuses(t, policy, []policytest.Refusal{
		{Config: `{"allow_branches": ["["]}`, Key: "allow_branches", Says: "not a valid glob"},
		{Config: `{"protected_branches": 1}`, Key: "protected_branches", Says: "must be a list of strings"},
		{Config: `{"allow_remotes": [1]}`, Key: "allow_remotes", Says: "must be a list of strings"},
		{Config: `{"allow_remote": "a"}`, Key: "allow_remote", Says: "did you mean `allow_remotes`?"},
	})
}
