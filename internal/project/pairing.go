package project

import (
	"maps"
	"slices"

	"github.com/hookhost/hookhost/internal/project/config"
	"github.com/hookhost/hookhost/internal/project/lock"
)

// pairing is a pin, and the config with which it is to run.
type pairing struct {
	pin          lock.Pin
	pinnedBy     *layer
	configuredBy *layer
	// floor, if set, is the config in place of the layer's. Only its locked rules count.
	floor *config.Config
}

// pairUp decides what runs. A plugin that several layers speak of runs once with
// each config, and the stronger finding stands. That is how a project can't
// weaken what the user asks for, nor the user what the system does: if the user locks
// a plugin and the project sets its stance to "warn", the user's copy still denies.
func pairUp(all layers) []pairing {
	var pairs []pairing
	for _, pin := range all.own.pins {
		pairs = append(pairs, pairing{pin: pin, pinnedBy: all.own, configuredBy: all.own})
	}
	pairs = pairAbove(pairs, all.user, all.own)
	pairs = pairAbove(pairs, all.system, all.own, all.user)
	return slices.Concat(pairs, pairFloors(pairs), pairLocal(pairs, all.local))
}

// pairAbove adds the runs of a layer to those of the layers below it.
func pairAbove(pairs []pairing, upper *layer, below ...*layer) []pairing {
	result := overlay(pairs, upper)
	for _, pin := range upper.pins {
		if hasRunOf(pairs, pin.Name) {
			continue
		}
		// Only the upper layer pins it, but those below may still configure it.
		for _, lower := range below {
			if lower.configures(pin.Name) {
				result = append(result, pairing{pin: pin, pinnedBy: upper, configuredBy: lower})
			}
		}
		result = append(result, pairing{pin: pin, pinnedBy: upper, configuredBy: upper})
	}
	return result
}

// overlay gives an upper layer one run of each plugin that runs below, and that it speaks of.
// That run follows the plugin's others, and replaces those that it makes needless.
func overlay(pairs []pairing, upper *layer) []pairing {
	var result []pairing
	for i, lower := range pairs {
		upperRun, hasASay := upper.pairingOver(lower)
		if !hasASay {
			result = append(result, lower)
			continue
		}
		if !lower.givesWayTo(upperRun) {
			result = append(result, lower)
		}
		if !hasRunOf(pairs[i+1:], lower.pin.Name) {
			result = append(result, upperRun)
		}
	}
	return result
}

func hasRunOf(pairs []pairing, name string) bool {
	return slices.ContainsFunc(pairs, func(pair pairing) bool { return pair.pin.Name == name })
}

// pairingOver returns how the layer runs a plugin that a lower one runs, if it speaks of it.
func (l *layer) pairingOver(lower pairing) (pairing, bool) {
	if pin, pinsIt := l.pins.Find(lower.pin.Name); pinsIt {
		return pairing{pin: pin, pinnedBy: l, configuredBy: l}, true
	}
	return pairing{pin: lower.pin, pinnedBy: lower.pinnedBy, configuredBy: l}, l.configures(lower.pin.Name)
}

// givesWayTo reports whether an upper layer's run alone will do, since this one asks
// for nothing different.
func (p pairing) givesWayTo(upper pairing) bool {
	samePin := upper.pin.SHA256 == p.pin.SHA256 && slices.Equal(upper.pin.Grants, p.pin.Grants)
	onlyADefault := !p.pinnedBy.hasLockFile && upper.pin.Builtin()
	return (samePin || onlyADefault) && !p.configuredBy.configures(p.pin.Name)
}

// pairFloors adds a run for each config that locks a plugin which a later one configures.
func pairFloors(pairs []pairing) []pairing {
	var floors []pairing
	for _, pair := range pairs {
		for _, f := range pair.configuredBy.floorsOf(pair.pin.Name) {
			pair.floor = &f.config
			floors = append(floors, pair)
		}
	}
	return floors
}

// pairLocal adds a run for each plugin that the personal config speaks of. The
// project's run stays, so this one can only tighten.
func pairLocal(pairs []pairing, local *layer) []pairing {
	var added []pairing
	for _, name := range slices.Sorted(maps.Keys(local.written.Plugins)) {
		at := slices.IndexFunc(pairs, func(pair pairing) bool { return pair.pin.Name == name })
		if at >= 0 {
			added = append(added, pairing{pin: pairs[at].pin, pinnedBy: pairs[at].pinnedBy, configuredBy: local})
		} else if pin, isBuiltin := local.pins.Find(name); isBuiltin {
			added = append(added, pairing{pin: pin, pinnedBy: local, configuredBy: local})
		}
	}
	return added
}
