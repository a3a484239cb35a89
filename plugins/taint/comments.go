package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/plugins/internal/request"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/options"
)

// commentTools show an issue, or what people have said on one or on a pull request.
var commentTools = glob.List{
	"{,*_}get_{issue,discussion}", "{issue,pull_request}_read", "{list,search}_issues",
	"{,*_}{get,list}_*{comment,comments,reviews,discussions}",
}

const viewOptions options.Grammar = "R,repo= c,comments json= q,jq= t,template= w,web help"

// readsComments reports whether a forge's client prints an issue, or the comments on a
// pull request. A pull request's own description is mostly the user's.
func readsComments(cmd sdk.Command, files request.Files) bool {
	if !slices.Contains(forgeClients, cmd.Name) {
		return false
	}
	if slices.ContainsFunc(request.OfForgeClient(cmd, files), asksForComments) {
		return true
	}
	parsed := viewOptions.Parse(cmd.Args, options.Exact)
	if len(parsed.Operands) < 2 || parsed.Operands[1] != "view" || parsed.Has("web help") {
		return false
	}
	fields := strings.ToLower(strings.Join(parsed.Values("json"), ","))
	showsComments := parsed.IsOn("comments") || words.ContainsAny(fields, "comments", "reviews")
	switch parsed.Operands[0] {
	case "issue":
		return showsComments || fields == "" || strings.Contains(fields, "body")
	case "pr", "mr":
		return showsComments
	}
	return false
}

func asksForComments(r request.Request) bool {
	if strings.HasSuffix(r.Path(), "graphql") {
		queried := []string{"comments", "reviews", "reviewThreads", "issue(", "issues(", "discussion", "notes"}
		return words.ContainsAny(r.Data(), queried...)
	}
	return slices.ContainsFunc(strings.Split(r.Path(), "/"), func(part string) bool {
		return words.Listed("issues comments reviews notes discussions", part)
	})
}
