package git

import (
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

// A refspec says what a push sends where, in the form [+]SOURCE[:DEST]. The "+"
// forces the push, and an empty SOURCE deletes DEST.

// parseRefspec returns what a refspec moves, by the full names of both refs.
func (c *Command) parseRefspec(refspec string) sdk.Ref {
	refspec, force := strings.CutPrefix(refspec, "+")
	if refspec == ":" {
		// This pushes each branch that the remote has too.
		matching := everyRef(heads)
		matching.Force = force
		return matching
	}
	source := refspec
	dest := ""
	if colon := strings.LastIndexByte(refspec, ':'); colon >= 0 {
		source = refspec[:colon]
		dest = refspec[colon+1:]
	}
	source = c.fullSource(source)
	return sdk.Ref{Source: source, Dest: c.fullDest(dest, source), Force: force}
}

// fullSource returns the full name of a local ref. What is no local branch or
// tag, such as "HEAD~2" or a commit's id, stays as it is.
func (c *Command) fullSource(name string) string {
	isExpression := strings.ContainsAny(name, "~^{")
	switch {
	case isHead(name) && c.Branch == noBranch:
		return "HEAD"
	case isHead(name):
		return heads + c.Branch
	case !sdk.Known(name) && c.notes.createdRef(c.repo, heads+name): // as after `git switch -c fix/$id`
		return heads + name
	case name == "" || strings.HasPrefix(name, allRefs) || isExpression || !sdk.Known(name):
		return name
	case lacksOnlyRefs(name):
		return allRefs + name
	case c.hasRef(tags + name):
		return tags + name
	case c.hasRef(heads + name):
		return heads + name
	case c.hasRef(remotes+name) || looksLikeCommitID(name):
		return name
	}
	return heads + name
}

// fullDest returns the full name of the remote's ref that source goes to. dest
// is "" if the refspec gives none.
func (c *Command) fullDest(dest, source string) string {
	switch {
	case dest == "" && strings.HasPrefix(source, allRefs):
		return source
	case dest == "" || dest == "HEAD":
		return sdk.Unknown
	case strings.HasPrefix(dest, allRefs) || !sdk.Known(dest):
		return dest
	case lacksOnlyRefs(dest):
		return allRefs + dest
	case c.isBranch(dest):
		return heads + dest
	case strings.HasPrefix(source, tags) || c.hasRef(tags+dest):
		return tags + dest
	}
	return heads + dest
}

func isHead(name string) bool { return name == "HEAD" || name == "@" }

// lacksOnlyRefs reports whether name is a full name but for its "refs/".
func lacksOnlyRefs(name string) bool {
	return strings.HasPrefix(name, "heads/") || strings.HasPrefix(name, "tags/")
}

func looksLikeCommitID(name string) bool {
	const shortestID = 7 // as git abbreviates by default
	return len(name) >= shortestID && strings.Trim(name, "0123456789abcdef") == ""
}

// withDestination gives a lone name such as "topic" the destination that the
// config has for it: by one of the remote's configured refspecs, or else by
// push.default=upstream. Any other refspec stays as it is.
func (c *Command) withDestination(refspec string, configured []string, config layered) string {
	if strings.Contains(refspec, ":") || isHead(refspec) || strings.HasPrefix(refspec, "+") {
		return refspec
	}
	source := c.fullSource(refspec)
	for _, rule := range configured {
		if mapped, ok := applyRule(rule, source); ok {
			return mapped
		}
	}
	if mode := config.First("push.default"); mode == "upstream" || mode == "tracking" {
		if upstream, ok := config.Get("branch." + strings.TrimPrefix(source, heads) + ".merge"); ok {
			return source + ":" + upstream
		}
	}
	return refspec
}

// applyRule returns the refspec for source, if a configured refspec covers it.
// The rule "refs/heads/*:refs/for/*" gives "refs/heads/a:refs/for/a".
func applyRule(rule, source string) (refspec string, covered bool) {
	unforced, force := strings.CutPrefix(rule, "+")
	from, to, hasDest := strings.Cut(unforced, ":")
	if !hasDest {
		return "", false
	}
	starred, matches := matchStar(from, source)
	if !matches {
		return rule, from == source
	}
	refspec = source + ":" + strings.Replace(to, "*", starred, 1)
	if force {
		refspec = "+" + refspec
	}
	return refspec, true
}

// matchStar returns the part of name that the "*" of a pattern stands for.
func matchStar(pattern, name string) (starred string, matches bool) {
	prefix, suffix, hasStar := strings.Cut(pattern, "*")
	rest, hasPrefix := strings.CutPrefix(name, prefix)
	starred, hasSuffix := strings.CutSuffix(rest, suffix)
	return starred, hasStar && hasPrefix && hasSuffix
}
