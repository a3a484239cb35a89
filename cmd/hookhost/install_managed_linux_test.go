package main

import (
	"os"
	"strings"
	"testing"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/test/scratch"
)

// withOwnEtc returns a repository, and a way to run a script in a mount namespace whose
// /etc is ../etc. The script must succeed, and all that it prints is returned.
func withOwnEtc(t *testing.T) (scratch.World, func(script string) string) {
	scratch.Binary(t)
	w := scratch.Repo(t)
	w.Sh("mkdir ../etc")
	const mount = `mount --bind ../etc /etc; exec 2>&1; `
	if w.Exec("", "unshare", "-rm", "sh", "-ec", mount).Status != 0 {
		t.Skip("this machine has no mount namespaces")
	}
	return w, func(script string) string {
		t.Helper()
		r := w.Exec("", "unshare", "-rm", "sh", "-ec", mount+script)
		if r.Status != 0 {
			t.Fatalf("%s: %+v", script, r)
		}
		return r.Stdout
	}
}

func TestManagedInstallKeepsAnAdministratorsSettings(t *testing.T) {
	t.Parallel()
	w, run := withOwnEtc(t)
	theirs := map[string]string{
		"../etc/claude-code/managed-settings.json": `{"model": "ours"}`,
		"../etc/gemini-cli/settings.json":          "{\r\n\t// Ours.\r\n\t\"general\": {}\r\n}\r\n",
		"../etc/codex/hooks.json":                  `{"hooks":{"Stop":[{"hooks":[{"command":"audit"}]}]}}`,
		"../etc/opencode/opencode.json":            `{"plugin":["audit"]}`,
	}
	for name, settings := range theirs {
		w.Write(name, settings)
	}
	const dropIn = "../etc/claude-code/managed-settings.d/hookhost.json"
	w.Expect(run("hookhost install --managed --dry-run"), "+++ /etc/cursor/hooks.json")
	w.Expect(run("! hookhost install --managed --harness claude,pi"), "no managed settings for Pi")
	w.Write("../etc/cursor/hooks.json", "{")
	w.Expect(run("! hookhost install --managed"), "/etc/cursor/hooks.json:1: it is not valid JSON")
	if disk.Exists(w.Path(dropIn)) {
		t.Fatal("a dry run or a failure wrote a file")
	}
	w.Sh("rm -r ../etc/cursor")

	w.Expect(run("umask 077; hookhost install --managed"), "no managed settings for Amp, Antigravity", "!can't read")
	w.Expect(w.Read(dropIn), "'"+scratch.Binary(t)+"' hook --harness claude --managed")
	w.Expect(w.Read("../etc/opencode/opencode.json"), `["audit","file:///etc/opencode/plugins/hookhost.js"]`)
	w.Expect(run("hookhost install --managed"), "!Wrote")
	w.Silent(w.Sh("find ../home ../state -mindepth 1 2>/dev/null || true"))
	run("hookhost status --strict --harness claude,codex,copilot,cursor,opencode")

	w.Write("../etc/opencode/opencode.json", theirs["../etc/opencode/opencode.json"])
	w.Expect(run("! hookhost status --harness opencode"), " broken ", "doesn't name it", "install --managed")
	run("hookhost install --managed; hookhost uninstall --managed")
	for name, settings := range theirs {
		if got := w.Read(name); got != settings {
			t.Errorf("%s was %q, and is %q", name, settings, got)
		}
	}
	if left := strings.Fields(w.Sh("find ../etc -type f")); len(left) != len(theirs) {
		t.Errorf("files were left behind: %q", left)
	}
}

func TestAManagedEntryGuardsBesideTheOthers(t *testing.T) {
	t.Parallel()
	w, run := withOwnEtc(t)
	run("hookhost install --managed --harness claude; hookhost init --harness claude")
	w.Write("../payload", w.Payload("s", "Bash", map[string]string{"command": "git push"}))
	replies := run(`for entry in --managed --user ""; do hookhost hook --harness claude $entry < ../payload; done`)
	if log := w.Hookhost("log"); strings.Count(log, "git push") != 1 || strings.Count(replies, `"deny"`) != 3 {
		t.Errorf("three entries should give one verdict:\n%s%s", log, replies)
	}
	w.Expect(run("hookhost explain 'rm /etc/github-copilot/policy.d/hookhost.json'"), "protect/self")

	// These turn off only the project's entries.
	const status = "hookhost status --strict --harness claude"
	w.Write(".claude/settings.local.json", `{"disableAllHooks": true}`)
	w.Write("../etc/claude-code/managed-settings.json", `{"allowManagedHooksOnly": true}`)
	w.Expect(run(status), " guarded ", "managed-settings.d/hookhost.json")
	w.Write("../etc/claude-code/managed-settings.json", `{"disableAllHooks": true}`)
	w.Expect(run("! "+status), " broken ", "ask your administrator")
}

func TestManagedInstallWarnsOfItsBinary(t *testing.T) {
	t.Parallel()
	w, run := withOwnEtc(t)
	w.Sh("mkdir -m 755 ../etc/bin ../etc/links; ln -s ../bin/hookhost ../etc/links/hookhost")
	w.Sh("install -m 755 " + scratch.Binary(t) + " ../etc/bin")
	const install = "/etc/links/hookhost install --managed --harness claude"
	if os.Getuid() == 0 { // in anyone else's namespace, / is not root's
		w.Expect(run(install), "!warning")
	}
	w.Expect(run("chmod 777 /etc/bin; "+install), "could replace /etc/links/hookhost, as anyone can write to /etc/bin")
	w.Expect(run("chmod 750 /etc/bin; "+install), "can't run /etc/links/hookhost, as /etc/bin has the mode 0750")
	w.Expect(run("chmod 700 /etc/claude-code; "+install), "can't read /etc/claude-code/managed-settings.d/")
}

func TestCopilotsManagedEntriesNeedNoShell(t *testing.T) {
	t.Parallel()
	w, run := withOwnEtc(t)
	const file = "../etc/github-copilot/policy.d/hookhost.json"
	const throughShell = `{"bash": "'/gone/hookhost' hook --harness copilot --event agentStop --managed"}`
	w.Write(file, `{"version": 1, "hooks": {"agentStop": [`+throughShell+`]}}`)
	run("hookhost install --managed --harness copilot")
	installed := w.Read(file)
	w.Expect(installed, `"exec"`, `"args"`, `"bash"`, "!powershell", "!/gone")

	w.Write(file, strings.ReplaceAll(installed, scratch.Binary(t), "/gone/hookhost"))
	w.Expect(run("! hookhost status --harness copilot"), " broken ", "/gone/hookhost, which is gone")
	run("hookhost install --managed --harness copilot; hookhost status --strict --harness copilot")
	if renewed := w.Read(file); renewed != installed {
		t.Errorf("it was %s, and is renewed as %s", installed, renewed)
	}
}
