package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// commandSettings are the keys of git's config, in lower case, whose value git runs.
const commandSettings = "core.hookspath|core.fsmonitor|core.sshcommand|core.askpass|credential*.helper|" +
	"filter.*|diff.external|diff.*.textconv|merge.*.driver|hook.*.command|include.path|init.templatedir"

// laterRoutes describe the commands that setsUpLater reads.
func laterRoutes(labels []string) []sdk.Route {
	return []sdk.Route{
		{Labels: labels, GitVerbs: []string{"config"}},
		{Labels: labels, Programs: []string{"crontab"}},
	}
}

// watchLater holds a command that sets up what runs later, in a file that the line doesn't name.
func (w *walk) watchLater(cmd sdk.Command) {
	if !setsUpLater(cmd) {
		return
	}
	rule := "executes"
	if w.settings.hasFineRules {
		rule = "privileged"
	}
	w.hold(rule, "", cmd.Subject()+" sets up a command that runs later", w.settings.writeFencers...)
}

func setsUpLater(cmd sdk.Command) bool {
	if cmd.Name == "crontab" {
		return !slices.ContainsFunc(cmd.Args, func(arg string) bool { return words.Listed("-l -r -V -T -h --help", arg) })
	}
	if cmd.Git == nil || cmd.Git.Verb != "config" || cmd.Git.Has("get", "get-all", "unset", "unset-all") {
		return false
	}
	operands := cmd.Git.Operands
	if len(operands) > 0 && operands[0] == "set" {
		operands = operands[1:]
	}
	if len(operands) < 2 {
		return false
	}
	key, value := strings.ToLower(operands[0]), operands[1]
	isShellAlias := strings.HasPrefix(key, "alias.") && strings.HasPrefix(value, "!")
	return isShellAlias || (words.Match(commandSettings, key) && !words.Listed("true false store cache", value))
}
