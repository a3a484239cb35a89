package manage

import (
	"context"
	"slices"

	"github.com/hookhost/hookhost/internal/command/compare"
	"github.com/hookhost/hookhost/internal/command/registry"
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/bundle"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/project/store"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
)

// openSetUp loads one lock and its config, for comparing. What the store lacks of them is
// fetched, unless isOffline, and no consent is asked or recorded.
func (m Manager) openSetUp(ctx context.Context, alone project.Alone, isOffline bool) compare.SetUp {
	data := alone.Lock
	if data == nil {
		data, _ = disk.Read(alone.Dir+"/"+lock.FileName, tomldoc.MaxFile)
	}
	contents, _ := lock.Parse("", data) // with a broken one, the defaults are in force
	contents.ReadNotes(data)
	if !isOffline {
		m.fetchBundles(ctx, contents.Bundles) // one that can't be had is a change, if it matters
	}
	load := func(plugin *project.Plugin) (*project.Ready, error) {
		if !isOffline {
			if err := m.fetchIfMissing(ctx, plugin); err != nil {
				return nil, err
			}
		}
		m.Progress("comparing " + plugin.Name)
		return plugin.Load()
	}
	return compare.SetUp{Project: m.Engine.LoadAlone(alone, m.Env), Lock: contents, Load: load}
}

// checkAgainst adds to a report how the project differs from the one in another checkout.
func (m Manager) checkAgainst(ctx context.Context, options VerifyOptions, report *Report) {
	base, err := project.FindCounterpart(m.Cwd, *options.Against)
	if err != nil {
		report.Problems = append(report.Problems, err.Error())
		return
	}
	location := base.Locate(disk.Resolve(m.Cwd))
	open := func(dir string) compare.SetUp { return m.openSetUp(ctx, project.Alone{Dir: dir}, options.Offline) }
	report.Changes = compare.Checkouts{Before: location.Dir, After: location.Root, Open: open}.Changes()
	for _, change := range report.Changes {
		if change.MayWeaken() {
			report.Problems = append(report.Problems, "weaker than "+*options.Against+": "+change.String())
		}
	}
}

// review shows what would change if one lock took the place of another. It returns an error
// if that is not accepted.
func (m Manager) review(ctx context.Context, before, after lock.Contents) error {
	if m.Review == nil {
		return nil
	}
	own, err := m.readConfig()
	if err != nil {
		return err
	}
	extends := formerExtends(own.Extends, before.Bundles)
	old := project.Alone{Dir: m.Dir(), IsSystem: m.System, Lock: before.Format(), Extends: &extends}
	now := project.Alone{Dir: m.Dir(), IsSystem: m.System, Lock: after.Format()}
	former := m.openSetUp(ctx, old, false)
	for _, plugin := range former.Project.Plugins {
		// A path may hold the new bytes by now.
		if stored := store.ModulePath(m.store(), plugin.SHA256); disk.Exists(stored) {
			plugin.Path = stored
		}
	}
	changes := compare.SetUps(former, m.openSetUp(ctx, now, false))
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return m.Review(changes)
}

// formerExtends returns `extends` as it was when some pins were made: an entry that names
// another version goes back to the pinned one, and a new entry is left out.
func formerExtends(extends []string, pins lock.Lock) []string {
	var former []string
	for _, written := range extends {
		source := bundle.Resolve(".", written)
		isVersionOfIt := func(pin lock.Pin) bool { return registry.DifferOnlyInVersion(pin.Source, source) }
		if _, isPinned := bundle.Find(pins, source); isPinned {
			former = append(former, written)
		} else if at := slices.IndexFunc(pins, isVersionOfIt); at >= 0 {
			former = append(former, pins[at].Source)
		}
	}
	return former
}

// replacesAPin reports whether any pin takes the place of another, and is not merely new.
func replacesAPin(before, after lock.Contents) bool {
	isReplaced := func(old, now lock.Lock) bool {
		return slices.ContainsFunc(old, func(pin lock.Pin) bool { return !now.Contains(pin) })
	}
	return isReplaced(before.Pins, after.Pins) || isReplaced(before.Bundles, after.Bundles)
}
