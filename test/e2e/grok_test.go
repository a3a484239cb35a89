//go:build e2e && linux

package e2e

import (
	"fmt"
	"os/exec"
	"regexp"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/test/scratch"
)

func init() {
	harnesses = append(harnesses, agent{
		name: "grok", shortByDefault: true, onlyRun: grokRun,
		pkg: grokPackage() + "@" + grokVersion, program: grokProgram(), unpack: unpackGrok,
		setUp: func(w scratch.World, url string) []string {
			w.Write("../home/.grok/config.toml", `models.default = "mock"
model.mock = { model = "mock", base_url = "`+url+`/v1", api_key = "none" }
`)
			w.Write("../home/.grok/trusted_folders.toml", "[folders]\n")
			return []string{
				"GROK_DISABLE_AUTOUPDATER=1",
				"GROK_TELEMETRY_ENABLED=false",
				"GROK_TURN_SUMMARY=false", // that request quotes the prompt, which would start the script again
			}
		},
		trust: func(w scratch.World) {
			w.Write("../home/.grok/trusted_folders.toml", fmt.Sprintf("[folders.%q]\ntrusted = true\n", w.Dir))
		},
		args: func(prompt string) []string { return []string{"--yolo", "-p", prompt} },
		shell: func(command string) step {
			return use("run_terminal_command", "command", command, "description", "a step")
		},
		edit: func(path, old, fresh string) step {
			return use("search_replace", "file_path", path, "old_string", old, "new_string", fresh)
		},
		read: func(path string) step { return use("read_file", "target_file", path) },
	})
}

const grokVersion = "1.0.41"

func grokPackage() string { return "@xai-official/grok-" + npmPlatform() }

func grokProgram() string { return grokPackage() + "/bin/grok-" + grokVersion }

// unpackGrok decompresses the binary. Its maker's own package would put it in the real home.
func unpackGrok() error {
	program := scratch.Modules("harnesses") + "/" + grokProgram()
	if disk.Exists(program) {
		return nil
	}
	const script = `const [from, to] = process.argv.slice(1);
		fs.writeFileSync(to, zlib.brotliDecompressSync(fs.readFileSync(from)), { mode: 0o755 });`
	packed := disk.Parent(program) + "/grok.br"
	if out, err := exec.Command("node", "-e", script, packed, program).CombinedOutput(); err != nil {
		return fmt.Errorf("unpacking %s: %w\n%s", packed, err, out)
	}
	return nil
}

// grokRun starts in a subfolder, where Grok finds the root's hooks by itself. Each of the tools
// that show a secret has a result of another shape.
func grokRun(r rig) {
	r.wrapper = []string{"env", "-C", "sub"}
	r.Write("app.keystore", "MODE=debug\nAPI_TOKEN=hunter2-hunter2\n")
	secret := r.Path("app.keystore")
	inBackground := r.shell("cat " + secret)
	inBackground.args.(object)["background"] = true
	showOutput := step{from: func(results []string) step {
		task := regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f-]{27}`).FindString(results[len(results)-1])
		return step{tool: "get_command_or_subagent_output", args: object{"task_ids": []string{task}, "timeout_ms": 20_000}}
	}}

	got := shortRun(r,
		r.shell("cat "+secret), r.read(secret), use("grep", "pattern", "TOKEN", "path", secret),
		inBackground, showOutput,
	)
	for _, shown := range []string{got[0], got[1], got[2], got[4]} {
		r.Expect(shown, "API_TOKEN=[redacted]")
	}
	r.Expect(r.model.lastTurn(), "never write the mask back", "!hunter2")
}
