package manage

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/command/registry"
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project/bundle"
	"github.com/hookhost/hookhost/internal/project/config"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/project/signing"
	"github.com/hookhost/hookhost/internal/project/store"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// readConfig returns the config beside the lock, which is empty if there is none.
func (m Manager) readConfig() (config.Config, error) {
	path := m.configPath()
	data, err := disk.Read(path, tomldoc.MaxFile)
	if err != nil && !disk.Absent(err) {
		return config.Config{}, err
	}
	return config.Parse(path, data), nil
}

// A bundling gets the bundles that a config extends, and makes the pins that they lack.
type bundling struct {
	manager Manager
	// renews chooses those that get a new pin, though they have one.
	renews func(name string) bool
	old    lock.Lock
	// pins are those of the bundles that have been got, in order.
	pins lock.Lock
}

// pinBundles returns the pins of all that the config extends, once those bundles and
// their plugins are on this machine.
func (m Manager) pinBundles(ctx context.Context, old lock.Lock, renews func(name string) bool) (lock.Lock, error) {
	own, err := m.readConfig()
	if err != nil {
		return nil, err
	}
	// A slip in the config may hide an entry of `extends`, whose pin would then be dropped.
	if len(own.Problems) > 0 && len(old) > 0 {
		return nil, fault.New(own.Problems[0].String(), "mend that first")
	}
	b := &bundling{manager: m, renews: renews, old: old}
	bundles, err := b.getAll(ctx, own)
	if err != nil {
		return nil, err
	}
	signers := m.Project().SignersWith(m.lockScope(), bundles)
	for _, opened := range bundles {
		if err := signers.Admit(opened.Pin, signing.Bundle); err != nil {
			return nil, fmt.Errorf("the bundle %s is refused: %w", registry.Floating(opened.Pin.Source), err)
		}
	}
	m.comingSigners = &signers
	for _, opened := range bundles {
		if err := m.syncPlugins(ctx, opened.Plugins()); err != nil {
			return nil, fmt.Errorf("the bundle `%s`: %w", opened.Pin.Name, err)
		}
	}
	return b.pins, nil
}

func renewsNone(string) bool { return false }

// fetchBundles puts in the store the bundles that the lock pins. It makes no pin.
func (m Manager) fetchBundles(ctx context.Context, pins lock.Lock) []string {
	var problems []string
	for _, pin := range pins {
		if !pin.Remote() {
			continue
		}
		if _, err := m.acquireBundle(ctx, request{purpose: verifying, pin: pin}); err != nil {
			problems = append(problems, "the bundle `"+pin.Name+"`: "+err.Error())
		}
	}
	return problems
}

func (b *bundling) getAll(ctx context.Context, own config.Config) ([]bundle.Opened, error) {
	walk := bundle.Walk{Get: func(source string, parentsPin *lock.Pin) (bundle.Opened, error) {
		opened, err := b.manager.acquireBundle(ctx, b.requestFor(source, parentsPin))
		if err != nil {
			return bundle.Opened{}, err
		}
		b.pins = append(b.pins, opened.Pin)
		replaced, _ := b.old.Find(opened.Pin.Name)
		return opened, b.manager.checkSameSigner(replaced, opened.Pin)
	}}
	walk.From(own)
	var failures []error
	for _, failure := range walk.Failures {
		failures = append(failures, failure)
	}
	return walk.Bundles, errors.Join(failures...)
}

// requestFor decides whether a source is held to a pin, or gets a new one.
func (b *bundling) requestFor(source string, parentsPin *lock.Pin) request {
	pin, isPinned := bundle.Find(b.old, source)
	if !isPinned {
		pin = b.earlierPinOf(source)
	}
	switch {
	case parentsPin != nil:
		wanted := *parentsPin
		wanted.Name = pin.Name
		return request{purpose: syncing, pin: wanted}
	case pin.SHA256 == "": // no version of it has been pinned
		return request{purpose: adding, pin: pin}
	case !isPinned || b.renews(pin.Name):
		return request{purpose: updating, pin: pin, from: source}
	}
	return request{purpose: syncing, pin: pin}
}

// earlierPinOf returns the pin of another version of a source, or else one with only a name.
func (b *bundling) earlierPinOf(source string) lock.Pin {
	at := slices.IndexFunc(b.old, func(pin lock.Pin) bool {
		return registry.DifferOnlyInVersion(pin.Source, source) && !b.pins.Has(pin.Name)
	})
	if at >= 0 {
		return b.old[at]
	}
	name := nameOfBundle(source)
	for number := 2; b.old.Has(name) || b.pins.Has(name); number++ {
		name = fmt.Sprintf("%s-%d", nameOfBundle(source), number)
	}
	return lock.Pin{Name: name, Source: source}
}

// nameOfBundle returns the last part of a source, if that will do for a name.
func nameOfBundle(source string) string {
	last := path.Base(strings.TrimSuffix(registry.Unversioned(source), "/"+config.FileName))
	name := strings.ToLower(strings.TrimSuffix(last, ".toml"))
	const roomForANumber = "-00"
	if lock.CheckName(name+roomForANumber) != nil {
		return "bundle"
	}
	return name
}

// acquireBundle is [Manager.acquire] for a bundle. That is only text, and needs no
// consent: its plugins and its commands are each asked about.
func (m Manager) acquireBundle(ctx context.Context, req request) (bundle.Opened, error) {
	req.isBundle = true
	got, err := m.obtain(ctx, req)
	if err != nil {
		return bundle.Opened{}, err
	}
	unpacked, err := bundle.Unpack(got.bytes)
	if err != nil {
		return bundle.Opened{}, err
	}
	opened := unpacked.Open(pinOfBundle(req, got), m.Dir())
	if req.purpose.makesPin() {
		if err := opened.Check(); err != nil {
			return bundle.Opened{}, err
		}
	}
	return opened, store.SaveBundle(m.store(), got.bytes)
}

// pinOfBundle returns the request's own pin, or a new one if that is its purpose.
func pinOfBundle(req request, got fetched) lock.Pin {
	if !req.purpose.makesPin() {
		return req.pin
	}
	return lock.Pin{
		Name:      req.pin.Name,
		Source:    got.source,
		Version:   registry.Tag(got.source),
		SHA256:    got.hash,
		Signer:    got.signer,
		Signature: got.signature,
	}
}
