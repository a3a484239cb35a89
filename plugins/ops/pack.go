package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/pattern"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// A pack is what is known of one tool.
type pack struct {
	syntax pattern.Syntax
	// conditions must hold for any of its rules to.
	conditions conditions
	targets    targets
	remedy     string
	rules      []rule
}

// A rule is one way in which the tool does harm.
type rule struct {
	id string
	// message follows the command, as in "deletes a namespace".
	message    string
	remedy     string
	conditions conditions
	// targets add to the pack's.
	targets targets
	// sparesPreviews says that it is routine in an environment such as staging.
	sparesPreviews bool
}

type conditions struct {
	pattern pattern.Pattern
	// tool and unlessTool are about a tool's name, as [toolWords] spells it.
	tool       *regexp.Regexp
	unlessTool *regexp.Regexp
	// programs and unlessPrograms pick among a pack's programs, as for [words.Match].
	programs       []string
	unlessPrograms []string
	// production gives names, of which one must say that it is production's.
	production pattern.Sources
}

func (c conditions) admit(use *pattern.Use, tool string) bool {
	isProgram := func(names string) bool { return words.Match(names, strings.ToLower(use.Command.Name)) }
	switch {
	case c.tool != nil && !c.tool.MatchString(tool):
		return false
	case c.unlessTool != nil && c.unlessTool.MatchString(tool):
		return false
	case c.programs != nil && !slices.ContainsFunc(c.programs, isProgram):
		return false
	case slices.ContainsFunc(c.unlessPrograms, isProgram):
		return false
	case !c.pattern.Matches(use):
		return false
	}
	return c.production == nil || slices.ContainsFunc(use.Values(c.production), isProductionName)
}

func readPack(table *sdk.Config) *pack {
	p := &pack{
		syntax:     pattern.ReadSyntax(table),
		conditions: readConditions(table),
		targets:    readTargets(table),
		remedy:     table.String("remedy"),
	}
	for _, ruleTable := range table.Tables("rule") {
		r := readRule(ruleTable)
		if r.conditions.production != nil {
			r.conditions.production = slices.Concat(r.conditions.production, p.targets[hints])
		}
		p.rules = append(p.rules, r)
	}
	return p
}

func readRule(table *sdk.Config) rule {
	r := rule{
		id:         table.String("id"),
		message:    table.String("message"),
		remedy:     table.String("remedy"),
		conditions: readConditions(table),
		targets:    readTargets(table),
	}
	r.sparesPreviews = table.Bool("spares_previews") || r.id == ruleRelease
	if !slices.Contains([]string{ruleData, ruleInfra, ruleForge, ruleRelease, ruleSystem}, r.id) {
		table.Reject("id", "must be data, infra, forge, release or system")
	}
	if r.message == "" {
		table.Reject("message", "is missing")
	}
	return r
}

func readConditions(table *sdk.Config) conditions {
	return conditions{
		pattern:        pattern.Read(table),
		tool:           pattern.ReadRegexp(table, "tool"),
		unlessTool:     pattern.ReadRegexp(table, "unless_tool"),
		programs:       table.Strings("only_program"),
		unlessPrograms: table.Strings("unless_program"),
		production:     pattern.ReadSources(table, "production"),
	}
}
