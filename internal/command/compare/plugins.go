package compare

import (
	"slices"

	"github.com/hookhost/hookhost/internal/engine/verdict"
	"github.com/hookhost/hookhost/sdk"
)

func (c *Changes) ofPlugin(name string, before, after SetUp) {
	oldCopies, copies := before.copiesOf(name), after.copiesOf(name)
	switch {
	case len(copies) == 0:
		c.Add(Weakens, OfPlugin, name, "the plugin is gone")
		return
	case areAlike(oldCopies, copies):
		return
	case len(oldCopies) == 0:
		c.Add(Tightens, OfPlugin, name, "a new plugin, from %s", copies[0].Source)
	default:
		c.ofPins(oldCopies[0].Pin, copies[0].Pin, !after.Lock.Pins.Has(name))
	}

	runs, err := after.runsOf(name)
	if err != nil {
		c.Add(Weakens, OfPlugin, name, "it doesn't run: %v", err)
		return
	}
	oldRuns, err := before.formerRunsOf(name, copies[0].Pin)
	if err != nil {
		c.Add(Weakens, OfPlugin, name, "its old rules can't be read, and so can't be compared: %v", err)
		return
	}
	c.ofRuns(name, oldRuns, runs)
}

// ofRuns compares what a plugin does. oldRuns is empty if it is new.
func (c *Changes) ofRuns(name string, oldRuns, runs []run) {
	for _, id := range union(ruleIDsOf(oldRuns), ruleIDsOf(runs)) {
		c.ofRule(name, id, oldRuns, runs)
	}
	c.ofLocks(name, oldRuns, runs)
	now := runs[0] // the one with the whole config
	if len(oldRuns) == 0 {
		c.ofGrants(name, nil, now)
		return
	}
	old := oldRuns[0]
	c.ofGrants(name, old.grants, now)
	c.ofOnError(name, oldRuns, runs)
	c.ofValues(name, old, now)
	// With the same code, the routes follow from the config, which has been compared.
	hasOtherCode := old.SHA256 != now.SHA256 && !now.Builtin()
	if hasOtherCode && !old.isFromNotes {
		c.ofRoutes(name, old.manifest.Routes, now.manifest.Routes)
	}
}

func (c *Changes) ofRule(plugin, id string, oldRuns, runs []run) {
	name := plugin + "/" + id
	old, wasThere := holdOf(id, oldRuns...)
	now, isThere := holdOf(id, runs...)
	switch {
	case wasThere && isThere:
		c.ofHolds(name, old, now)
	case wasThere:
		c.Add(Weakens, OfRule, name, "the rule is gone (it was %s)", old.stance)
	case isThere:
		c.Add(Tightens, OfRule, name, "a new rule (%s)", now.stance)
	}
}

func (c *Changes) ofHolds(name string, old, now hold) {
	if old.stance != now.stance {
		c.Add(effectOfStances(old.stance, now.stance), OfStance, name, "%s -> %s", old.stance, now.stance)
	}
	isApartOnceSaved := old.whenSaved != old.stance || now.whenSaved != now.stance
	if isApartOnceSaved && old.whenSaved != now.whenSaved {
		effect := effectOfStances(old.whenSaved, now.whenSaved)
		c.Add(effect, OfStance, name, "when_saved %s -> %s", old.whenSaved, now.whenSaved)
	}
	switch {
	case old.isFirm && !now.isFirm:
		c.Add(Weakens, OfRule, name, "it is no longer firm, so a lift of its policy frees it")
	case now.isFirm && !old.isFirm:
		c.Add(Tightens, OfRule, name, "it is now firm")
	}
}

func effectOfStances(old, now sdk.Stance) Effect {
	if verdict.Strength(now) < verdict.Strength(old) {
		return Weakens
	}
	return Tightens
}

func (c *Changes) ofGrants(name string, old []string, now run) {
	for _, grant := range without(old, now.grants) {
		if slices.Contains(now.manifest.Grants, grant) {
			c.Add(Weakens, OfGrant, name, "it loses the grant %s, which it needs", grant)
		} else {
			c.Add(Neutral, OfGrant, name, "it drops the grant %s", grant)
		}
	}
	for _, grant := range without(now.grants, old) {
		c.Add(Neutral, OfGrant, name, "it gains the grant %s", grant)
	}
}

func (c *Changes) ofOnError(name string, oldRuns, runs []run) {
	failsClosed := func(r run) bool { return r.Settings.FailClosed }
	was, is := slices.ContainsFunc(oldRuns, failsClosed), slices.ContainsFunc(runs, failsClosed)
	switch {
	case was && !is:
		c.Add(Weakens, OfConfig, name, "on_error deny -> notice")
	case is && !was:
		c.Add(Tightens, OfConfig, name, "on_error notice -> deny")
	}
}
