package engine

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/hookhost/hookhost/internal/facts"
	"github.com/hookhost/hookhost/sdk"
)

// match reports whether any route describes a call, and what those that do ask
// for. With onlyWrites, routes that say nothing of writes are left out.
func match(routes []sdk.Route, f *sdk.Facts, onlyWrites bool) (wants facts.Wants, routed bool) {
	for i := range routes {
		r := &routes[i]
		if onlyWrites && len(r.Writes)+len(r.Ops) == 0 && !r.InForce && !slices.Contains(r.Kinds, sdk.KindWrite) || !describes(r, f) {
			continue
		}
		routed, wants.Content, wants.Push = true, wants.Content || r.Content, wants.Push || r.Push
		if r.Digests != nil {
			wants.Digests = r.Digests
		}
	}
	return wants, routed
}

func describes(r *sdk.Route, f *sdk.Facts) bool {
	command := func(holds func(*sdk.Command) bool) bool {
		for i := range f.Commands {
			if holds(&f.Commands[i]) {
				return true
			}
		}
		return false
	}
	switch {
	case len(r.Events) == 0 && f.Event != sdk.Before,
		!among(r.Events, f.Event),
		!among(r.Kinds, f.Tool.Kind),
		len(r.Tools) > 0 && !matches(r.Tools, f.Tool.Name, f.Tool.Bare),
		r.URLs && len(f.URLs) == 0,
		r.Approved && len(f.Approved) == 0,
		len(r.Labels) > 0 && !slices.ContainsFunc(f.Labels, func(l sdk.Label) bool { return slices.Contains(r.Labels, l.Key) }),
		len(r.Programs) > 0 && !command(func(c *sdk.Command) bool { return matches(r.Programs, c.Name) }),
		len(r.GitVerbs) > 0 && !command(func(c *sdk.Command) bool { return c.Git != nil && slices.Contains(r.GitVerbs, c.Git.Verb) }),
		r.Unknown && len(f.Unparsed) == 0 && !command(func(c *sdk.Command) bool { return !c.Known() }),
		r.RunsDownload && !command(func(c *sdk.Command) bool { return c.RunsDownload }),
		len(r.Reads) > 0 && !slices.ContainsFunc(f.Reads, func(read sdk.Read) bool { return matches(r.Reads, read.Path, read.Link) }):
		return false
	}
	return len(r.Writes)+len(r.Ops) == 0 && !r.InForce || slices.ContainsFunc(f.Writes, func(w sdk.Write) bool {
		return among(r.Ops, w.Op) && (!r.InForce || w.InForce != "") && (len(r.Writes) == 0 || matches(r.Writes, w.Path, w.Link))
	})
}

// among is true of an empty list, which sets no condition.
func among[T comparable](list []T, value T) bool {
	return len(list) == 0 || slices.Contains(list, value)
}

// matches also tries each name in lower case, as many file systems would.
func matches(globs []string, names ...string) bool {
	for _, name := range names {
		lower := strings.ToLower(name)
		for _, glob := range globs {
			if name != "" && (doublestar.MatchUnvalidated(glob, name) || lower != name && doublestar.MatchUnvalidated(glob, lower)) {
				return true
			}
		}
	}
	return false
}
