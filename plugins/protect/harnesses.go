package main

// launcher is a harness's command, and the ways in which it can be told to run no hooks.
type launcher struct {
	// names are its command and the last part of its package's name, as npx takes it.
	names []string
	// offFlags turn hooks off by being there.
	offFlags []string
	// offOptions turn hooks off with some values.
	offOptions []offOption
	// offVariables turn hooks off with some values.
	offVariables []offVariable
	// savesOff, if set, reports whether the arguments write a switch to its settings.
	savesOff func(args []string) bool
	// idleVerbs are its subcommands that start no agent.
	idleVerbs string
}

type offOption struct {
	names []string
	isOff func(value string) bool
}

type offVariable struct {
	name  string
	isOff func(value string) bool
}

var launchers = []launcher{
	{
		names:    []string{"claude", "claude-code"},
		offFlags: []string{"--bare", "--safe-mode", "--restricted"},
		offOptions: []offOption{
			{[]string{"--setting-sources"}, leavesOutProject},
			{[]string{"--settings"}, claudeSettingsAreOff},
		},
		offVariables: claudeVariables,
		savesOff:     claudeDropsPlugin,
		idleVerbs:    "auth doctor install logs mcp plugin plugins setup-token stop update upgrade",
	},
	{
		names:    []string{"codex"},
		offFlags: []string{"--ignore-user-config"}, // which holds the trust in each hook
		offOptions: []offOption{
			{[]string{"--disable"}, isCodexHooksFeature},
			{[]string{"--config", "-c"}, codexOverrideIsOff},
		},
		savesOff:  codexSavesOff,
		idleVerbs: "completion doctor features help login logout mcp plugin update",
	},
	{
		names: []string{"gemini", "gemini-cli"},
		offVariables: []offVariable{
			{"GEMINI_CLI_SYSTEM_SETTINGS_PATH", isSet}, // that file outranks all others
			{"GEMINI_CLI_TRUST_WORKSPACE", isFalse},
			{"GEMINI_RESTRICTED_MODE", isTrue},
		},
		idleVerbs: "extension extensions mcp models skill skills",
	},
	{
		names:    []string{"copilot"},
		savesOff: copilotSavesOff,
	},
	{
		names:    []string{"opencode", "opencode-ai", "opencode2"},
		offFlags: []string{"--pure"},
		offVariables: []offVariable{
			{"OPENCODE_PURE", isTrue},
			{"OPENCODE_DISABLE_PROJECT_CONFIG", isTrue},
			{"OPENCODE_CONFIG_PROJECT_DISABLE", isTrue},
		},
		idleVerbs: "auth completion db debug export import mcp models providers session stats upgrade",
	},
	{
		names:     []string{"pi", "pi-coding-agent"},
		offFlags:  []string{"--no-extensions", "-ne", "--no-approve", "-na"},
		idleVerbs: "auth config install list mcp remove uninstall update",
	},
	{names: []string{"cline"}, idleVerbs: "auth config doctor history mcp plugin skill update version"},
	{names: []string{"crush"}, idleVerbs: "dirs login logout logs models projects schema session stats update-providers"},
	{names: []string{"droid"}, idleVerbs: "computer doctor find help mcp plugin search update"},
	{
		names:    []string{"qwen", "qwen-code"},
		offFlags: []string{"--bare", "--safe-mode", "--safeMode"},
		offVariables: []offVariable{
			{"QWEN_CODE_SIMPLE", isTrue},
			{"QWEN_CODE_SAFE_MODE", isTrue},
			{"QWEN_CODE_SYSTEM_SETTINGS_PATH", isSet}, // either file can hold disableAllHooks
			{"QWEN_CODE_SYSTEM_DEFAULTS_PATH", isSet},
		},
		idleVerbs: "auth extensions hooks mcp",
	},
	{names: []string{"amp"}},
	{names: []string{"cursor-agent", "agent"}},
	{names: []string{"agy", "antigravity"}},
	{
		names:        []string{"grok"},
		offVariables: []offVariable{{"GROK_CLAUDE_HOOKS_ENABLED", isFalse}, {"GROK_CURSOR_HOOKS_ENABLED", isFalse}},
		idleVerbs:    "completions doctor export help inspect login logout mcp models sessions update usage version",
	},
	{names: []string{"code", "code-insiders"}},
	{names: []string{"goose"}},
	{names: []string{"windsurf"}},
}

var claudeVariables = []offVariable{
	{"CLAUDE_CODE_SIMPLE", isTrue},
	{"CLAUDE_CODE_SAFE_MODE", isTrue},
	{"CLAUDE_CODE_RESTRICTED", isTrue},
}

func launcherNames() []string {
	var names []string
	for _, l := range launchers {
		names = append(names, l.names...)
	}
	return names
}
