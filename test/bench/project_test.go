package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hookhost/hookhost/test/scratch"
)

// filler returns about so many bytes of text.
func filler(size int) string {
	const line = "a line of data, 0123456789 abcd\n"
	return strings.Repeat(line, size/len(line))
}

// project returns a repository with the default policies. Beside it is a file
// CALL.json with the payload of each call.
func project(b *testing.B) scratch.World {
	w := scratch.Repo(b)
	w.Hookhost("init")
	w.Write("app.go", "package app\n\n"+strings.Repeat("// a line of code\n", 200)+"var old = 1\n")
	edit := map[string]string{"file_path": w.Path("app.go"), "old_string": "old", "new_string": "fresh"}
	write := map[string]string{"file_path": w.Path("big.txt"), "content": filler(1 << 20)}
	afterList := map[string]any{
		"hook_event_name": "PostToolUse",
		"session_id":      "s",
		"cwd":             w.Dir,
		"tool_name":       "Bash",
		"tool_input":      map[string]string{"command": "ls -la"},
		"tool_response":   map[string]string{"stdout": filler(1 << 10), "stderr": ""},
	}
	for call, payload := range map[string]string{
		"ls":         w.Payload("s", "Bash", map[string]string{"command": "ls -la"}),
		"after-ls":   scratch.JSON(afterList),
		"force-push": w.Payload("s", "Bash", map[string]string{"command": "git push --force"}),
		"npm":        w.Payload("s", "Bash", map[string]string{"command": "npm publish"}),
		"edit":       w.Payload("s", "Edit", edit),
		"1MB-write":  w.Payload("s", "Write", write),
	} {
		w.Write("../"+call+".json", payload)
	}
	return w
}

// withPlugins returns a project whose lock has only third-party plugins. Five of
// them concern `npm publish`, and each of the others a program of its own.
func withPlugins(b *testing.B, plugins int) scratch.World {
	const concerned = 5
	w := project(b)
	w.Write("plugins.lock", "version = 1\n")
	config := ""
	for i := range plugins {
		name := fmt.Sprint("p", i)
		program := name
		if i < concerned {
			program = "npm"
		}
		config += fmt.Sprintf("[plugins.%s.config]\nprogram = %q\nmessage = %q\n", name, program, name)
		w.Hookhost("add", "--yes", "--name", name, scratch.Plugin(b, "test/bench/testdata/refuser"))
	}
	w.Write("hookhost.toml", config)
	w.Hookhost("sync")
	return w
}

// warm returns the world with the resident turned on.
func warm(w scratch.World) scratch.World {
	w = w.With("HOOKHOST_RESIDENT=1")
	w.T.Cleanup(func() { w.Hookhost("resident", "stop") })
	return w
}
