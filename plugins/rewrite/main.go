// Rewrite is the built-in policy against rewriting history and skipping hooks.
package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/branches"
	"github.com/hookhost/hookhost/sdk"
)

var policy = sdk.Policy{
	Name:   "rewrite",
	Doc:    "History is added to, never rewritten, and git's hooks run.",
	Grants: []string{sdk.GrantPush},
	Rules: []sdk.Rule{
		{ID: "amend", Stance: sdk.Deny, Description: "Amending a commit"},
		{ID: "rebase", Stance: sdk.Deny, Description: "Starting a rebase or a filter of the history"},
		{ID: "reset", Stance: sdk.Deny, Description: "A hard reset"},
		{ID: "force", Stance: sdk.Deny, Description: "A forced push"},
		{ID: "skip-hooks", Stance: sdk.Deny, Description: "Skipping git's hooks"},
		branches.UnknownRule(),
	},
	Routes: []sdk.Route{
		{GitVerbs: sdk.PublishingVerbs(), Push: true},
		{GitVerbs: []string{"commit", "merge", "pull", "am", "rebase", "reset", "filter-branch", "filter-repo"}},
		{Unknown: true},
	},
	Configure: func(p *sdk.Policy, config *sdk.Config) { p.Judge = settings{branches.Read(config)}.judge },
}

type settings struct{ branches.Config }

func (s settings) judge(call *sdk.Call) error {
	for _, cmd := range call.Commands {
		report := func(rule, does, remedy string) { call.Report(rule, cmd.Subject()+" "+does+".", remedy) }
		git := cmd.Git
		if git == nil || git.Has("help", "dry-run") {
			continue
		}
		switch {
		case git.Verb == "commit" && git.Has("amend") && !s.Open(git, git.Branch):
			report("amend", "rewrites the last commit", "Add a new commit instead.")
		case git.Verb == "reset" && git.Has("hard"):
			report("reset", "throws away commits and uncommitted work", "Use `git stash` or `git revert` instead.")
		case git.Verb == "filter-branch", git.Verb == "filter-repo" && !git.Has("analyze", "version"):
			report("rebase", "rewrites the whole history", "Ask the user first.")
		case rebases(git) && !s.Open(git, rebased(git)):
			report("rebase", "rewrites the branch's history", "Merge instead.")
		case git.Publishes() && s.forces(git):
			report("force", "overwrites the remote's history", "Add a commit instead.")
		}
		if how := skipsHooks(cmd); how != "" {
			report("skip-hooks", "skips git's hooks ("+how+")", "Fix what the hooks report instead.")
		}
	}
	branches.ReportUnknown(call, "rewrite history")
	return nil
}

func rebases(git *sdk.Git) bool {
	if git.Verb == "rebase" {
		return !git.Has("abort", "quit", "continue", "skip", "edit-todo", "show-current-patch")
	}
	if git.Verb != "pull" || git.Has("no-rebase", "ff-only") {
		return false
	}
	value, chosen := git.Option("rebase")
	for _, key := range []string{"branch." + strings.ToLower(git.Branch) + ".rebase", "pull.rebase"} {
		if !chosen {
			value, chosen = git.Setting(key)
		}
	}
	return chosen && !isFalse(value)
}

// rebased returns the branch that a rebase moves.
func rebased(git *sdk.Git) string {
	if git.Verb == "rebase" && (len(git.Operands) > 1 || len(git.Operands) == 1 && git.Has("root")) {
		return git.Operands[len(git.Operands)-1]
	}
	return git.Branch
}

func isFalse(value string) bool {
	return slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(value))
}

func (s settings) forces(git *sdk.Git) bool {
	plus := func(spec string) bool { return strings.HasPrefix(spec, "+") }
	if git.Has("force", "mirror") || slices.ContainsFunc(git.Operands, plus) ||
		git.Push != nil && slices.ContainsFunc(git.Push.Refs, func(ref sdk.Ref) bool { return ref.Force }) {
		return true
	}
	return git.Has("force-with-lease") && (len(s.Allowed) == 0 || s.Closed(git) != "")
}

// skipsHooks returns the means by which a command does so, or "".
func skipsHooks(cmd sdk.Command) string {
	git := cmd.Git
	if git.Has("abort", "quit") || !slices.Contains([]string{"commit", "merge", "push", "pull", "am", "rebase"}, git.Verb) {
		return ""
	}
	if git.Has("no-verify") {
		return "--no-verify"
	}
	if !slices.Contains([]string{"commit", "merge", "push"}, git.Verb) {
		return ""
	}
	if _, set := git.Setting("core.hookspath"); set {
		return "core.hooksPath"
	}
	for _, name := range []string{"HUSKY", "LEFTHOOK"} {
		if value, _ := cmd.Getenv(name); value == "0" || value == "false" && name == "LEFTHOOK" {
			return name + "=" + value
		}
	}
	for _, name := range []string{"SKIP", "LEFTHOOK_EXCLUDE", "HUSKY_SKIP_HOOKS"} {
		if value, _ := cmd.Getenv(name); value != "" && value != "0" {
			return name
		}
	}
	return ""
}

func init() { sdk.Register(policy) }
func main() {}
