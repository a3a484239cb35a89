package branches

import (
	"testing"

	"github.com/hookhost/hookhost/plugins/internal/policytest"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/sdktest"
)

func read(t *testing.T, config string) Config {
	t.Helper()
	var c Config
	policytest.Manifest(t, sdk.Policy{Configure: func(_ *sdk.Policy, config *sdk.Config) { c = Read(config) }}, config)
	return c
}

func TestIsOpen(t *testing.T) {
	git := &sdk.Git{DefaultBranch: "trunk"}
	c := read(t, `{"allow_branches": "**", "protected_branches": "release/*"}`)
	policytest.Equal(t, "AllowsAny", c.AllowsAny(), true)
	for branch, want := range map[string]bool{
		"agent/a":                  true,
		"release/1":                false,
		"main":                     false,
		"master":                   false,
		"trunk":                    false,
		"fix/" + sdk.Unknown:       true,
		"ma" + sdk.Unknown:         false,
		"tr" + sdk.Unknown:         false,
		"rel" + sdk.Unknown:        false,
		"release/1." + sdk.Unknown: false,
		sdk.Unknown:                false,
		"":                         false,
	} {
		policytest.Equal(t, branch, c.IsOpen(git, branch), want)
	}
	policytest.Equal(t, "AllowsAny by default", read(t, "").AllowsAny(), false)
	policytest.Equal(t, "IsOpen by default", read(t, "").IsOpen(git, "agent/a"), false)
}

func TestFirstClosed(t *testing.T) {
	c := read(t, `{"allow_branches": "agent/*"}`)
	for _, test := range []struct {
		ref  sdk.Ref
		want string
	}{
		{policytest.Branch("agent/b"), ""},
		{policytest.Branch("dev"), "the branch `dev`"},
		{sdk.Ref{Dest: "refs/heads/agent/b"}, "a deletion"},
		{sdk.Ref{Source: "v1", Dest: "refs/tags/v1"}, "tags"},
		{policytest.Branch("agent/*"), "refs that can't be known"},
		{policytest.Branch("agent/" + sdk.Unknown), "refs that can't be known"},
	} {
		what, found := c.FirstClosed(policytest.Push("git push", policytest.Branch("agent/a"), test.ref).Git)
		policytest.Equal(t, test.ref.Dest, what, test.want)
		policytest.Equal(t, test.ref.Dest+" is found", found, test.want != "")
	}
	what, _ := c.FirstClosed(&sdk.Git{Verb: "push"})
	policytest.Equal(t, "no facts about the push", what, "refs that can't be known")
}

func TestReportUnknown(t *testing.T) {
	policy := sdk.Policy{Rules: []sdk.Rule{UnknownRule()}, Judge: func(call *sdk.Call) error {
		ReportUnknown(call, "do harm")
		return nil
	}}
	facts := policytest.Line("ls "+sdk.Unknown, sdk.Unknown, "git "+sdk.Unknown)
	facts.Unparsed = []string{"if ("}
	sdktest.Host{}.Expect(t, policy, facts, "unknown", "unknown", "unknown")
}
