package manage

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hookhost/hookhost/internal/project/lock"
)

// Sync fetches what the lock pins, and asks for the consents that are missing. It goes
// on after a plugin fails. It changes the lock only to pin what `extends` has gained,
// and returns those pins.
func (m Manager) Sync(ctx context.Context) (lock.Lock, error) {
	own, _ := m.readConfig() // what is wrong with it is said when the project is loaded
	hasBundles := len(own.Extends) > 0
	contents, err := m.readLock()
	createsLock := hasBundles && errors.Is(err, ErrNoLock)
	if err != nil && !createsLock {
		return nil, err
	}

	var gained lock.Lock
	var bundleErr error
	if hasBundles {
		gained, bundleErr = m.syncBundles(ctx, contents)
	}
	return gained, errors.Join(bundleErr, m.syncPlugins(ctx, contents.Pins))
}

// syncBundles gets all that the config extends, and returns the pins that the lock has gained.
func (m Manager) syncBundles(ctx context.Context, contents lock.Contents) (lock.Lock, error) {
	// A newer hookhost's lock can't be rewritten, which matters only if it has a pin to gain.
	if err := checkRewritable(contents); err != nil {
		gained, getErr := m.bundlesToGain(ctx, contents.Bundles)
		if len(gained) == 0 {
			return nil, getErr
		}
		return nil, err
	}

	var gained lock.Lock
	// Only `update` takes a bundle out of force, so every old pin stays.
	addGained := func(pins lock.Lock) (lock.Lock, error) {
		var err error
		gained, err = m.bundlesToGain(ctx, pins)
		for _, pin := range gained {
			pins = pins.With(pin)
		}
		return pins, err
	}
	if err := m.editLock(ctx, lockEdit{changeBundles: addGained, create: true}); err != nil {
		return nil, err
	}
	return gained, nil
}

// bundlesToGain gets all that the config extends, and returns the pins that are not among the old ones.
func (m Manager) bundlesToGain(ctx context.Context, old lock.Lock) (lock.Lock, error) {
	pins, err := m.pinBundles(ctx, old, renewsNone)
	return slices.DeleteFunc(pins, old.Contains), err
}

func (m Manager) syncPlugins(ctx context.Context, pins lock.Lock) error {
	var failures []error
	for _, pin := range pins {
		if ctx.Err() != nil {
			break
		}
		if pin.Builtin() {
			continue
		}
		if _, err := m.acquire(ctx, request{purpose: syncing, pin: pin}); err != nil {
			failures = append(failures, fmt.Errorf("`%s`: %w", pin.Name, err))
		}
	}
	return errors.Join(failures...)
}
