package project

import (
	"maps"
	"slices"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/bundle"
	"github.com/hookhost/hookhost/internal/project/config"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/project/store"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// A floor is a plugin with the config that locks it, or some of its rules. It runs
// beside the copy that has the later configs too, which so can add to it, but not take away.
type floor struct {
	name   string
	config config.Config
}

// extend lays the layer's own files over the bundles that its config extends.
func (l *layer) extend() {
	if len(l.config.Extends) == 0 && len(l.bundlePins) == 0 {
		return
	}
	ownConfig := l.config
	ownPins := l.pins
	l.bundles = l.gatherBundles()
	l.config = config.Config{}
	l.pins = nil
	for _, b := range l.bundles {
		l.bundleProblems = append(l.bundleProblems, b.LockProblems...)
		l.lay(b.Config, pluginsOf(b))
	}
	l.lay(ownConfig, ownPins)
}

func (l *layer) gatherBundles() []bundle.Opened {
	walk := bundle.Walk{Get: l.openBundle}
	walk.From(l.config)
	// The lock decides what runs, so taking a bundle out of `extends` is not enough.
	for _, pin := range l.bundlePins {
		isReached := func(b bundle.Opened) bool { return b.Pin.Name == pin.Name || b.Pin.SHA256 == pin.SHA256 }
		if len(walk.Failures) > 0 || slices.ContainsFunc(walk.Bundles, isReached) {
			continue
		}
		words := "it pins the bundle `" + pin.Name + "`, which nothing extends; run `hookhost update`"
		l.bundleProblems = append(l.bundleProblems, l.problemInLock(words))
		_ = walk.Add(pin.Source) // the problem has been said
	}
	for _, failure := range walk.Failures {
		l.bundleProblems = append(l.bundleProblems, failure.Problem())
	}
	return walk.Bundles
}

// openBundle is a [bundle.Getter] that reads only what is on this machine.
func (l *layer) openBundle(source string, parentsPin *lock.Pin) (bundle.Opened, error) {
	pin, isPinned := bundle.Find(l.bundlePins, source)
	if parentsPin != nil {
		pin.SHA256 = parentsPin.SHA256
	}
	if !isPinned {
		return bundle.Opened{}, fault.New("the lock doesn't pin it", "run `hookhost sync`")
	}
	origin := bundleOrigin{stored: store.BundlePath(l.store, pin.SHA256), hash: pin.SHA256}
	if !pin.Remote() {
		origin.path = bundle.Locate(pin.Source, l.dir)
	}
	found := origin.read()
	l.bundlesRead = append(l.bundlesRead, found)
	if found.hasChanged {
		words := "the bundle `" + pin.Name + "` is missing, or doesn't match its pinned hash; " +
			"restore it, or accept the change with `hookhost update " + pin.Name + "`"
		l.bundleProblems = append(l.bundleProblems, tomldoc.Problem{File: origin.path, Text: words})
	}
	if found.packed == "" {
		return bundle.Opened{}, fault.New("its pinned bytes are not on this machine", "run `hookhost sync`")
	}
	unpacked, err := bundle.Unpack([]byte(found.packed))
	return unpacked.Open(pin, l.dir), err
}

// bundleOrigin is where a pinned bundle may be found.
type bundleOrigin struct {
	hash string
	// path is "" for one that is downloaded.
	path   string
	stored string
}

// bundleRead is what was found there. Two are equal if nothing has changed.
type bundleRead struct {
	origin bundleOrigin
	// packed is "" if the pinned bytes are nowhere.
	packed string
	// hasChanged says that the path holds something else. The stored copy then stays in force.
	hasChanged bool
}

func (o bundleOrigin) read() bundleRead {
	found := bundleRead{origin: o}
	if o.path != "" {
		atPath, err := bundle.Read(o.path)
		packed := atPath.Pack()
		if err == nil && text.SHA256(packed) == o.hash {
			found.packed = string(packed)
			return found
		}
		found.hasChanged = true
	}
	if stored, err := disk.Read(o.stored, bundle.MaxSize); err == nil && text.SHA256(stored) == o.hash {
		found.packed = string(stored)
	}
	return found
}

// pluginsOf returns a bundle's plugins. Its built-ins are this hookhost's own, since no
// project could update their pins. It need not pin one that it configures.
func pluginsOf(b bundle.Opened) lock.Lock {
	pins := b.Plugins()
	for i, pin := range pins {
		if pin.Builtin() && builtin.Is(pin.Name) {
			pins[i] = BuiltinPin(pin.Name)
		}
	}
	return append(pins, unpinnedBuiltins(b.Config, pins)...)
}

// unpinnedBuiltins returns a pin for each built-in that a config names, and that pins lack.
func unpinnedBuiltins(c config.Config, pins lock.Lock) lock.Lock {
	var missing lock.Lock
	for _, name := range slices.Sorted(maps.Keys(c.Plugins)) {
		if builtin.Is(name) && !pins.Has(name) {
			missing = append(missing, BuiltinPin(name))
		}
	}
	return missing
}

// lay puts a config and its pins over those that the layer has so far.
func (l *layer) lay(over config.Config, pins lock.Lock) {
	for _, name := range slices.Sorted(maps.Keys(over.Plugins)) {
		if l.config.Plugins[name].Locked.Any() {
			l.floors = append(l.floors, floor{name: name, config: l.config})
		}
		for _, f := range l.floorsOf(name) {
			l.bundleProblems = append(l.bundleProblems, over.UndoingsOf(name, f.config)...)
		}
	}
	for _, pin := range pins {
		l.layPin(pin)
	}
	l.config = config.Merge(l.config, over)
}

// layPin keeps the pin of a plugin that is locked.
func (l *layer) layPin(pin lock.Pin) {
	locking := l.config
	if floors := l.floorsOf(pin.Name); len(floors) > 0 {
		locking = floors[0].config
	}
	kept, isPinned := l.pins.Find(pin.Name)
	switch {
	case !isPinned || !locking.Plugins[pin.Name].Locked.Any():
		l.pins = l.pins.With(pin)
	case !pin.Builtin() && pin.SHA256 != kept.SHA256:
		l.bundleProblems = append(l.bundleProblems, l.problemInLock(locking.WhyLocked(pin.Name, "")))
	}
}

func (l *layer) floorsOf(name string) []floor {
	return slices.DeleteFunc(slices.Clone(l.floors), func(f floor) bool { return f.name != name })
}
