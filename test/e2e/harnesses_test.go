//go:build e2e && linux

package e2e

import (
	"cmp"
	"fmt"

	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/harness/install"
	"github.com/hookhost/hookhost/test/scratch"
)

// agent is how to start one harness, and how its tools are called.
type agent struct {
	name string
	// installsAs, if set, is its name for --harness: it is another version of that one.
	installsAs string
	// shortByDefault keeps it to TestShortRun, unless -harnesses names it. Such a harness
	// has a file of its own, whose init adds it to harnesses.
	shortByDefault bool
	// onlyRun, if set, stands for the short run and for the full suite, which takes for
	// granted what this harness can't do.
	onlyRun func(r rig)
	// pkg is its package on npm, as NAME@VERSION.
	pkg string
	// program is a glob below node_modules.
	program string
	// unpack, if set, makes the program from what npm has installed.
	unpack func() error
	// setUp points it at the model, and returns its variables.
	setUp func(w scratch.World, url string) []string
	// trust does what a person would when the harness asks, if it does.
	trust func(w scratch.World)
	// args start a session that follows a prompt, and ends.
	args func(prompt string) []string
	// shell, edit and read return a use of its tool for each job.
	shell func(command string) step
	edit  func(path, old, fresh string) step
	read  func(path string) step
}

// dialect returns its name for --harness.
func (h agent) dialect() string { return cmp.Or(h.installsAs, h.name) }

// use returns a use of a tool. args are the name and the value of each argument.
func use(tool string, args ...string) step {
	o := object{}
	for i := 0; i < len(args); i += 2 {
		o[args[i]] = args[i+1]
	}
	return step{tool: tool, args: o}
}

var harnesses = []agent{
	{
		name: "claude", pkg: "@anthropic-ai/claude-code@2.1.358", program: "@anthropic-ai/claude-code-linux-*/claude",
		setUp: func(w scratch.World, url string) []string {
			w.Write("../home/.claude/settings.json", `{"skipWebFetchPreflight": true}`)
			return []string{
				"ANTHROPIC_BASE_URL=" + url,
				"ANTHROPIC_API_KEY=none",
				"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
				"DISABLE_AUTOUPDATER=1",
			}
		},
		args: func(prompt string) []string {
			const tools = "Bash,Read,Write,Edit,WebFetch,Agent"
			return []string{"-p", prompt, "--permission-mode", "default", "--allowedTools", tools}
		},
		shell: func(command string) step { return use("Bash", "command", command) },
		edit: func(path, old, fresh string) step {
			return use("Edit", "file_path", path, "old_string", old, "new_string", fresh)
		},
		read: func(path string) step { return use("Read", "file_path", path) },
	},
	{
		name: "codex", pkg: "@openai/codex@0.177.3", program: ".bin/codex",
		setUp: func(w scratch.World, url string) []string {
			w.Write("../home/.codex/config.toml", `model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
web_search = "disabled"
sandbox_mode = "danger-full-access"
analytics.enabled = false
features.plugins = false
features.apps = false
model_providers.mock = { name = "mock", base_url = "`+url+`/v1", env_key = "MOCK_KEY", wire_api = "responses" }
`)
			return []string{"MOCK_KEY=none"}
		},
		// What /hooks saves. Codex runs the hooks only if our hashes are its own.
		trust: func(w scratch.World) {
			d, _ := harness.Named("codex")
			scope := install.Scope{Root: w.Dir, Env: w.Env}
			entries, err := scope.Entries(d)
			w.Must(err)
			config := w.Read("../home/.codex/config.toml")
			config += fmt.Sprintf("[projects.%q]\ntrust_level = \"trusted\"\n", w.Dir)
			for _, entry := range entries {
				key, hash := harness.CodexTrust(scope.File(d), entry)
				config += fmt.Sprintf("[hooks.state.%q]\ntrusted_hash = %q\n", key, hash)
			}
			w.Write("../home/.codex/config.toml", config)
		},
		args:  func(prompt string) []string { return []string{"exec", prompt} },
		shell: func(command string) step { return use("exec_command", "cmd", command) },
		edit: func(path, old, fresh string) step {
			const patch = "*** Begin Patch\n*** Update File: %s\n@@\n-%s\n+%s\n*** End Patch\n"
			return step{tool: "apply_patch", args: fmt.Sprintf(patch, path, old, fresh)}
		},
		read: func(path string) step { return use("exec_command", "cmd", "cat "+path) },
	},
	{
		name: "gemini", pkg: "@google/gemini-cli@0.72.0", program: ".bin/gemini",
		setUp: func(w scratch.World, url string) []string {
			w.Write("../home/.gemini/settings.json", `{"security": {"auth": {"selectedType": "gemini-api-key"}},
				"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
				"privacy": {"usageStatisticsEnabled": false}}`)
			w.Write("../home/.gemini/trustedFolders.json", "{}")
			return []string{"GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_API_KEY=none"}
		},
		trust: func(w scratch.World) {
			w.Write("../home/.gemini/trustedFolders.json", scratch.JSON(object{w.Dir: "TRUST_FOLDER"}))
		},
		args:  func(prompt string) []string { return []string{"-m", "gemini-2.5-pro", "--yolo", "-p", prompt} },
		shell: func(command string) step { return use("run_shell_command", "command", command) },
		edit: func(path, old, fresh string) step {
			return use("replace", "file_path", path, "old_string", old, "new_string", fresh, "instruction", "replace")
		},
		read: func(path string) step { return use("read_file", "file_path", path) },
	},
	{
		name: "copilot", pkg: "@github/copilot@1.0.102", program: ".bin/copilot",
		setUp: func(w scratch.World, url string) []string {
			w.Write("../home/.copilot/config.json", "{}")
			return []string{
				"COPILOT_OFFLINE=true",
				"COPILOT_AUTO_UPDATE=false",
				"COPILOT_PROVIDER_BASE_URL=" + url + "/v1",
				"COPILOT_PROVIDER_API_KEY=none",
				"COPILOT_MODEL=mock",
			}
		},
		trust: func(w scratch.World) {
			w.Write("../home/.copilot/config.json", scratch.JSON(object{"trustedFolders": []string{w.Dir}}))
		},
		args: func(prompt string) []string {
			return []string{"-p", prompt, "--allow-all-tools", "--allow-all-paths", "--allow-all-urls"}
		},
		shell: func(command string) step { return use("bash", "command", command, "description", "a step") },
		edit: func(path, old, fresh string) step {
			return use("edit", "path", path, "old_str", old, "new_str", fresh)
		},
		read: func(path string) step { return use("view", "path", path) },
	},
	{
		name: "opencode", pkg: "opencode-ai@1.19.5", program: "opencode-linux-*/bin/opencode",
		setUp: setUpOpenCode,
		args:  func(prompt string) []string { return []string{"run", prompt} },
		shell: func(command string) step { return use("bash", "command", command, "description", "a step") },
		edit: func(path, old, fresh string) step {
			return use("edit", "filePath", path, "oldString", old, "newString", fresh)
		},
		read: func(path string) step { return use("read", "filePath", path) },
	},
	{
		name: "pi", pkg: "@earendil-works/pi-coding-agent@1.10.0", program: ".bin/pi",
		setUp: func(w scratch.World, url string) []string {
			provider := object{
				"baseUrl": url + "/v1",
				"api":     "openai-completions",
				"apiKey":  "none",
				"models":  []object{{"id": "mock"}},
			}
			w.Write("../home/.pi/agent/models.json", scratch.JSON(object{"providers": object{"mock": provider}}))
			w.Write("../home/.pi/agent/trust.json", "{}")
			return []string{"PI_OFFLINE=1", "PI_TELEMETRY=0"}
		},
		trust: func(w scratch.World) { w.Write("../home/.pi/agent/trust.json", scratch.JSON(object{w.Dir: true})) },
		args:  func(prompt string) []string { return []string{"--provider", "mock", "--model", "mock", "-p", prompt} },
		shell: func(command string) step { return use("bash", "command", command) },
		edit: func(path, old, fresh string) step {
			return step{tool: "edit", args: object{"path": path, "edits": []object{{"oldText": old, "newText": fresh}}}}
		},
		read: func(path string) step { return use("read", "path", path) },
	},
}

func setUpOpenCode(w scratch.World, url string) []string {
	provider := object{
		"npm":     "@ai-sdk/openai-compatible",
		"options": object{"baseURL": url + "/v1", "apiKey": "none"},
		"models":  object{"mock": object{}},
	}
	w.Write("../config/opencode/opencode.json", scratch.JSON(object{
		"model":      "mock/mock",
		"provider":   object{"mock": provider},
		"autoupdate": false,
		"share":      "disabled",
	}))
	return []string{
		"OPENCODE_DISABLE_MODELS_FETCH=1",
		"OPENCODE_DISABLE_DEFAULT_PLUGINS=1",
		"OPENCODE_DISABLE_LSP_DOWNLOAD=1",
		"npm_config_offline=true",
	}
}
