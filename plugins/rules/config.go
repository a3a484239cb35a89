package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
)

// A rule matches when all of its conditions hold.
type rule struct {
	sdk.Rule
	remedy string

	command                     command
	writes, reads, tools, hosts glob.List
	adds, removes               *regexp.Regexp
	unlessRan                   []command
	unlessChanged               glob.List
}

func readRule(t *sdk.Config) rule {
	r := rule{Rule: sdk.Rule{ID: t.String("id"), Stance: sdk.Deny}}
	t.Name = "rule `" + r.ID + "`"
	if r.ID == "" || len(r.ID) > 64 || strings.Trim(r.ID, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" || r.ID[0] == '-' {
		t.Reject("id", "must be given, in lower-case letters, digits, `-` and `_`")
	}
	if r.Description, r.remedy = t.String("message"), t.String("remedy"); r.Description == "" {
		t.Reject("message", "is missing")
	}
	if t.Has("stance") {
		r.Stance = sdk.Stance(t.String("stance"))
		if !slices.Contains([]sdk.Stance{sdk.Observe, sdk.Warn, sdk.Ask, sdk.Deny}, r.Stance) {
			t.Reject("stance", "must be observe, warn, ask or deny")
		}
	}
	r.command = command{glob.Read(t, "program"), t.Strings("args"), readFlags(t, "flags"), readFlags(t, "unless_flags")}
	r.writes, r.reads, r.unlessChanged = glob.Paths(t, "writes"), glob.Paths(t, "reads"), glob.Paths(t, "unless_changed")
	r.tools, r.hosts = glob.Read(t, "tools"), glob.Read(t, "hosts")
	r.adds, r.removes = readRegexp(t, "adds"), readRegexp(t, "removes")

	// ["go", "test"] is one command, and ["go test", "make check"] either of two.
	lines := t.Strings("unless_ran")
	if !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, " ") }) && len(lines) > 0 {
		lines = []string{strings.Join(lines, " ")}
	}
	for _, line := range lines {
		if words := strings.Fields(line); len(words) > 0 {
			r.unlessRan = append(r.unlessRan, command{programs: glob.List{words[0][strings.LastIndexByte(words[0], '/')+1:]}, args: words[1:]})
		} else {
			t.Reject("unless_ran", "must name a command, such as \"go test\"")
		}
	}

	for _, key := range []string{"args", "flags", "unless_flags"} {
		if t.Has(key) && r.command.programs == nil {
			t.Reject(key, "needs a `program`")
		}
	}
	if r.command.programs == nil && !r.aboutWrites() && r.reads == nil && r.tools == nil && r.hosts == nil {
		t.Reject("id", "has no condition; add `program`, `writes`, `reads`, `tools`, `hosts`, `adds` or `removes`")
	}
	return r
}

func readFlags(t *sdk.Config, key string) []string {
	flags := t.Strings(key)
	for _, flag := range flags {
		if len(flag) < 2 || flag[0] != '-' {
			t.Reject(key, "holds `"+flag+"`, which doesn't begin with a dash")
		}
	}
	return flags
}

func readRegexp(t *sdk.Config, key string) *regexp.Regexp {
	patterns := t.Strings(key)
	for i, pattern := range patterns {
		if _, err := regexp.Compile(pattern); err != nil {
			t.Reject(key, "is not a regular expression: "+strings.TrimPrefix(err.Error(), "error parsing regexp: "))
			return nil
		}
		patterns[i] = "(?:" + pattern + ")"
	}
	re, _ := regexp.Compile(strings.Join(patterns, "|"))
	if patterns == nil {
		return nil
	}
	return re
}

func (r rule) aboutWrites() bool { return r.writes != nil || r.adds != nil || r.removes != nil }

func (r rule) routes() []sdk.Route {
	route := sdk.Route{
		Events: []sdk.Event{sdk.Before, sdk.ChangeSet}, Programs: r.command.programs, Tools: r.tools, Reads: r.reads,
		URLs: r.hosts != nil, Writes: r.writes, Content: r.adds != nil || r.removes != nil,
	}
	if route.Content && r.writes == nil {
		route.Writes = []string{"**"}
	}
	routes := []sdk.Route{route}
	if r.writes != nil { // removing a folder above them
		route.Writes, route.Ops = []string{"**"}, []sdk.Op{sdk.OpDelete}
		routes = append(routes, route)
	}
	for _, c := range r.unlessRan {
		routes = append(routes, sdk.Route{Events: []sdk.Event{sdk.After}, Programs: c.programs},
			sdk.Route{Events: []sdk.Event{sdk.Before, sdk.After}, Writes: []string{"**"}, Labels: []string{ranLabel + r.ID}})
	}
	return routes
}
