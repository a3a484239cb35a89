package manage

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/hookhost/hookhost/internal/command/registry"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/sdk"
)

// checkPins checks that each pin says what is true of its module.
func checkPins(p *project.Project, own lock.Lock, loaded manifests, report *Report) {
	// A bundle's or the user's pin may run in place of the lock's own, which must be true too.
	for _, pin := range own {
		checkBuiltinPin(pin, report)
	}
	for _, plugin := range p.Plugins {
		checkBuiltinPin(plugin.Pin, report)
		manifest, isLoaded := loaded[plugin]
		if isLoaded && !plugin.Builtin() {
			checkVersion(plugin.Pin, manifest, report)
			checkTag(p, plugin.Pin, manifest, report)
		}
	}
}

// checkBuiltinPin fails a pin that no release of hookhost wrote, unless it is a later one's.
func checkBuiltinPin(pin lock.Pin, report *Report) {
	if !pin.Builtin() || !builtin.Is(pin.Name) {
		return
	}
	remedy := "; run `hookhost update " + pin.Name + "`"
	pinned := fmt.Sprintf("`%s` is pinned at %.70q", pin.Name, pin.Version)
	skew, isSkewed := project.SkewOf(pin)
	releasedHash, isReleased := builtin.ReleasedHash(pin.Version, pin.Name)
	switch {
	case !builtin.IsFullVersion(pin.Version):
		report.fail(pinned + ", which is not a version" + remedy)
	case !isSkewed:
	case pin.IsNewer():
		report.warn(skew.Text)
	case !skew.Harmless:
		report.fail(skew.Text)
	case !isReleased:
		report.fail(pinned + ", and no such release of hookhost has it" + remedy)
	case releasedHash != pin.SHA256:
		report.fail(pinned + ", with another hash than that release's" + remedy)
	default:
		report.warn(skew.Text)
	}
}

func checkVersion(pin lock.Pin, manifest sdk.Manifest, report *Report) {
	if withoutV(pin.Version) != withoutV(manifest.Version) {
		const format = "`%s` is pinned as version %.70q, and its module says %q; run `hookhost update %[1]s`"
		report.fail(fmt.Sprintf(format, pin.Name, pin.Version, manifest.Version))
	}
}

// checkTag passes a tag that names no one version, such as `latest` or `v1`.
func checkTag(p *project.Project, pin lock.Pin, manifest sdk.Manifest, report *Report) {
	tag := registry.Tag(pin.Source)
	if !builtin.IsFullVersion(withoutV(tag)) || travelsWithBundle(p, pin) {
		return
	}
	// This leaves out a build such as +abc, which no tag can spell.
	if semver.Compare("v"+withoutV(tag), "v"+withoutV(manifest.Version)) != 0 {
		const format = "`%s` is pinned by the tag %q, and its module says version %q; add it by its own version's tag"
		report.fail(fmt.Sprintf(format, pin.Name, tag, manifest.Version))
	}
}

// travelsWithBundle reports whether a module is a layer of a bundle, so that its tag is the bundle's.
func travelsWithBundle(p *project.Project, pin lock.Pin) bool {
	hasSameSource := func(bundle lock.Pin) bool { return bundle.Source == pin.Source }
	return slices.ContainsFunc(p.InForce(), func(scope project.InForce) bool {
		return slices.ContainsFunc(scope.Bundles, hasSameSource)
	})
}

func withoutV(version string) string { return strings.TrimPrefix(version, "v") }
