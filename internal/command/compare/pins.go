package compare

import (
	"slices"

	"github.com/hookhost/hookhost/internal/command/registry"
	"github.com/hookhost/hookhost/internal/project/lock"
)

// ofBundles compares the bundles' pins. What a bundle says is compared with the rest.
func (c *Changes) ofBundles(before, after SetUp) {
	inForce := after.Project.Bundles()
	kept := map[string]bool{}
	for _, old := range before.Lock.Bundles {
		pin, isKept := successorOf(old, inForce)
		if !isKept {
			c.Add(Weakens, OfBundle, old.Name, "the bundle from %s is gone", old.Source)
			continue
		}
		kept[pin.Name] = true
		_, wasRead := successorOf(old, before.Project.Bundles())
		if !wasRead && pin.SHA256 != old.SHA256 {
			c.Add(Weakens, OfBundle, old.Name, "the old bundle can't be had, so what it held can't be compared")
		}
		c.ofVersion(OfBundle, old, pin)
		c.ofSigner(old, pin)
		if old.Remote() && !hasSamePublisher(old, pin) {
			c.Add(Unvouched, OfBundle, old.Name, "it comes from %s, and no longer from %s", pin.Source, old.Source)
		}
	}
	for _, pin := range inForce {
		if !kept[pin.Name] {
			c.Add(Neutral, OfBundle, pin.Name, "a new bundle, from %s", pin.Source)
		}
	}
}

// successorOf finds a bundle among others: by its source, its bytes or else its name.
func successorOf(old lock.Pin, pins lock.Lock) (lock.Pin, bool) {
	likenesses := []func(lock.Pin) bool{
		func(pin lock.Pin) bool { return pin.Source == old.Source },
		func(pin lock.Pin) bool { return registry.DifferOnlyInVersion(pin.Source, old.Source) },
		func(pin lock.Pin) bool { return pin.SHA256 == old.SHA256 },
		func(pin lock.Pin) bool { return pin.Name == old.Name },
	}
	for _, isLike := range likenesses {
		if at := slices.IndexFunc(pins, isLike); at >= 0 {
			return pins[at], true
		}
	}
	return lock.Pin{}, false
}

// ofPins compares where a plugin's code comes from. isBundled says that a bundle has the new pin.
func (c *Changes) ofPins(old, pin lock.Pin, isBundled bool) {
	c.ofVersion(OfPlugin, old, pin)
	hasSameBytes := old.SHA256 == pin.SHA256
	if !hasSameBytes || !isBundled {
		c.ofSigner(old, pin)
	}
	switch {
	case hasSamePublisher(old, pin):
	case !hasSameBytes:
		const words = "other code (sha256 %.12s, from %s) that its old source or signer doesn't vouch for"
		c.Add(Unvouched, OfPlugin, old.Name, words, pin.SHA256, pin.Source)
	case pin.Remote() && !isBundled: // the next update would be trusted for coming from there
		c.Add(Unvouched, OfPlugin, old.Name, "it comes from %s, and no longer from %s", pin.Source, old.Source)
	}
}

func (c *Changes) ofVersion(kind Kind, old, pin lock.Pin) {
	if registry.IsOlder(pin.Version, old.Version) {
		c.Add(Weakens, kind, old.Name, "a downgrade, from %s to %s", old.Version, pin.Version)
	}
}

func (c *Changes) ofSigner(old, pin lock.Pin) {
	switch {
	case old.Signer == pin.Signer:
	case old.Signer == "":
		c.Add(Tightens, OfSigner, old.Name, "it is now signed, by %s", pin.Signer)
	case pin.Signer == "":
		c.Add(Unvouched, OfSigner, old.Name, "it is no longer signed by %s", old.Signer)
	default:
		c.Add(Unvouched, OfSigner, old.Name, "it is signed by %s, and no longer by %s", pin.Signer, old.Signer)
	}
}

// hasSamePublisher reports whether whoever chose the old bytes has chosen the new. A
// path has no publisher: anyone who changes the repository can change what is there.
func hasSamePublisher(old, pin lock.Pin) bool {
	hasSameSigner := old.Signer != "" && old.Signer == pin.Signer
	isPublished := old.Builtin() || old.Remote()
	return hasSameSigner || (isPublished && registry.DifferOnlyInVersion(old.Source, pin.Source))
}
