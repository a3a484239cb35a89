package project

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/engine/sandbox"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/grant"
	"github.com/hookhost/hookhost/sdk"
)

// TellItsAuthor ends a notice of what only a plugin's author can mend.
const TellItsAuthor = " Tell its author."

// Ready is a plugin that can be routed to and run.
type Ready struct {
	Manifest sdk.Manifest
	// Runs is what the sandbox runs: the code, with the config that it accepted.
	Runs   sandbox.Plugin
	Grants grant.Set
	// Problems are what is wrong with its pin, its config or its routes, in spite
	// of which it runs.
	Problems []string
	// Notices say that its pin is a newer hookhost's. PassedOver then has what this one's
	// copy doesn't know in its config. Neither is among Problems.
	Notices    []string
	PassedOver []string

	// tolerated are those of Problems that are a [Flaw.Tolerated].
	tolerated []string
	// moduleStamp is that of the file from which it was made.
	moduleStamp string
}

// Ready returns the plugin's manifest, from memory or the cache if it can, or
// why it can't run. A failure isn't kept, so that its fix holds at once.
func (p *Plugin) Ready() (*Ready, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	stamp, err := p.moduleStamp()
	if err != nil {
		return nil, err
	}
	if p.ready != nil && p.ready.moduleStamp == stamp {
		return p.ready, nil
	}
	if err := p.Allowed(); err != nil {
		return nil, err
	}
	configured, err := p.configureFromCache(stamp)
	if err != nil {
		return nil, err
	}
	p.ready = p.newReady(configured)
	return p.ready, nil
}

// WasReady reports, without waiting, whether an earlier [Plugin.Ready] has succeeded.
// The next is then most likely quick.
func (p *Plugin) WasReady() bool {
	if !p.mu.TryLock() {
		return false
	}
	defer p.mu.Unlock()
	return p.ready != nil
}

// Load compiles and configures the plugin, trusting no cached manifest. It needs
// no consent: the plugin is shown no facts, and its queries are refused.
func (p *Plugin) Load() (*Ready, error) {
	stamp, err := p.moduleStamp()
	if err != nil {
		return nil, err
	}
	configured, err := p.configureAfresh(stamp)
	if err != nil {
		return nil, err
	}
	return p.newReady(configured), nil
}

// Compile makes sure that no hook has to wait for the plugin. It is [Plugin.Load],
// except that it trusts the cache for a built-in which is compiled already.
func (p *Plugin) Compile() (*Ready, error) {
	if p.Builtin() && p.code().IsCompiled() {
		return p.Ready()
	}
	return p.Load()
}

// GrantsWithoutConfig returns what the plugin asks for when no config sets any of its keys.
func (p *Plugin) GrantsWithoutConfig() grant.Set {
	manifest, _ := p.pool.Configure(p.withConfig(EmptyConfig)) // one that fails asks for nothing
	return manifest.Grants
}

// withConfig returns the plugin as the sandbox knows it.
func (p *Plugin) withConfig(configJSON string) sandbox.Plugin {
	return sandbox.Plugin{Code: p.code(), Config: configJSON, Project: p.root}
}

func (p *Plugin) newReady(configured configuration) *Ready {
	ready := &Ready{
		Manifest:    configured.Manifest,
		Runs:        p.withConfig(configured.Accepted),
		Grants:      p.Grants,
		moduleStamp: configured.ModuleStamp,
	}
	// The embedded copy runs whatever the pin says, and the grants that another
	// release pinned were for other code.
	if p.Builtin() && p.Version != builtin.Version {
		ready.Grants = configured.Manifest.Grants
	}
	// `add` refuses a misspelt route, but a lock may pin such a plugin already.
	// The misspelt word matches no call, and the other routes do their work.
	if err := CheckRouteNames(configured.Manifest); err != nil {
		problem := fmt.Sprintf("`%s` misses calls, as %v%s", p.Name, err, TellItsAuthor)
		ready.tolerated = append(ready.tolerated, problem)
	}
	// So it is with a route that lacks its grant. One that only the lock lacks is a problem of the pin.
	grants := slices.Concat(ready.Grants, configured.Manifest.Grants)
	if err := CheckRouteGrants(configured.Manifest.Routes, grants); err != nil {
		problem := fmt.Sprintf("`%s` misses facts, as %v.%s", p.Name, err, TellItsAuthor)
		ready.tolerated = append(ready.tolerated, problem)
	}
	misfits := p.configProblems(configured)
	if skew, _ := SkewOf(p.Pin); p.IsNewer() {
		ready.Notices = []string{skew.Text}
		ready.PassedOver = misfits
		misfits = nil
	}
	ready.Problems = slices.Concat(p.pinProblems(ready), misfits, ready.tolerated)
	if len(configured.Rejected) == 0 {
		ready.Problems = append(ready.Problems, p.vainWeakenings(configured.Manifest.Rules)...)
	}
	return ready
}

func (p *Plugin) pinProblems(ready *Ready) []string {
	var problems []string
	if skew, found := SkewOf(p.Pin); found && !skew.Harmless && !p.IsNewer() {
		problems = append(problems, skew.Text)
	}
	if missing := ready.Grants.Lacks(ready.Manifest.Grants); len(missing) > 0 {
		problems = append(problems, fmt.Sprintf(
			"`%s` needs the grant %s, which the lock doesn't give; run `hookhost update %s`",
			p.Name, strings.Join(missing, ", "), p.Name))
	}
	return problems
}

// ProblemInConfig puts before a text the file and line of a key such as "rule[2].id".
func (p *Plugin) ProblemInConfig(key, text string) string {
	return p.configFile.ProblemAt(p.Name, "config."+key, text).String()
}

func (p *Plugin) configProblems(configured configuration) []string {
	var problems []string
	for _, rejected := range configured.Rejected {
		problems = append(problems, p.ProblemInConfig(rejected.Key, p.Name+": "+rejected.Reason))
	}
	if len(problems) > 0 {
		// A stance may be for a rule that a rejected part would have made.
		return problems
	}
	rules := RuleIDs(configured.Manifest)
	return slices.Concat(
		p.unknownRules("stances", slices.Sorted(maps.Keys(p.Settings.Stances)), rules),
		p.unknownRules("when_saved", slices.Sorted(maps.Keys(p.Settings.WhenSaved)), rules),
		p.unknownRules("locked", p.Settings.Locked.Rules, rules),
	)
}

// unknownRules reports each name, under one of the config's keys, that is no rule.
func (p *Plugin) unknownRules(key string, names, rules []string) []string {
	var problems []string
	for _, rule := range names {
		if !slices.Contains(rules, rule) {
			reason := fmt.Sprintf("%s has no rule `%s`; did you mean `%s`?", p.Name, rule, sdk.Nearest(rule, rules))
			problems = append(problems, p.configFile.ProblemAt(p.Name, key+"."+rule, reason).String())
		}
	}
	return problems
}
