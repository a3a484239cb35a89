package manage

import (
	"context"
	"slices"

	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/sdk"
)

// VerifyOptions are the flags of `verify`.
type VerifyOptions struct {
	// Offline forbids fetching what the store lacks.
	Offline bool
	// Strict makes a warning fail too.
	Strict bool
	// Against, if set, is another checkout, whose set-up the project's must not weaken.
	Against *string
}

// Verify checks that every pin matches and loads, that the config is valid, and that each
// rule is right about its examples. It fetches what the store lacks, and records no consent.
func (m Manager) Verify(ctx context.Context, options VerifyOptions) Report {
	contents, lockErr := m.readLock() // what is wrong with it is among the project's flaws
	var unfetched []string
	if !options.Offline {
		unfetched = m.fetchBundles(ctx, contents.Bundles)
	}
	p := m.Project()
	loaded, flaws := m.loadAll(ctx, p, options.Offline)

	report := Report{
		Plugins:  append([]string{}, p.Names()...),
		Problems: []string{},
		Warnings: []string{},
	}
	report.addFlaws(flaws)
	report.Problems = append(report.Problems, unfetched...)
	checkPins(p, contents.Pins, loaded, &report)
	warnOfSurplusGrants(p, loaded, &report)
	if lockErr == nil && m.IsOfProject() {
		warnOfEmptyLock(contents, &report)
		m.warnOfOutsidePaths(p, contents, &report)
	}
	for _, plugin := range p.Plugins {
		m.checkExamples(p, plugin, loaded[plugin].Rules, &report)
	}
	report.Problems = append(report.Problems, m.falseNotes(ctx, contents)...)
	if options.Against != nil {
		m.checkAgainst(ctx, options, &report)
	}
	if !hasAnyLock(p) {
		report.Problems = slices.Insert(report.Problems, 0, ErrNoLock.Error())
	}
	failsOnWarnings := options.Strict && len(report.Warnings) > 0
	report.OK = len(report.Problems) == 0 && !failsOnWarnings
	return report
}

// manifests holds what each plugin that loads has answered to its config.
type manifests map[*project.Plugin]sdk.Manifest

// loadAll loads each of the project's plugins afresh, and returns the project's flaws.
func (m Manager) loadAll(ctx context.Context, p *project.Project, isOffline bool) (manifests, []project.Flaw) {
	loaded := manifests{}
	flaws := p.Examine(func(plugin *project.Plugin) (*project.Ready, error) {
		if !isOffline && !plugin.System {
			if err := m.fetchIfMissing(ctx, plugin); err != nil {
				return nil, err
			}
		}
		m.Progress("checking " + plugin.Name)
		ready, err := plugin.Load()
		if err == nil {
			loaded[plugin] = ready.Manifest
		}
		return ready, err
	})
	return loaded, flaws
}

// hasAnyLock reports whether the project has a lock, or the user's or the system's pins something.
func hasAnyLock(p *project.Project) bool {
	isPinnedAbove := func(plugin *project.Plugin) bool { return plugin.User || plugin.System }
	return p.Locked || slices.ContainsFunc(p.Plugins, isPinnedAbove)
}
