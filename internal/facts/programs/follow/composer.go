package follow

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk/options"
)

const composerOptions options.Grammar = "d,working-dir= timeout= l,list h,help"

// composerSteps are one script of a composer.json.
type composerSteps []string

// UnmarshalJSON also reads a script that is one step, and no list.
func (s *composerSteps) UnmarshalJSON(data []byte) error {
	var step string
	if json.Unmarshal(data, &step) == nil {
		*s = composerSteps{step}
		return nil
	}
	_ = json.Unmarshal(data, (*[]string)(s)) // a damaged script leaves the others good
	return nil
}

// Composer follows `composer run NAME` and `composer NAME`.
func Composer(_ string, args []string, files Files) []Script {
	parsed := composerOptions.Parse(args, options.Exact)
	words := parsed.Operands
	if len(words) > 0 && text.Listed("run run-script", words[0]) {
		words = words[1:]
	}
	if len(words) == 0 || parsed.Has("list help") {
		return nil
	}
	workingDir, _ := parsed.Last("working-dir")
	dir := files.Path(workingDir)
	file := disk.Join(dir, "composer.json")
	var manifest struct{ Scripts map[string]composerSteps }
	readJSON(files, file, &manifest)

	name := words[0]
	var scripts []Script
	var env []string
	for _, step := range manifest.Scripts[name] {
		step = mark.Plain(step)
		if variable, ok := strings.CutPrefix(step, "@putenv "); ok {
			env = append(slices.Clip(env), variable)
		} else if line := composerLine(step, words[1:]); line != "" {
			scripts = append(scripts, Script{File: file, Name: name, Line: line, Args: words[1:], Dir: dir, Env: env})
		}
	}
	return scripts
}

// composerLine returns a step as shell, or "" for one that calls a PHP method.
func composerLine(step string, args []string) string {
	if strings.Contains(step, "::") && !strings.Contains(step, " ") {
		return ""
	}
	switch {
	case strings.Contains(step, "@no_additional_args"):
		step = strings.ReplaceAll(step, "@no_additional_args", "")
	case strings.Contains(step, "@additional_args"):
		step = strings.ReplaceAll(step, "@additional_args", `"$@"`)
	default:
		step = endingInArgs(step, args)
	}
	command, isReference := strings.CutPrefix(step, "@")
	name, rest, _ := strings.Cut(command, " ")
	if !isReference || text.Listed("php composer", name) {
		return command
	}
	return "composer run-script " + name + " -- " + rest
}
