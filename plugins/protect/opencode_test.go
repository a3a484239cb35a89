package main

import (
	"strings"
	"testing"

	"github.com/hookhost/hookhost/plugins/internal/policytest"
	"github.com/hookhost/hookhost/sdk"
)

func TestEditingOpenCodesConfig(t *testing.T) {
	const held = `"plugins": ["other"],
		"-hookhost",
		"-*"
		"*",
		"-\u0068ookhost"
		"-hook{env:NONE}host"
		"{file:./name.txt}",
		"plu{env:NONE}gins": "x"
		"a": "b", "plu{env:NONE}gins": [
		/*`
	const passed = `"model": "mock/mock",
		"apiKey": "{env:MOCK_KEY}",
		"command": ["npx", "-y", "some-server"],
		"*": "ask",
		"$schema": "https://opencode.ai/config.json",
		},`
	edit := func(file string, added, removed []string) sdk.Facts {
		facts := policytest.Edit(sdk.Write{Path: file, InForce: file, LinesKnown: true, Added: added, Removed: removed})
		facts.Content = &sdk.Content{}
		return facts
	}
	harmless := func(change func(*sdk.Facts)) sdk.Facts {
		facts := edit("opencode.json", []string{`"model": "a/b"`}, nil)
		change(&facts)
		return facts
	}
	cases := []policytest.Case{
		{Name: "without the grant", Facts: harmless(func(f *sdk.Facts) { f.Content = nil }), Want: "self"},
		{Name: "lines unknown", Facts: harmless(func(f *sdk.Facts) { f.Writes[0].LinesKnown = false }), Want: "self"},
		{Name: "deleted", Facts: harmless(func(f *sdk.Facts) { f.Writes[0].Op = sdk.OpDelete }), Want: "self"},
		{Name: "a hard link", Facts: harmless(func(f *sdk.Facts) { f.Writes[0].InForce = "plugins.lock" }), Want: "self"},
		{Name: "another file", Facts: edit("crush.json", []string{`"model": "a/b"`}, nil), Want: "self"},
	}
	for lines, want := range map[string]string{held: "self", passed: ""} {
		for line := range strings.Lines(lines) {
			changed := []string{line}
			cases = append(cases,
				policytest.Case{Name: "adding " + line, Facts: edit("opencode.json", changed, nil), Want: want},
				policytest.Case{Name: "removing " + line, Facts: edit(".opencode/opencode.jsonc", nil, changed), Want: want},
			)
		}
	}
	policytest.Run(t, policy, cases)
}
