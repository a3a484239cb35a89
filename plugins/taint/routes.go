package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

func (s *settings) routes() []sdk.Route {
	return slices.Concat(s.sourceRoutes(), s.secretRoutes(), s.strayRoutes(), s.fenceRoutes(), carryRoutes(), embedRoutes())
}

// sourceRoutes describe what may be untrusted text, and the tools that no list names.
func (s *settings) sourceRoutes() []sdk.Route {
	routes := []sdk.Route{
		{URLs: true},
		{Kinds: []sdk.Kind{sdk.KindMCP, sdk.KindOther}},
		{Tools: slices.Concat(s.sourceTools, s.memoryTools)},
		{Tools: browserTools, Content: true},
	}
	if s.distrustsComments {
		routes = append(routes, sdk.Route{Programs: forgeClients, Args: []string{"view", "api"}})
	}
	return routes
}

// secretRoutes describe what may show a secret or send one, or write its mask back.
func (s *settings) secretRoutes() []sdk.Route {
	both := []sdk.Event{sdk.Before, sdk.After}
	after := []sdk.Event{sdk.After}
	overwrite := []sdk.Op{sdk.OpWrite}
	programs, verbs := printerWords()
	showing := []sdk.Route{
		{Events: both, Reads: s.secretPaths},
		{Events: both, Programs: programs, Args: verbs},
		{Events: both, Programs: []string{"printenv", "pass", "gopass"}},
		{Events: after, Programs: []string{"env", "set", "export", "declare", "typeset"}},
		{Events: after, Programs: strings.Fields(echoers), Args: []string{"*" + sdk.Unknown + "*"}},
	}
	routes := []sdk.Route{
		{Events: after, Args: []string{"env:*"}, Content: true},
		{Sends: s.secretPaths},
		{Writes: s.secretPaths, Ops: overwrite, Content: true},
		{Labels: []string{maskedLabel}, Ops: overwrite, Content: true},
	}
	for _, here := range showing {
		here.Content = true
		elsewhere := here
		elsewhere.Remote = true
		routes = append(routes, here, elsewhere)
	}
	return routes
}

// fenceRoutes describe what is held back once a source has been read, and its approval.
func (s *settings) fenceRoutes() []sdk.Route {
	anySource := []string{webLabel, secretLabel, unconfirmedLabel}
	writeFencers := s.writeFencers
	if slices.Contains(writeFencers, secretLabel) {
		writeFencers = anySource
	}
	routes := []sdk.Route{
		{Labels: writeFencers, Writes: []string{"**"}},
		{Labels: anySource, GitVerbs: sdk.PublishingVerbs()},
		{Labels: anySource, Programs: publisherNames()},
		{Labels: anySource, Programs: forgeClients, Args: []string{"graphql"}, Stdin: true},
		{Events: []sdk.Event{sdk.After}, Approved: true},
	}
	routes = append(routes, laterRoutes(writeFencers)...)
	if s.hasFineRules {
		changes := []string{"add", "set-url", "rename", "remote.*", "remote.*/**", "url.*", "url.*/**", "branch.**"}
		routes = append(routes, sdk.Route{GitVerbs: []string{"remote", "config"}, Args: changes})
	}
	return routes
}

// carryRoutes describe what may take out a value that the session has read.
func carryRoutes() []sdk.Route {
	routes := []sdk.Route{
		{URLs: true},
		{Kinds: []sdk.Kind{sdk.KindMCP, sdk.KindOther}},
		{Programs: slices.Concat(publisherNames(), messengers)},
		{GitVerbs: slices.Concat(sdk.PublishingVerbs(), fetchingVerbs)},
	}
	for i := range routes {
		routes[i].Labels = []string{hashesLabel}
		routes[i].Content = true
		routes[i].Stdin = true
	}
	return routes
}

// embedRoutes describe what may put a secret where git would keep it.
func embedRoutes() []sdk.Route {
	remembers := []string{hashesLabel}
	overwrite := []sdk.Op{sdk.OpWrite}
	programs, verbs := printerWords()
	return []sdk.Route{
		{Labels: remembers, Ops: overwrite, Content: true, Tracked: true},
		{Labels: remembers, GitVerbs: []string{"commit"}},
		{Programs: programs, Args: verbs, Ops: overwrite, Tracked: true},
	}
}
