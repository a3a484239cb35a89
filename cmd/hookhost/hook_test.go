package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/test/scratch"
)

// warm turns the resident on, starts it, and stops it after the test.
func warm(w scratch.World) scratch.World {
	w = w.With("HOOKHOST_RESIDENT=1")
	w.T.Cleanup(func() { w.Hookhost("resident", "stop") })
	w.Bash("", "ls")
	w.Hookhost("resident", "status")
	return w
}

// event returns a payload of Claude Code's, with fields added.
func event(w scratch.World, name, session string, fields ...any) string {
	payload := map[string]any{"hook_event_name": name, "session_id": session, "cwd": w.Dir}
	for i := 0; i < len(fields); i += 2 {
		payload[fields[i].(string)] = fields[i+1]
	}
	return scratch.JSON(payload)
}

// bashPayload returns what Claude Code sends before a command, in the session "s".
func bashPayload(w scratch.World, command string) string {
	return w.Payload("s", "Bash", map[string]string{"command": command})
}

// The cases in testdata/cases are labelled by what real bash and git did.
func TestLabelledCommands(t *testing.T) {
	t.Parallel()
	cold := scratch.Repo(t)
	cold.Sh(`git config alias.p push
		git config alias.ship '!git push origin HEAD'
		git config alias.pf 'push --force'
		git config alias.oops 'commit --amend --no-edit'
		git config alias.st status`)
	cold.Hookhost("init")
	hot := warm(cold)
	files, _ := filepath.Glob(scratch.Module("testdata/cases/*.jsonl"))
	policy := regexp.MustCompile(`(?:"|\\n)\[([a-z]+)\] `)
	count := 0
	for _, file := range files {
		for line := range strings.Lines(cold.Read(file)) {
			var c struct {
				Command  string
				Policies []string
			}
			cold.Must(json.Unmarshal([]byte(line), &c))
			reply := cold.Bash("cold", c.Command)
			var got []string
			for _, match := range policy.FindAllStringSubmatch(reply, -1) {
				got = append(got, match[1])
			}
			count++
			saysSomethingElse := len(got) == 0 && reply != ""
			if !slices.Equal(slices.Compact(got), c.Policies) || saysSomethingElse {
				t.Errorf("%q: want %v, got %s", c.Command, c.Policies, reply)
			}
			if other := hot.Bash("warm", c.Command); other != reply {
				t.Errorf("%q: cold %s, warm %s", c.Command, reply, other)
			}
		}
	}
	cold.Expect(hot.Hookhost("resident", "status"), fmt.Sprint(" ", count, " calls"))
}

// internal/hook/contract_test.go has all that doesn't take a process.
func TestAWrongFlagStopsNoCall(t *testing.T) {
	t.Parallel()
	w := scratch.Repo(t)
	for _, d := range harness.All() {
		push := string(d.Sample(w.Dir, "git push"))
		wantStatus := 1
		if d.BlocksOnFailure {
			wantStatus = 0
		}
		r := w.Try(push, "hook", "--harness="+d.Name, "--bogus")
		if r.Status != wantStatus || r.Stdout != "" {
			t.Errorf("%s with a wrong flag: %+v", d.Name, r)
		}
	}
}

func TestOnlyConcernedPluginsLoad(t *testing.T) {
	t.Parallel()
	w := scratch.Repo(t)
	w.Hookhost("init")
	cold := w.With("XDG_CACHE_HOME=" + w.Top + "/cache")
	for _, command := range []string{"ls", "git status"} {
		w.Silent(cold.Bash("s", command))
		if compiled, _ := filepath.Glob(w.Top + "/cache/hookhost/compiled/*/*/sums"); len(compiled) > 0 {
			t.Errorf("%s compiled %v", command, compiled)
		}
	}
	explained := w.Hookhost("explain", "--json", "git push")
	w.Expect(strings.Join(strings.Fields(explained), ""), `"loaded":["push","rewrite"]`)
}

func TestOnlyTheRelayHasAnInit(t *testing.T) {
	t.Parallel()
	trace := scratch.New(t).With("GODEBUG=inittrace=1").Try("", "version").Stderr
	ours := regexp.MustCompile(`(?m)^init (main|github.com/hookhost/\S+|os) `).FindAllString(trace, -1)
	want := []string{"init github.com/hookhost/hookhost/internal/hook/relay ", "init os "}
	if runtime.GOOS == "linux" && !slices.Equal(ours, want) {
		t.Errorf("got %q", ours)
	}
}

func TestDamagedCacheChangesNoVerdict(t *testing.T) {
	w := scratch.Repo(t)
	w = w.With("XDG_CACHE_HOME=" + w.Top + "/cache")
	w.Write("hookhost.toml", "[plugins.rewrite.config]\nallow_branches = [\"x\"]\n")
	want := w.Bash("", "git reset --hard")
	w.Expect(want, "[rewrite]", "!notice")
	for name, damage := range map[string]func(path string, data []byte) []byte{
		"truncated": func(_ string, data []byte) []byte { return data[:len(data)/2] },
		"flipped": func(path string, data []byte) []byte {
			if len(data) > 0 && filepath.Base(path) != "sums" {
				data[rand.IntN(min(len(data), 2000))] ^= 0x40
			}
			return data
		},
	} {
		w.Must(filepath.WalkDir(w.Top+"/cache", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				err = os.WriteFile(path, damage(path, []byte(w.Read(path))), 0o600)
			}
			return err
		}))
		for range 2 {
			if got := w.Bash("", "git reset --hard"); got != want {
				t.Errorf("%s: %s", name, got)
			}
		}
	}
}

func TestUnwritableHomeChangesNoVerdict(t *testing.T) {
	w := scratch.Repo(t)
	// With no cache, each call compiles its plugins before its deadline, so there is only one.
	w.Write(lock.FileName, string(project.BuiltinPins([]string{"rewrite"}).Format()))
	want := w.Bash("s", "git reset --hard")
	w.Expect(want, "[rewrite]")
	homeless := w.With("HOME=", "XDG_CACHE_HOME=", "XDG_STATE_HOME=", "XDG_CONFIG_HOME=")
	skipIfLate := func(reply string) {
		if strings.Contains(reply, "`rewrite` had not finished") {
			t.Skip("this machine is too busy to compile a plugin before the deadline")
		}
	}
	if got := homeless.Bash("s", "git reset --hard"); got != want {
		skipIfLate(got)
		t.Errorf("with no home: %s", got)
	}
	if w.Exec("", "sh", "-c", "unshare -rm mount -t tmpfs none ../home").Status != 0 {
		t.Skip("this machine has no mount namespaces")
	}
	w = w.With("XDG_CACHE_HOME=", "XDG_STATE_HOME=", "XDG_RUNTIME_DIR="+w.Top+"/home", "HOOKHOST_RESIDENT=1")
	for _, mount := range []string{
		"mount -t tmpfs -o ro none ~",
		"mount -t tmpfs -o size=64k none ~; cat /dev/zero > ~/fill 2>/dev/null",
		"mount -t tmpfs -o size=3m none ~",
	} {
		script := mount + "; hookhost hook --harness claude; hookhost resident stop >/dev/null"
		r := w.Exec(bashPayload(w, "git reset --hard"), "unshare", "-rm", "sh", "-c", script)
		if r != (scratch.Result{Stdout: want}) {
			skipIfLate(r.Stdout)
			t.Errorf("%s: %+v", mount, r)
		}
	}
}

func TestLimits(t *testing.T) {
	w := scratch.Repo(t)
	w.Hookhost("init")
	bash := func(command string) string { return bashPayload(w, command) }
	pushWithin := func(before, after string, times int) string {
		return bash(strings.Repeat(before, times) + "git push" + strings.Repeat(after, times))
	}
	pushAfter := func(commands string) string { return bash(commands + "git push") }
	deepList := strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000)
	deepPush := strings.Replace(bash("git push"), `{"command"`, `{"x":`+deepList+`,"command"`, 1)
	manyPushes := "for i in {1..200}; do :; done; " + numbered("git push origin b%d;", 8_000)
	for name, c := range map[string]struct{ payload, want string }{
		"nested substitutions": {pushWithin("$(", ")", 100_000), "limit"},
		"brace bomb":           {bash("echo " + strings.Repeat("{a,b}", 60) + "; git push"), "limit"},
		"doubling variable":    {bash("a=x; " + strings.Repeat("a=$a$a; ", 60) + "git push"), "limit"},
		"recursive function":   {bash("f() { f; f; }; f; git push"), "limit"},
		"padding":              {pushWithin(" ", " ", 50<<20), "limit of 64 MiB"},
		"padding by commands":  {bash(strings.Repeat("a;", 2<<20) + "git push"), "limit"},
		"padding by depth":     {deepPush, "limit"},
		"padding by findings":  {bash(manyPushes), "deny"},
		"padding by arguments": {pushAfter(numbered("echo "+strings.Repeat("x ", 20)+"%d;", 20_000)), "deny"},
		"256 levels":           {pushWithin("$(", ")", 256), "[push]"},
		"large heredoc":        {pushAfter("cat > x <<E\n" + strings.Repeat("git reset --hard\n", 1<<16) + "E\n"), "[push]"},
		"2,000 commands":       {pushAfter(numbered("echo %d > out; ", 2000)), "[push]"},
	} {
		// The cap is on what the process holds, since Go and wazero reserve far more.
		r := w.Exec(c.payload, "sh", "-c", "ulimit -d 1000000; exec hookhost hook --harness claude")
		deniedRightly := strings.Contains(r.Stdout, `"deny"`) && strings.Contains(r.Stdout, c.want)
		if !deniedRightly || strings.Contains(r.Stdout, "notice") || len(r.Stdout) > 10_000 {
			t.Errorf("%s: %.600s %.600s", name, r.Stdout, r.Stderr)
		}
	}
	// Its facts are past 2 MiB, and so are judged in a worker.
	largeWrite := map[string]string{"file_path": "a.txt", "content": strings.Repeat("git push\n", 200_000)}
	w.Silent(w.Hook(w.Payload("s", "Write", largeWrite)))
}

func TestAShortCallIsNotRefusedForTheSizeOfAFile(t *testing.T) {
	t.Parallel()
	w := scratch.Repo(t)
	w.Hookhost("init")
	w.Write("hookhost.toml", `[plugins.destructive.config]
		allow_paths = ["**"]
		[[plugins.rules.config.rule]]
		id = "keep"
		removes = "precious"
		message = "m"`)
	w.Hookhost("add", "rules")
	w.Write("big.bin", strings.Repeat("\x00", 6<<20))
	w.Write("big.csv", strings.Repeat("<"+strings.Repeat(",<", 100)+"\n", 50_000))
	w.Write("small.txt", "precious\n")
	for _, line := range []string{
		"cp a.txt big.bin", "echo x >> big.bin", "rm big.bin; echo x > b",
		"cp a.txt big.csv", "echo x >> big.csv", "rm big.csv; echo x > b",
	} {
		w.Silent(w.Bash("", line))
	}
	w.Expect(w.Bash("", "cp a.txt big.csv; rm big.bin small.txt"), "[rules]", "small.txt", "!limit")
}

func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func TestProjectsThatJudge(t *testing.T) {
	t.Parallel()
	w := scratch.Repo(t)
	w.Hookhost("init")
	w.Sh("git worktree add -q ../linked; git init -q ../lax; echo 'version = 1' > ../lax/plugins.lock")
	w.Write("hookhost.toml", "[plugins.protect.config]\npaths = [\"a.txt\"]\n")
	lax, linked := w.In("../lax"), w.In("../linked")

	w.Silent(lax.Bash("began-there", "git push"))
	w.Expect(lax.Bash("began-there", "echo x > ../project/a.txt"), "[protect]")
	w.Silent(w.Bash("began-here", "ls"))
	w.Expect(lax.Bash("began-here", "git push"), "[push]")
	w.Expect(linked.Bash("in-worktree", "echo x > a.txt"), "[protect]")
	w.Silent(linked.Bash("began-here", "rm -rf sub"))
	w.Expect(w.In("sub").Bash("", "echo x > ../a.txt"), "[protect]")
}

func TestTheBinaryIsGuardedWhereverTheShellFindsIt(t *testing.T) {
	w := scratch.Repo(t)
	w.Write(lock.FileName, string(project.BuiltinPins([]string{"protect"}).Format()))
	w.Expect(w.Bash("s", `rm "$(command -v hookhost)"`), "[protect]")
	w.Expect(w.Bash("s", `chmod -x $(which hookhost)`), "[protect]")
	w.Silent(w.Bash("s", `ls -l $(which hookhost)`))
}
