package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/options"
)

// stackRoute describes the tools that push a stack of branches in git's place: Jujutsu and Graphite.
var stackRoute = sdk.Route{Programs: []string{"jj", "gt"}, Args: []string{"push", "submit", "ss"}}

const stackOptions options.Grammar = `b,branch,bookmark= R,repository= r,revision,revisions= c,change= remote= named=
	cwd= h,help`

var pushingStack = move{what: "publishes commits", isOfTopic: true}

// movesByStack returns what `jj git push` or `gt submit` does to the remote's refs.
func movesByStack(cmd sdk.Command) []move {
	if !slices.Contains(stackRoute.Programs, cmd.Name) {
		return nil
	}
	parsed := stackOptions.Parse(cmd.Args, options.Exact)
	verb := cmd.Name + " " + strings.Join(parsed.Operands, " ")
	switch {
	case parsed.Has("help dry-run") || !slices.Contains([]string{"jj git push", "gt submit", "gt ss"}, verb):
		return nil
	case parsed.Has("all tracked deleted"):
		return []move{publishingTo("")}
	case !parsed.Has("bookmark"):
		return []move{pushingStack}
	}
	var moves []move
	for _, branch := range parsed.Values("bookmark") {
		if strings.ContainsAny(branch, ":*") { // a pattern
			branch = ""
		}
		moves = append(moves, publishingTo(branch))
	}
	return moves
}
