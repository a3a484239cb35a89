// Package branches is the config and the rule that push and rewrite share.
package branches

import (
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
)

// Config says on which branches a policy stands down.
type Config struct{ Allowed, Protected glob.List }

// Read reads allow_branches and protected_branches.
func Read(config *sdk.Config) Config {
	return Config{glob.Read(config, "allow_branches"), append(glob.Read(config, "protected_branches"), "main", "master")}
}

// Open reports whether a branch is allowed, and not protected.
func (c Config) Open(git *sdk.Git, branch string) bool {
	return sdk.Known(branch) && branch != git.DefaultBranch && c.Allowed.Match(branch) && !c.Protected.Match(branch)
}

// Closed says in a few words what a push moves that is not an open branch, or
// returns "" if there is nothing.
func (c Config) Closed(git *sdk.Git) string {
	if git.Push == nil {
		return "refs that can't be known"
	}
	for _, ref := range git.Push.Refs {
		switch branch, ok := ref.Branch(); {
		case ok && c.Open(git, branch):
		case ok:
			return "the branch `" + branch + "`"
		case ref.Source == "":
			return "a deletion"
		case strings.HasPrefix(ref.Dest, "refs/tags/"):
			return "tags"
		default:
			return "refs that can't be known"
		}
	}
	return ""
}

// UnknownRule is for strict teams, who can make it ask.
func UnknownRule() sdk.Rule {
	return sdk.Rule{ID: "unknown", Stance: sdk.Observe, Description: "A program or git verb that can't be known, or text that won't parse"}
}

// ReportUnknown reports what might be anything, and so might do harm.
func ReportUnknown(call *sdk.Call, harm string) {
	const remedy = "Spell the command out."
	for _, cmd := range call.Commands {
		if !cmd.Known() {
			call.Report("unknown", cmd.Subject()+" can't be known without running it, and might "+harm+".", remedy)
		}
	}
	for _, text := range call.Unparsed {
		call.Report("unknown", "`"+text+"` could not be read, and might "+harm+".", remedy)
	}
}
