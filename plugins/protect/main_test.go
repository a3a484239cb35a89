package main

import (
	"strings"
	"testing"

	"github.com/hookhost/hookhost/plugins/internal/policytest"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/sdktest"
)

func TestWrites(t *testing.T) {
	host := policytest.Config(`{"paths": ["db/migrations", "LICENSE"]}`)
	hooks := policytest.RemovedTree(".claude")
	hooks.InForce = ".claude/settings.json"
	lock := sdk.Write{Path: "plugins.lock", InForce: "plugins.lock"}
	license := sdk.Write{Path: "LICENSE"}
	policytest.Run(t, policy, []policytest.Case{
		{
			Facts: policytest.Writing("rm -r .claude", hooks), Want: "self",
			Says: "`rm -r .claude` changes `.claude/settings.json`, which is part of the guard on this session. " +
				"Ask the user to make this change.",
		},
		{Name: "the lock", Facts: policytest.Edit(lock), Want: "self"},
		{Name: "the lock in a change set", Facts: policytest.At(sdk.ChangeSet, policytest.Edit(lock))},
		{Name: "nothing is protected by default", Facts: policytest.Edit(license)},
		{
			Name: "a protected file", Host: host, Facts: policytest.Edit(license), Want: "path",
			Says: "`Edit` touches `LICENSE`, which is protected. Ask the user to make this change.",
		},
		{
			Name: "in a change set", Host: host, Facts: policytest.At(sdk.ChangeSet, policytest.Edit(license)), Want: "path",
			Says: "The change touches `LICENSE`, which is protected. Ask the user to make this change.",
		},
		{Name: "below", Host: host, Facts: policytest.Edit(sdk.Write{Path: "db/migrations/1.sql"}), Want: "path"},
		{Name: "above", Host: host, Facts: policytest.Writing("rm -r db", policytest.RemovedTree("db")), Want: "path"},
		{Name: "beside", Host: host, Facts: policytest.Edit(sdk.Write{Path: "db/seeds.sql"})},
	})
}

func TestRunningHookhost(t *testing.T) {
	cases := []policytest.Case{
		{
			Facts: policytest.Line("hookhost remove push"), Want: "self",
			Says: "`hookhost remove push` changes the guard on this session. Ask the user to run it.",
		},
		{Facts: policytest.Line("hookhost --harness claude uninstall"), Want: "self"},
		{Facts: policytest.Line("hookhost --harness=claude uninstall"), Want: "self"},
		{Facts: policytest.Line("hookhost uninstall --dry-run --dry-run=false"), Want: "self"},
		{Facts: policytest.Line("hookhost add --name --help x"), Want: "self"},
		{Facts: policytest.Line("hookhost remove -- --help"), Want: "self"},
		{Facts: policytest.Line("hookhost install --dry-run")},
		{Facts: policytest.Line("hookhost install --help")},
		{Facts: policytest.Line("hookhost -h install")},
		{Facts: policytest.Line("hookhost explain remove")},
		{Facts: policytest.Line("hookhost")},
		{Facts: policytest.Line("npm install")},
	}
	for verb := range strings.FieldsSeq("init install uninstall add remove update sync allow hook") {
		cases = append(cases, policytest.Case{Facts: policytest.Line("hookhost " + verb), Want: "self"})
	}
	policytest.Run(t, policy, cases)
}

func TestPassingOnALift(t *testing.T) {
	prompting := func(prompt string) sdk.Facts {
		facts := policytest.Tool(sdk.KindAgent, "Agent")
		facts.Content = &sdk.Content{Prompt: prompt}
		return facts
	}
	const lift = "hookhost allow push"
	policytest.Run(t, policy, []policytest.Case{
		{
			Name: "to a subagent", Facts: prompting(lift), Want: "self",
			Says: "`Agent` passes on `hookhost allow` as if the user had typed it. Ask the user to type it.",
		},
		{Name: "decorated", Facts: prompting("\uFEFF\n `HookHost \t Allow push`"), Want: "self"},
		{Name: "mentioned", Facts: prompting("Explain " + lift)},
		{Name: "another command", Facts: prompting("hookhost status")},
		{Name: "one word", Facts: prompting("hookhost")},
		{Name: "as an argument", Facts: sdktest.Command("claude", "-p", lift), Want: "self"},
		{Name: "as an option's value", Facts: sdktest.Command("gemini", "--prompt="+lift), Want: "self"},
		{Name: "as input", Facts: policytest.Shell(sdk.Command{Name: "codex", Input: lift}), Want: "self"},
		{Name: "after a sign that is no option's", Facts: sdktest.Command("claude", "x="+lift)},
		{Name: "to a program that is no agent", Facts: sdktest.Command("echo", lift)},
		{
			Facts: policytest.Line("HOOKHOST_ALLOW=push claude"), Want: "self",
			Says: "`HOOKHOST_ALLOW=push claude` starts an agent with a policy lifted. Ask the user to run it.",
		},
		{Facts: policytest.Line("SIMT_ALLOW=push tmux"), Want: "self"},
		{Facts: policytest.Line("HOOKHOST_ALLOW= claude")},
		{Facts: policytest.Line("DEBUG=1 claude")},
		{Facts: policytest.Line("HOOKHOST_ALLOW=push make")},
	})
}

func TestManifest(t *testing.T) {
	manifest := policytest.Manifest(t, policy, "")
	policytest.Equal(t, "stances", policytest.Stances(manifest), "self=deny path=deny")
	policytest.Equal(t, "grants", manifest.Grants, []string{"facts:content", "context"})
	always := []sdk.Route{
		{InForce: true},
		{InForce: true, Writes: openCodeConfigs, Content: true},
		{Programs: append([]string{"hookhost"}, messengers...)},
		{
			Programs: strings.Fields("apt apt-get aptitude dnf yum zypper apk dpkg rpm pacman brew"),
			Args:     strings.Fields("hookhost hookhost:* hookhost.* hookhost=* */*/hookhost"),
		},
		{Kinds: []sdk.Kind{sdk.KindAgent, sdk.KindOther, sdk.KindMCP}, Content: true},
		{Writes: startupFiles, Content: true},
	}
	policytest.Equal(t, "routes", manifest.Routes, always)
	policytest.Equal(t, "routes with paths", policytest.Manifest(t, policy, `{"paths": "db/"}`).Routes, append(always,
		sdk.Route{Events: []sdk.Event{sdk.Before, sdk.ChangeSet}, Writes: []string{"db/**"}},
		sdk.Route{Writes: []string{"**"}, Ops: []sdk.Op{sdk.OpDelete, sdk.OpMode}},
	))
}

func TestBadConfig(t *testing.T) {
	policytest.Refuses(t, policy, []policytest.Refusal{
		{Config: `{"paths": "["}`, Key: "paths", Says: "not a valid glob"},
		{Config: `{"path": "a"}`, Key: "path", Says: "did you mean `paths`?"},
	})
}
