package compare

import (
	"maps"
	"slices"

	"github.com/hookhost/hookhost/internal/project/tomldoc"
)

// ofLocks compares what no lift frees.
func (c *Changes) ofLocks(plugin string, oldRuns, runs []run) {
	locksAll := func(r run) bool { return r.Settings.Locked.All }
	wasWhole, isWhole := slices.ContainsFunc(oldRuns, locksAll), slices.ContainsFunc(runs, locksAll)
	switch {
	case wasWhole && !isWhole:
		c.Add(Weakens, OfLock, plugin, "the plugin is no longer locked as a whole")
	case isWhole && !wasWhole:
		c.Add(Tightens, OfLock, plugin, "the plugin is now locked")
	}
	isSaidOfAll := wasWhole != isWhole
	for _, id := range ruleIDsOf(runs) {
		oldLocking, locking := thoseThatLock(id, oldRuns), thoseThatLock(id, runs)
		switch {
		case len(locking) > 0 && len(oldLocking) > 0:
			c.ofLockedRule(plugin, id, oldLocking, locking)
		case len(oldLocking) > 0 && !isSaidOfAll:
			c.Add(Weakens, OfLock, plugin+"/"+id, "it is no longer locked")
		case len(locking) > 0 && !isSaidOfAll:
			c.Add(Tightens, OfLock, plugin+"/"+id, "it is now locked")
		}
	}
}

func thoseThatLock(id string, runs []run) []run {
	return slices.DeleteFunc(slices.Clone(runs), func(r run) bool {
		_, hasRule := holdOf(id, r)
		return !hasRule || !r.IsLocked(id)
	})
}

// ofLockedRule finds a rule that is still locked, but with a weaker config than it was. The
// rest may have moved to a config that doesn't lock it, where a lift would free it.
func (c *Changes) ofLockedRule(plugin, id string, oldLocking, locking []run) {
	for _, old := range oldLocking {
		isMatched := func(now run) bool { return len(lossesOfLockedRule(plugin, id, old, now)) == 0 }
		if slices.ContainsFunc(locking, isMatched) {
			continue
		}
		if !old.IsFloor() && !locking[0].IsFloor() { // the whole configs are compared in any case
			continue
		}
		for _, loss := range lossesOfLockedRule(plugin, id, old, locking[0]) {
			if !slices.Contains(*c, loss) {
				c.Add(Weakens, OfLock, loss.Subject, "in the config that locks it, %s", loss.Text)
			}
		}
	}
}

func lossesOfLockedRule(plugin, id string, old, now run) Changes {
	var changes Changes
	oldHold, _ := holdOf(id, old)
	newHold, _ := holdOf(id, now)
	changes.ofHolds(plugin+"/"+id, oldHold, newHold)
	changes.ofValues(plugin, old.narrowedTo(id), now.narrowedTo(id))
	return changes.Weakenings()
}

// narrowedTo returns the run without the tables of its config that define other rules.
func (r run) narrowedTo(id string) run {
	others := without(ruleIDsOf([]run{r}), []string{id})
	definesAnother := func(entry any) bool { return slices.Contains(others, tomldoc.IDOf(entry)) }
	r.values = maps.Clone(r.values)
	for key, value := range r.values {
		if list, isList := value.([]any); isList {
			r.values[key] = slices.DeleteFunc(slices.Clone(list), definesAnother)
		}
	}
	return r
}
