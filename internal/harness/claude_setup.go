package harness

import (
	"slices"

	"github.com/hookhost/hookhost/internal/environ"
)

// claudeSetup is how hookhost is installed into Claude Code.
func claudeSetup() Setup {
	const localFile = ".claude/settings.local.json"
	system := systemFolders{
		linux:           "/etc/claude-code",
		mac:             "/Library/Application Support/ClaudeCode",
		windows:         "ClaudeCode",
		windowsVariable: "ProgramFiles",
	}
	return Setup{
		Program:        "claude",
		Folder:         claudeFolder,
		SystemFolder:   system.here,
		ProjectFolder:  ".claude",
		ProjectFiles:   Files{Hooks: ".claude/settings.json"},
		UserFiles:      Files{Hooks: "settings.json", Others: []string{"settings.local.json"}},
		Managed:        &Managed{File: system.file("managed-settings.d/hookhost.json")},
		Plugins:        claudePlugins(),
		SubagentFolder: "agents",
		Layout:         Layout{Section: "hooks", Item: groupItem(".*", hookTimeout)},
		OnWindows:      Shells{Bash: true},
		Layers: []Layer{
			{In: InUserFolder, Name: "settings.json"},
			{In: InProject, Name: ".claude/settings.json", Shared: true},
			{In: InProject, Name: localFile},
			{In: InCheckout, Name: localFile},
			{In: InSystemFolder, Name: "managed-settings.json", Managed: true},
			{In: InSystemFolder, Name: "managed-settings.d/*.json", Managed: true},
		},
		OffSwitches: []OffSwitch{
			{Key: "disableAllHooks", Value: true, ReadFrom: StrongestManagedLayer},
			{Key: "disableAllHooks", Value: true, SparesManaged: true},
			// The project's committed file can turn hooks off, but not on again.
			{Key: "disableAllHooks", Value: true, ReadFrom: StrongestUnsharedLayer, SparesManaged: true},
			{
				Key: "allowManagedHooksOnly", Value: true,
				ReadFrom: StrongestManagedLayer, SparesManaged: true, SparesPlugin: isForced,
			},
			{
				Key: "strictPluginOnlyCustomization", Value: true, Names: namesHooks,
				ReadFrom: StrongestManagedLayer, SparesManaged: true, SparesPlugin: isAnyPlugin,
			},
			{Key: "async", Value: true, ReadFrom: TheEntry},
		},
		OffVariables: []OffVariable{
			{Name: "CLAUDE_CODE_SIMPLE", Key: "env.CLAUDE_CODE_SIMPLE"},
			{Name: "CLAUDE_CODE_SAFE_MODE", Key: "env.CLAUDE_CODE_SAFE_MODE"},
			{Name: "CLAUDE_CODE_RESTRICTED"},
		},
		SubfolderGap: &SubfolderGap{LocalFile: localFile, StartVariable: "CLAUDE_PROJECT_DIR"},
		Oldest: &Oldest{
			Version: "2.1.358",
			Risk:    "may approve an `ask` unseen under bypassPermissions",
		},
	}
}

func claudeFolder(env environ.Env) string { return inHome(".claude", "CLAUDE_CONFIG_DIR")(env) }

func isForced(plugin Plugin) bool { return plugin.IsForced }

func isAnyPlugin(Plugin) bool { return true }

func namesHooks(list []string, _ Installation) bool { return slices.Contains(list, "hooks") }
