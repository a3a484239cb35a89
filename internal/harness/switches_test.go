package harness

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/environ"
)

func TestOffSwitches(t *testing.T) {
	const (
		off         = `{"disableAllHooks": true}`
		on          = `{"disableAllHooks": false}`
		managedOnly = `{"allowManagedHooksOnly": true}`
		geminiOff   = `{"hooksConfig": {"enabled": false}}`
		geminiOn    = `{"hooksConfig": {"enabled": true}}`
		codexOff    = "[features]\nhooks = false"
		codexOn     = "features.hooks = true"
	)
	extensions := func(list string) string { return `{"extensions": [` + list + `]}` }
	// In a test, ~ is the harness's folder in the home, and etc its system folder.
	for _, test := range []struct {
		harness string
		files   []string // names and contents, in turn
		env     string
		user    bool
		want    string // a part of the error, or "" for none
	}{
		{harness: "claude", files: []string{"~/settings.json", "\uFEFF// off\r\n" + off}, want: "remove it"},
		{harness: "claude", files: []string{"~/settings.json", off, ".claude/settings.json", on}, want: "~/"},
		{harness: "claude", files: []string{"~/settings.json", off, ".claude/settings.local.json", on}},
		{harness: "claude", files: []string{"~/settings.json", on, ".claude/settings.json", off}, want: ".claude/"},
		{harness: "claude", files: []string{".claude/settings.json", off, ".claude/settings.local.json", on}},
		{harness: "claude", files: []string{"~/settings.json", `{"disableAllHooks": ["a"]}`}},
		{harness: "claude", files: []string{"~/settings.json", on, "etc/managed-settings.json", off}, want: "admin"},
		{harness: "claude", files: []string{"etc/managed-settings.json", off, "etc/managed-settings.d/a.json", on}},
		{harness: "claude", files: []string{"etc/managed-settings.d/a.json", managedOnly}, want: "a.json"},
		{harness: "claude", files: []string{"etc/managed-settings.d/.a.json", managedOnly}},
		{harness: "claude", files: []string{".claude/settings.json", managedOnly}},
		{
			harness: "claude", want: "strictPlugin",
			files: []string{"etc/managed-settings.json", `{"strictPluginOnlyCustomization": ["hooks"]}`},
		},
		{harness: "claude", files: []string{"etc/managed-settings.json", `{"strictPluginOnlyCustomization": ["mcp"]}`}},
		{harness: "claude", env: "CLAUDE_CODE_SIMPLE=1", want: "unset"},
		{harness: "claude", env: "CLAUDE_CODE_SIMPLE=0"},
		{harness: "claude", files: []string{"~/settings.json", `{"env": {"CLAUDE_CODE_SIMPLE": "1"}}`}, want: "env."},

		{harness: "codex", files: []string{"~/config.toml", codexOff}, want: "features.hooks"},
		{harness: "codex", files: []string{"~/config.toml", "features.codex_hooks = false"}, want: "codex_hooks"},
		{harness: "codex", files: []string{"~/config.toml", codexOff, ".codex/config.toml", codexOn}},
		{harness: "codex", files: []string{"etc/config.toml", codexOff, "~/config.toml", codexOn}},
		{harness: "codex", files: []string{".codex/config.toml", codexOff, "etc/requirements.toml", codexOn}},
		{harness: "codex", files: []string{"etc/requirements.toml", "allow_managed_hooks_only = true"}, want: "admin"},

		{harness: "droid", files: []string{".factory/hooks.json", `{"hooksDisabled": true}`}, want: "hooks.json"},
		{harness: "droid", files: []string{"~/settings.json", `{"hooks": {"hooksDisabled": true}}`}, want: "~/"},
		{harness: "droid", files: []string{"etc/settings.json", managedOnly}, want: "admin"},

		{harness: "gemini", files: []string{"etc/system-defaults.json", geminiOff}, want: "system-defaults"},
		{harness: "gemini", files: []string{"etc/system-defaults.json", geminiOff, "~/settings.json", geminiOn}},
		{harness: "gemini", files: []string{".gemini/settings.json", geminiOff, "etc/settings.json", geminiOn}},
		{harness: "gemini", files: []string{"a.json", geminiOff}, env: geminiSystemVariable + "=TOP/a.json", want: "a.json"},
		{harness: "gemini", files: []string{"~/settings.json", `{"hooksConfig": {"disabled": ["another"]}}`}},
		{
			harness: "gemini", want: "hooksConfig.disabled",
			files: []string{
				"~/settings.json", `{"hooksConfig": {"disabled": ["our line"]}}`,
				".gemini/settings.json", `{"hooksConfig": {"disabled": []}}`,
			},
		},

		{harness: "copilot", files: []string{".github/copilot/settings.local.json", off}, want: "settings.local"},
		{harness: "copilot", files: []string{"~/settings.json", off, ".github/copilot/settings.json", on}},
		{harness: "copilot", files: []string{".github/hooks/hookhost.json", off}, want: "hookhost.json"},
		{harness: "copilot", files: []string{".github/hooks/other.json", off}},
		{harness: "copilot", files: []string{"etc/managed-settings.json", managedOnly}, want: "admin"},

		{harness: "opencode", env: "OPENCODE_PURE=true", user: true, want: "OPENCODE_PURE"},
		{harness: "opencode", env: "OPENCODE_DISABLE_PROJECT_CONFIG=1", want: "PROJECT_CONFIG"},
		{harness: "opencode", env: "OPENCODE_DISABLE_PROJECT_CONFIG=1", user: true},
		{harness: "opencode", files: []string{"opencode.jsonc", `{"plugins": ["-hookhost"]}`}, want: "`plugins`"},
		{harness: "opencode", files: []string{"opencode.json", `{"plugins": ["-hookhost"]}`}, user: true},
		{harness: "opencode", files: []string{"~/opencode.json", `{"plugin": ["-*"]}`}, user: true, want: "`plugin`"},
		{harness: "opencode", files: []string{"opencode.json", `{"plugins": ["-*", "hookhost", "-other"]}`}},

		{harness: "qwen", files: []string{"etc/system-defaults.json", off}, want: "system-defaults"},
		{harness: "qwen", files: []string{".qwen/settings.json", off, "etc/settings.json", on}},
		{harness: "qwen", env: "QWEN_CODE_SIMPLE=1", want: "QWEN_CODE_SIMPLE"},

		{harness: "pi", files: []string{".pi/settings.json", extensions(`"-extensions/hookhost.js"`)}, want: ".pi/"},
		{harness: "pi", files: []string{".pi/settings.json", extensions(`"-extensions/other.js", ""`)}},
		{harness: "pi", files: []string{".pi/settings.json", extensions(`"!*.js"`)}, want: "extensions"},
		{harness: "pi", files: []string{".pi/settings.json", extensions(`"+./extensions/hookhost.js", "!*.js"`)}},
		{harness: "pi", files: []string{"~/settings.json", extensions(`"!*"`)}},
		{harness: "pi", files: []string{"~/settings.json", extensions(`"!*"`)}, user: true, want: "extensions"},

		{harness: "antigravity", files: []string{".agents/hooks.json", `{"hookhost": {"enabled": false}}`}, want: "enabled"},
	} {
		root := disk.Resolve(t.TempDir())
		d := dialectBelow(t, test.harness, root)
		for pair := range slices.Chunk(test.files, 2) {
			file := root + "/" + pair[0]
			if err := os.MkdirAll(path.Dir(file), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(file, []byte(pair[1]), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		err := d.CheckSwitches(Installation{
			File:    root + "/" + d.ProjectFiles.Hooks,
			Root:    root,
			Start:   root,
			User:    test.user,
			Env:     environ.Env{strings.ReplaceAll(test.env, "TOP", root)},
			Entries: []Entry{{Event: d.BeforeTool(), Line: "our line"}},
		})
		if (err == nil) != (test.want == "") || !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

func TestWhichManagedSwitchesSpareAPlugin(t *testing.T) {
	for _, test := range []struct {
		managed  string
		isForced bool
		runs     bool
	}{
		{managed: `{"strictPluginOnlyCustomization": true}`, runs: true},
		{managed: `{"allowManagedHooksOnly": true}`},
		{managed: `{"allowManagedHooksOnly": true}`, isForced: true, runs: true},
		{managed: `{"disableAllHooks": true}`, isForced: true},
	} {
		root := disk.Resolve(t.TempDir())
		d := dialectBelow(t, "claude", root)
		if err := disk.Replace(root+"/etc/managed-settings.json", []byte(test.managed), 0o644); err != nil {
			t.Fatal(err)
		}
		err := d.CheckSwitches(Installation{Root: root, Start: root, User: true, Plugin: &Plugin{IsForced: test.isForced}})
		if (err == nil) != test.runs {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

// dialectBelow returns a copy of a dialect whose folders are all below root.
func dialectBelow(t *testing.T, name, root string) Dialect {
	named, err := Named(name)
	if err != nil {
		t.Fatal(err)
	}
	d := *named
	d.Folder = func(environ.Env) string { return root + "/~" }
	d.SystemFolder = func(environ.Env) string { return root + "/etc" }
	return d
}

func TestEveryLayerIsPartOfTheSetUp(t *testing.T) {
	env := environ.Env{"HOME=/home/a", "CLAUDE_PROJECT_DIR=/project/sub"}
	var files []string
	for _, d := range All() {
		files = append(files, d.SettingsFiles("/project", env)...)
	}
	for _, want := range []string{
		"/project/.github/copilot/settings.local.json",
		"/project/.pi/settings.json",
		"/project/.codex/config.toml",
		"/project/sub/.claude/settings.local.json",
		"/home/a/.pi/agent/settings.json",
		"/home/a/.codex/config.toml",
	} {
		if !slices.Contains(files, want) {
			t.Errorf("%s is not among %q", want, files)
		}
	}
}
