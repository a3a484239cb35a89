package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/plugins/internal/policytest"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/sdktest"
)

func TestStartingAnAgentWithItsHooksOff(t *testing.T) {
	const held = `claude -p go --safe-mode
		claude-code --restricted
		claude --bare -p mcp
		claude --bare -- --help
		claude --setting-sources user,local
		claude --setting-sources=
		claude --settings {"disableAllHooks":true}
		claude --settings={"env":{"CLAUDE_CODE_SIMPLE":"1"}}
		CLAUDE_CODE_SIMPLE=True claude
		claude plugin disable hookhost
		claude plugins disable --scope project hookhost@hookhost
		claude plugin disable -a
		claude plugin uninstall -s user HookHost@our.company --keep-data
		claude --debug plugin remove hookhost
		claude plugin marketplace rm --scope user hookhost
		claude --settings {"enabledPlugins":{"a@b":true,"hookhost@our.company":false}}
		codex --disable hooks exec go
		codex exec --disable=codex_hooks go
		codex exec --ignore-user-config go
		codex -c features.hooks=false
		codex -cfeatures.hooks=false
		codex --config=features={apps=true,hooks=false}
		codex -c hooks.state={}
		codex features disable hooks
		GEMINI_CLI_SYSTEM_SETTINGS_PATH=off.json gemini
		GEMINI_CLI_TRUST_WORKSPACE=false gemini
		copilot config --local disableAllHooks on
		opencode run --pure go
		OPENCODE_CONFIG_PROJECT_DISABLE=1 opencode2 run go
		qwen --bare -p go
		qwen --safe-mode go
		QWEN_CODE_SIMPLE=1 qwen go
		QWEN_CODE_SYSTEM_DEFAULTS_PATH=off.json qwen
		pi -ne
		pi --no-extensions -p go
		pi-coding-agent --no-approve`
	const passed = `claude -p go
		claude --bare --help
		claude -p -- --bare
		claude --setting-sources project,local
		claude --settings {"disableAllHooks":false,"verbose":true}
		claude --settings ci.json
		claude --settings
		CLAUDE_CODE_SIMPLE=0 claude
		claude plugin
		claude plugin list --all
		claude plugin enable hookhost
		claude plugin install hookhost@hookhost
		claude plugin disable other@hookhost
		claude plugin disable hookhost --help
		claude plugin marketplace update hookhost
		claude plugin marketplace remove other
		claude --settings {"enabledPlugins":{"hookhost@hookhost":true,"a@b":false}}
		CLAUDE_CODE_SIMPLE=1 claude mcp list
		CLAUDE_CODE_SIMPLE=1 codex
		OPENCODE_PURE=1 make
		git init --bare
		codex --disable apps --enable hooks
		codex -c features.hooks=true -c features.apps=false
		codex features enable hooks
		codex features disable hooks --help
		GEMINI_CLI_TRUST_WORKSPACE=true gemini
		copilot config disableAllHooks
		copilot config disableAllHooks false
		opencode --pure models
		opencode --pure=false
		qwen -p go
		qwen --bare mcp list
		pi --no-session`
	cases := []policytest.Case{
		{
			Facts: policytest.Line("claude --bare"), Want: "self",
			Says: "`claude --bare` starts an agent with its hooks off. " +
				"Run it without `--bare`, or ask the user to run it.",
		},
		{Name: "spaced", Facts: sdktest.Command("codex", "-c", `features."hooks" = false`), Want: "self"},
		{Name: "in a prompt", Facts: sdktest.Command("claude", "-p", "What does --bare do?")},
		{Name: "unknown sources", Facts: sdktest.Command("claude", "--setting-sources", sdk.Unknown)},
	}
	for line := range strings.Lines(held) {
		cases = append(cases, policytest.Case{Facts: policytest.Line(strings.TrimSpace(line)), Want: "self"})
	}
	for line := range strings.Lines(passed) {
		cases = append(cases, policytest.Case{Facts: policytest.Line(strings.TrimSpace(line))})
	}
	policytest.Run(t, policy, cases)
}

func TestEveryVariableThatStatusReadsIsHeld(t *testing.T) {
	var cases []policytest.Case
	for _, d := range harness.All() {
		if !slices.Contains(messengers, d.Program) {
			t.Errorf("%s has no launcher", d.Program)
		}
		for _, variable := range d.OffVariables {
			facts := policytest.Line(variable.Name + "=true " + d.Program)
			cases = append(cases, policytest.Case{Facts: facts, Want: "self"})
		}
	}
	policytest.Run(t, policy, cases)
}

func TestASwitchInAStartupFile(t *testing.T) {
	adding := func(path string, lines ...string) sdk.Facts {
		return policytest.Edit(sdk.Write{Path: path, Added: lines})
	}
	const off = "export OPENCODE_PURE=1"
	moved := sdk.Write{Path: ".envrc", Added: []string{"", off}, Removed: []string{off}}
	policytest.Run(t, policy, []policytest.Case{
		{
			Name: "bash", Facts: adding("/home/me/.bashrc", off), Want: "self",
			Says: "`Edit` sets `OPENCODE_PURE` in `/home/me/.bashrc`, which turns hooks off in later sessions. " +
				"Ask the user to make this change.",
		},
		{Name: "fish", Facts: adding("/home/me/.config/fish/config.fish", "set -gx OPENCODE_PURE 1"), Want: "self"},
		{Name: "PowerShell", Facts: adding("/home/me/profile.ps1", `$env:CLAUDE_CODE_SIMPLE = "1";`), Want: "self"},
		{Name: "a comment", Facts: adding(".envrc", "# "+off)},
		{Name: "turned on", Facts: adding(".envrc", "export OPENCODE_PURE=0")},
		{Name: "unset", Facts: adding(".envrc", "unset GEMINI_CLI_SYSTEM_SETTINGS_PATH", "export A=1")},
		{Name: "there already", Facts: policytest.Edit(moved)},
		{Name: "in a document", Facts: adding("README.md", off)},
		{Name: "in a change set", Facts: policytest.At(sdk.ChangeSet, adding(".envrc", off))},
	})
}
