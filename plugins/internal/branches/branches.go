// Package branches is the config and the rule that push and rewrite share.
package branches

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
)

// Config says which branches are open: those on which a policy lets an agent
// do what it would otherwise report.
type Config struct {
	allowed   glob.List
	protected glob.List
}

// Read reads allow_branches and protected_branches.
func Read(config *sdk.Config) Config {
	return Config{
		allowed:   glob.Read(config, "allow_branches"),
		protected: append(glob.Read(config, "protected_branches"), "main", "master"),
	}
}

// AllowsAny reports whether the config allows any branch at all.
func (c Config) AllowsAny() bool { return len(c.allowed) > 0 }

// Closed names, for the brief, the branches that are not open. It is for a config
// that allows some.
func (c Config) Closed() string {
	protected := strings.Join(c.protected, "/")
	if slices.ContainsFunc(c.protected, func(name string) bool { return strings.Contains(name, "/") }) {
		protected = strings.Join(c.protected, " or ")
	}
	if slices.Contains(c.allowed, "**") {
		return protected
	}
	return protected + " or branches other than " + strings.Join(c.allowed, " or ")
}

// IsOpen reports whether a branch is allowed, and not protected. The remote's
// default branch is always protected.
func (c Config) IsOpen(git *sdk.Git, branch string) bool {
	if start, _, isPartial := strings.Cut(branch, sdk.Unknown); isPartial {
		return c.opensAllFrom(git, start)
	}
	return branch != git.DefaultBranch && c.allowed.Match(branch) && !c.protected.Match(branch)
}

// opensAllFrom reports whether every branch whose name begins so is open. That frees
// a name such as fix/$(date +%s).
func (c Config) opensAllFrom(git *sdk.Git, start string) bool {
	allowsAll := func(pattern string) bool {
		folder, isWide := strings.CutSuffix(pattern, "**")
		return isWide && strings.HasPrefix(start, folder)
	}
	mayProtect := func(pattern string) bool {
		wildcard := strings.IndexAny(pattern, `*?[{\`)
		return strings.HasPrefix(pattern, start) || (wildcard >= 0 && strings.HasPrefix(start, pattern[:wildcard]))
	}
	mayBeDefault := strings.HasPrefix(git.DefaultBranch, start)
	return slices.ContainsFunc(c.allowed, allowsAll) && !slices.ContainsFunc(c.protected, mayProtect) && !mayBeDefault
}

// Tags is how [Config.FirstClosed] names any tag.
const Tags = "tags"

// FirstClosed finds the first thing that a push moves and that is not an open
// branch. It names it for a message, as in "the branch `main`" or "tags".
func (c Config) FirstClosed(git *sdk.Git) (what string, found bool) {
	const unknownRefs = "refs that can't be known"
	if git.Push == nil {
		return unknownRefs, true
	}
	for _, ref := range git.Push.Refs {
		branch, isBranch := ref.Branch()
		isPartial := branch != ref.Dest && ref.Source != "" && !sdk.Known(branch)
		switch {
		case (isBranch || isPartial) && c.IsOpen(git, branch):
			continue
		case isBranch:
			return "the branch `" + branch + "`", true
		case ref.Source == "":
			return "a deletion", true
		case strings.HasPrefix(ref.Dest, "refs/tags/"):
			return Tags, true
		default:
			return unknownRefs, true
		}
	}
	return "", false
}
