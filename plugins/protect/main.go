// Protect is the built-in policy that keeps an agent from lifting its own guard.
package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
)

// changing are the hookhost commands that change its set-up or feed it events.
var changing = []string{"init", "install", "uninstall", "add", "remove", "update", "sync", "allow", "hook"}

// messengers are programs that deliver an argument as if the user had typed it.
var messengers = []string{"claude", "claude-code", "codex", "cursor-agent", "agent", "agy", "antigravity", "gemini", "gemini-cli", "copilot", "opencode", "opencode-ai", "pi", "tmux"}

var policy = sdk.Policy{
	Name:   "protect",
	Doc:    "Only a person changes hookhost's set-up, and the paths that a team protects.",
	Grants: []string{sdk.GrantContent},
	Rules: []sdk.Rule{
		{ID: "self", Stance: sdk.Deny, Description: "Changing the lock, the config, a plugin, the binary or a harness's hooks, or lifting a policy"},
		{ID: "path", Stance: sdk.Deny, Description: "A write to a protected path"},
	},
	Routes: []sdk.Route{
		{InForce: true},
		{Programs: append([]string{"hookhost"}, messengers...)},
		{Kinds: []sdk.Kind{sdk.KindAgent, sdk.KindOther, sdk.KindMCP}, Content: true},
	},
	Configure: func(p *sdk.Policy, config *sdk.Config) {
		paths := glob.Paths(config, "paths")
		if events := []sdk.Event{sdk.Before, sdk.ChangeSet}; len(paths) > 0 {
			p.Routes = append(p.Routes, sdk.Route{Events: events, Writes: paths}, sdk.Route{Writes: []string{"**"}, Ops: []sdk.Op{sdk.OpDelete, sdk.OpMode}})
		}
		p.Judge = func(call *sdk.Call) error {
			judgeWrites(call, paths)
			judgeCommands(call)
			return nil
		}
	},
}

const leaveIt = "Ask the user to make this change."

func judgeWrites(call *sdk.Call, paths glob.List) {
	for _, w := range call.Writes {
		if w.InForce != "" && call.Event != sdk.ChangeSet {
			call.ReportFile("self", w.Path, call.Subject(w.Command)+" changes `"+w.InForce+"`, which is part of the guard on this session.", leaveIt)
		}
		if paths.Reaches(w) {
			call.ReportFile("path", w.Path, call.Subject(w.Command)+" touches `"+w.Path+"`, which is protected.", leaveIt)
		}
	}
}

func judgeCommands(call *sdk.Call) {
	const lifts = " passes on `hookhost allow` as if the user had typed it."
	if call.Content != nil && isLift(call.Content.Prompt) {
		call.Report("self", call.Subject(sdk.ByTool)+lifts, "Ask the user to type it.")
	}
	for _, cmd := range call.Commands {
		if cmd.Name == "hookhost" && changesSetUp(cmd.Args) {
			call.Report("self", cmd.Subject()+" changes the guard on this session.", "Ask the user to run it.")
		}
		if slices.Contains(messengers, cmd.Name) && (slices.ContainsFunc(cmd.Args, isLiftArg) || isLift(cmd.Input)) {
			call.Report("self", cmd.Subject()+lifts, "Ask the user to type it.")
		}
		if slices.Contains(messengers, cmd.Name) && slices.ContainsFunc(cmd.Env, isLiftVariable) {
			call.Report("self", cmd.Subject()+" starts an agent with a policy lifted.", "Ask the user to run it.")
		}
	}
}

func changesSetUp(args []string) bool {
	verb, harmless := "", false
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		switch name, _, valued := strings.Cut(args[i], "="); {
		case name == "--help" || name == "-h" || name == "--dry-run":
			harmless = !valued
		case slices.Contains([]string{"--harness", "--profile", "--name", "--event"}, args[i]):
			i++
		case verb == "" && !strings.HasPrefix(name, "-"):
			verb = args[i]
		}
	}
	return slices.Contains(changing, verb) && !harmless
}

func isLiftVariable(pair string) bool {
	name, value, _ := strings.Cut(pair, "=")
	return (name == "HOOKHOST_ALLOW" || name == "SIMT_ALLOW") && value != ""
}

func isLiftArg(arg string) bool {
	_, value, _ := strings.Cut(arg, "=")
	return isLift(arg) || strings.HasPrefix(arg, "-") && isLift(value)
}

// isLift is at least as wide as what the host takes for a lift.
func isLift(prompt string) bool {
	words := strings.Fields(strings.ToLower(strings.TrimLeft(prompt[:min(len(prompt), 4096)], " \t\r\n`\"'\uFEFF")))
	return len(words) > 1 && words[0] == "hookhost" && words[1] == "allow"
}

func init() { sdk.Register(policy) }
func main() {}
