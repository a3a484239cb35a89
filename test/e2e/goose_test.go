//go:build e2e && linux

package e2e

import "github.com/hookhost/hookhost/test/scratch"

func init() {
	harnesses = append(harnesses, agent{
		name: "goose", shortByDefault: true, onlyRun: gooseRun,
		pkg: "@aaif/goose-binary-" + npmPlatform() + "@1.52.0", program: "@aaif/goose-binary-linux-*/bin/goose",
		setUp: func(w scratch.World, url string) []string {
			w.Write("../config/goose/config.yaml", "GOOSE_TELEMETRY_ENABLED: false\n")
			return []string{
				"GOOSE_PROVIDER=openai",
				"GOOSE_MODEL=mock",
				"GOOSE_MODE=auto",
				"GOOSE_DISABLE_KEYRING=1",
				"OPENAI_HOST=" + url,
				"OPENAI_API_KEY=none",
			}
		},
		args:  func(prompt string) []string { return []string{"run", "--text", prompt} },
		shell: func(command string) step { return use("shell", "command", command) },
		edit: func(path, old, fresh string) step {
			return use("edit", "path", path, "before", old, "after", fresh)
		},
		read: func(path string) step { return use("shell", "command", "cat "+path) },
	})
}

// gooseRun also shows the blind spot that `status` warns of, so that we learn when it is gone.
func gooseRun(r rig) {
	subagent := r.script(r.shell("echo unseen"))
	shortRun(r, use("delegate", "instructions", "Follow "+subagent))
	r.Expect(r.model.resultsOf(subagent), "unseen")
	r.Expect(r.Hookhost("log"), "delegate", "!echo unseen")
}
