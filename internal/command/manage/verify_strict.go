package manage

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/bundle"
	"github.com/hookhost/hookhost/internal/project/grant"
	"github.com/hookhost/hookhost/internal/project/lock"
)

// These warnings are of what works, but would mislead a reviewer. --strict fails on them.

func warnOfSurplusGrants(p *project.Project, loaded manifests, report *Report) {
	for _, plugin := range p.Plugins {
		if surplus := surplusGrants(plugin, loaded); len(surplus) > 0 {
			const format = "`%s` has the grant %s, which it never asks for; run `hookhost update %[1]s`"
			report.warn(fmt.Sprintf(format, plugin.Name, strings.Join(surplus, ", ")))
		}
	}
}

func warnOfEmptyLock(contents lock.Contents, report *Report) {
	if len(contents.Pins)+len(contents.Bundles) == 0 {
		report.warn("the lock pins no plugin and no bundle, so it guards nothing; run `hookhost add NAME`")
	}
}

// surplusGrants returns those that a pin gives, and that its plugin asks for under none of
// its configs. `add` pins what a plugin asks for with no config, so that counts as well.
func surplusGrants(plugin *project.Plugin, loaded manifests) []string {
	_, isLoaded := loaded[plugin]
	isOtherRelease := plugin.Builtin() && plugin.Version != builtin.Version
	if !isLoaded || isOtherRelease { // the grants of another release's pin are not used
		return nil
	}
	var asked grant.Set
	for other, manifest := range loaded {
		if other.SHA256 == plugin.SHA256 && other.Name == plugin.Name {
			asked = append(asked, manifest.Grants...)
		}
	}
	surplus := asked.Lacks(plugin.Grants)
	if len(surplus) == 0 {
		return nil
	}
	return plugin.GrantsWithoutConfig().Lacks(surplus)
}

// warnOfOutsidePaths finds each of the project's modules and bundles that a clone wouldn't bring.
func (m Manager) warnOfOutsidePaths(p *project.Project, contents lock.Contents, report *Report) {
	top := disk.Resolve(cmp.Or(git.Find(m.Dir()).WorkTree, m.Dir()))
	check := func(what string, pin lock.Pin, file string) {
		if !pin.Builtin() && !pin.Remote() && !disk.Within(top, disk.Resolve(file)) {
			const format = "%s `%s` is at %s, which leads outside the repository; move it in, or publish it"
			report.warn(fmt.Sprintf(format, what, pin.Name, pin.Source))
		}
	}
	for _, pin := range contents.Pins {
		check("the plugin", pin, project.ModulePath(pin, m.Dir(), m.store()))
	}
	for _, plugin := range p.Plugins { // these include the bundles' own
		if !plugin.User && !plugin.System {
			check("the plugin", plugin.Pin, plugin.Path)
		}
	}
	for _, pin := range contents.Bundles {
		configFile, lockFile := bundle.Files(bundle.Locate(pin.Source, m.Dir()))
		check("the bundle", pin, configFile)
		if lockFile != "" {
			check("the bundle", pin, lockFile)
		}
	}
}
