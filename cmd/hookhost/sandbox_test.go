package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/project/store"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/test/scratch"
)

// rogue returns a project with the plugin testdata/rogue, and a function that
// tells the plugin how to misbehave.
func rogue(t *testing.T) (w scratch.World, do func(mode, path string)) {
	w = scratch.Repo(t)
	w.Sh("cp " + scratch.Plugin(t, "cmd/hookhost/testdata/rogue") + " rogue.wasm")
	w.Hookhost("add", "--yes", "rogue.wasm")
	return w, func(mode, path string) {
		w.Write("hookhost.toml", fmt.Sprintf("[plugins.rogue.config]\ndo = %q\npath = %q\n", mode, path))
	}
}

func TestMisbehaviourCostsOneNotice(t *testing.T) {
	w, do := rogue(t)
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a plugin reached the network")
	}))
	defer server.Close()
	for mode, cause := range map[string]string{
		"loop":       "time limit",
		"recurse":    "", // it may run out of stack, memory or time
		"flood":      "memory",
		"trap":       "on purpose",
		"exit":       "no answer",
		"nonsense":   "not the JSON",
		"huge":       "past the limit",
		"undeclared": "manifest doesn't have",
		"newer":      "ABI version 2",
		"http":       "not allowed",
		"variable":   "disabled",
		"imitate":    "another policy's line",
	} {
		do(mode, server.URL)
		reply := w.Bash(mode, "git push -f")
		w.Expect(reply, `"deny"`, "[push] `git push -f`", "[rewrite]", "notice: `rogue`", cause)
		w.Expect(reply, `!\n[push] all`, `!\u001b`, "!\u202e")
		if strings.Count(reply, "notice: ") != 1 {
			t.Errorf("%s: %s", mode, reply)
		}
	}
	w.Write("hookhost.toml", "[plugins.rogue]\non_error = \"deny\"\nconfig = { do = \"trap\" }\n")
	w.Expect(w.Bash("s", "ls"), `"deny"`, "[rogue]", "on purpose")
}

func TestNothingIsReachableButTheGrants(t *testing.T) {
	t.Parallel()
	w, do := rogue(t)
	w.Write("public/note", "open")
	w.Write("../outside", "private")
	w.Sh("ln -s ../../outside public/out; ln -s ../a.txt public/in; mkfifo public/fifo")
	for path, want := range map[string]string{
		"public/note":          "status:found,text:open",
		"public/none":          "status:missing",
		"public/fifo":          "status:missing",
		"sub/b.txt":            "status:found,text:b",
		"a.txt":                "refused",
		"none":                 "refused",
		"public/../a.txt":      "refused",
		"public/../../outside": "refused",
		w.Top + "/outside":     "refused",
		"public/out":           "refused",
		"public/in":            "refused",
	} {
		do("read", path)
		// A project's plugin reads no target outside the project, even one that is being written.
		w.Expect(w.Bash("", "echo x >> sub/b.txt; echo x >> ../outside"), want)
	}
	do("wasi", w.Path("a.txt"))
	reply := w.With("EXTISM_ENABLE_WASI_OUTPUT=").Bash("", "ls")
	w.Expect(reply, "read false, list false, write false, env 0, year 2022", "!to stdout")
	do("facts", "")
	w.Expect(w.Bash("", "git push"), "content false, push false")
	do("mask", "")
	unmasked := w.Hook(event(w, "PostToolUse", "s", "tool_name", "Read", "tool_response", "text"))
	w.Expect(unmasked, "needs the grant facts:content", "!redacted", "!updatedToolOutput")
}

func TestOnlyPinnedAndAcceptedBytesRun(t *testing.T) {
	w, do := rogue(t)
	do("count", "")
	hot := warm(w)
	both := func(parts ...string) {
		t.Helper()
		w.Expect(w.Bash("", "git push"), parts...)
		w.Expect(hot.Bash("", "git push"), parts...)
	}
	both("[rogue] call", "!notice")

	pinned := w.Read("rogue.wasm")
	w.Write("rogue.wasm", pinned+"\x00\x02\x01x") // still a valid module
	both("[push]", "![rogue]", "don't match the pinned hash")
	w.Expect(w.Try("", "verify").Stderr, "don't match")
	w.Sh("rm rogue.wasm")
	both("[push]", "![rogue]", "is missing")
	w.Write("rogue.wasm", pinned)

	// A lock that grants itself more needs a new consent, and none can reach outside.
	locked := w.Read("plugins.lock")
	w.Write("plugins.lock", strings.Replace(locked, "read:public/**", "read:**", 1))
	both("![rogue]", "hookhost sync")
	w.Write("plugins.lock", strings.Replace(locked, "read:public/**", "read:../**", 1))
	both("![rogue]", "[push]", "outside the project")
	w.Write("plugins.lock", strings.Replace(locked, `"read:public/**", `, "", 1))
	w.Expect(w.Try("", "verify").Stderr, "needs the grant read:public/**")
	w.Write("plugins.lock", locked)

	clone := w.With("XDG_STATE_HOME=" + w.Top + "/elsewhere")
	clone.Hookhost("verify")
	w.Expect(clone.Bash("", "git push"), "![rogue]", "hookhost sync")
	w.Expect(clone.Try("n\n", "sync").Stderr, "not accepted")
	w.Expect(clone.Try("y\n", "sync").Stdout, "read the project's files that match public/**", "Ready")
	w.Expect(clone.Bash("", "git push"), "[rogue]")
}

func TestAnImportThatIsNotOffered(t *testing.T) {
	t.Parallel()
	w := scratch.Repo(t)
	// (module (import "env" "system" (func)))
	module := "\x00asm\x01\x00\x00\x00\x01\x04\x01\x60\x00\x00\x02\x0e\x01\x03env\x06system\x00\x00"
	w.Write("bad.wasm", module)
	w.Expect(w.Try("", "add", "--yes", "bad.wasm").Stderr, "imports something that hookhost doesn't offer")
	w.Hookhost("init")
	pin := lock.Pin{Name: "bad", Source: "bad.wasm", SHA256: text.SHA256([]byte(module))}
	w.Must(store.RecordConsent(w.Env.Places(), pin.SHA256, pin.Grants))
	_, pinned, _ := strings.Cut(string(lock.Lock{pin}.Format()), "\n\n")
	w.Write("plugins.lock", w.Read("plugins.lock")+pinned)
	w.Expect(w.Bash("s", "git push"), "[push]", "notice: `bad` did not run: it imports", "!tell its author")
}

// A plugin leaves its module in the cache when it is loaded, so the cache shows which were.
func TestOnlyConcernedPluginsAreCompiled(t *testing.T) {
	w := initialised(t)
	w = w.With("XDG_CACHE_HOME=" + w.Top + "/cache")
	for _, c := range []struct {
		command  string
		compiled int
	}{
		{"ls", 0},
		{"git status", 0},
		{"git push", 2}, // push and rewrite
	} {
		w.Bash("s", c.command)
		compiled, _ := filepath.Glob(w.Top + "/cache/hookhost/compiled/*/*/sums")
		if len(compiled) != c.compiled {
			t.Errorf("after %s the cache holds %q, want %d modules", c.command, compiled, c.compiled)
		}
	}
	// A command that changes the lock compiles what is left, so that no hook has to.
	w.Write("plugins.lock", "version = 1\n")
	w.Hookhost("add", "generated")
	if compiled, _ := filepath.Glob(w.Top + "/cache/hookhost/compiled/*/*/sums"); len(compiled) != 3 {
		t.Errorf("after add the cache holds %q", compiled)
	}
}
