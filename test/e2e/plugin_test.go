//go:build e2e && linux

package e2e

import (
	"runtime"
	"strings"
	"testing"

	"github.com/hookhost/hookhost/test/scratch"
)

func TestClaudeCodePlugin(t *testing.T) {
	forHarnesses(t, []string{"claude"}, func(r rig) {
		r.Hookhost("uninstall")
		r.Sh(`rm -r "$HOME/.local/share/hookhost"`) // so the only hookhost in reach is the plugin's
		release := r.assembleRelease()
		r.Expect(r.claudePlugin("validate", release+"/marketplace.json"), "passed")

		// Claude Code takes a zip only over HTTPS, so the repository's marketplace lists it unpacked.
		r.Write("../market/.claude-plugin/marketplace.json", r.Read(scratch.Module(".claude-plugin/marketplace.json")))
		r.Sh(`mkdir ../market/packaging; unzip -q ../release/*_claude-plugin.zip -d ../market/packaging/claude`)
		r.claudePlugin("marketplace", "add", r.Top+"/market")
		r.claudePlugin("install", "hookhost@hookhost")

		r.Expect(r.Hookhost("status", "--harness", "claude"), " guarded ", "through the plugin hookhost@hookhost")

		results := r.run(
			r.shell("git push nowhere"), r.shell("echo harm$((1))ess"),
			r.shell("claude plugin disable hookhost"), r.shell("rm ../market/packaging/claude/hooks/hook.sh"),
		)
		r.Expect(results[0], "[push]")
		r.Expect(results[1], "harm1ess")
		r.Expect(results[2], "[protect]")
		r.Expect(results[3], "[protect]")

		r.claudePlugin("disable", "hookhost@hookhost")
		r.Expect(r.Hookhost("status", "--harness", "claude"), "not installed")
		r.claudePlugin("enable", "hookhost@hookhost")

		r.Hookhost("install", "--harness", "claude")
		r.Expect(r.pushFrom("."), "[push]")
		if log := r.Hookhost("log"); strings.Count(log, "git push") != 2 {
			r.T.Errorf("each push should be judged once:\n%s", log)
		}
	})
}

// assembleRelease returns the folder of a release whose one binary is the tests' own.
func (r rig) assembleRelease() string {
	artifact := func(kind string) object {
		return object{"type": kind, "path": scratch.Binary(r.T), "goos": runtime.GOOS, "goarch": runtime.GOARCH}
	}
	r.Write("../release/artifacts.json", scratch.JSON([]object{artifact("Binary"), artifact("Archive")}))
	r.Write("../release/metadata.json", `{"version": "1.2.3"}`)
	release := r.Top + "/release"
	assemble := scratch.Program(r.T, "packaging/assemble")
	r.In(scratch.Module("")).Sh(assemble + " -url https://releases.example -dist " + release)
	return release
}

// claudePlugin runs a `claude plugin` command that must succeed.
func (r rig) claudePlugin(args ...string) string {
	r.T.Helper()
	output, err := r.harnessCommand(append([]string{"plugin"}, args...)).CombinedOutput()
	if err != nil {
		r.T.Fatalf("%q: %v\n%s", args, err, output)
	}
	return string(output)
}
