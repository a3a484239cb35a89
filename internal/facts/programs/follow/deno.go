package follow

import (
	"encoding/json"
	"maps"
	"path"
	"slices"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/sdk/options"
)

const denoTaskOptions options.Grammar = "c,config= cwd= f,filter= L,log-level= eval h,help"

// A denoConfig is a deno.json.
type denoConfig struct {
	Tasks map[string]denoTask

	path string
}

type denoTask struct {
	Command      string
	Dependencies []string
}

// UnmarshalJSON also reads a task that is only its command.
func (t *denoTask) UnmarshalJSON(data []byte) error {
	type fields denoTask
	if json.Unmarshal(data, &t.Command) != nil {
		_ = json.Unmarshal(data, (*fields)(t)) // a damaged task leaves the others good
	}
	return nil
}

// Deno follows `deno task`, which runs a task of deno.json or else a script of package.json.
func Deno(_ string, args []string, files Files) []Script {
	before := denoTaskOptions.Parse(args, options.Ordered|options.Exact)
	if len(before.Operands) == 0 || before.Operands[0] != "task" {
		return nil
	}
	parsed := denoTaskOptions.Parse(before.Operands[1:], options.Ordered|options.Exact)
	if len(parsed.Operands) == 0 || parsed.Has("help") {
		return nil
	}
	name := parsed.Operands[0]
	taskArgs := parsed.Operands[1:]
	cwd, hasCwd := parsed.Last("cwd")
	start := files.Path(cwd)
	named, _ := parsed.Last("config")
	config := findDenoConfig(files, start, named)

	var scripts []Script
	isListed := map[string]bool{}
	for _, task := range slices.Sorted(maps.Keys(config.Tasks)) {
		if matchesAny([]string{name}, task) {
			scripts = append(scripts, config.scripts(task, taskArgs, isListed)...)
		}
	}
	if len(isListed) == 0 {
		scripts = packageAround(files, start).scriptWithHooks(name, taskArgs)
	}
	if hasCwd {
		for i := range scripts {
			scripts[i].Dir = start
		}
	}
	return scripts
}

// findDenoConfig reads the config that is named, or else the nearest at or above a folder.
func findDenoConfig(files Files, start, named string) denoConfig {
	var candidates []string
	if named != "" {
		candidates = append(candidates, files.Path(named))
	}
	for dir := range disk.Upward(start) {
		candidates = append(candidates, disk.Join(dir, "deno.json"), disk.Join(dir, "deno.jsonc"))
	}
	for _, candidate := range candidates {
		config := denoConfig{path: candidate}
		if readJSON(files, candidate, &config) {
			return config
		}
	}
	return denoConfig{}
}

// scripts returns a task after those that it depends on, and none that is listed already.
func (c denoConfig) scripts(name string, args []string, isListed map[string]bool) []Script {
	if isListed[name] {
		return nil
	}
	isListed[name] = true
	var scripts []Script
	task := c.Tasks[name]
	for _, dependency := range task.Dependencies {
		scripts = append(scripts, c.scripts(dependency, nil, isListed)...)
	}
	if task.Command == "" {
		return scripts
	}
	line := endingInArgs(mark.Plain(task.Command), args)
	return append(scripts, Script{File: c.path, Name: name, Line: line, Args: args, Dir: path.Dir(c.path)})
}
