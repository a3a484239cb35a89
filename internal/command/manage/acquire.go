package manage

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hookhost/hookhost/internal/command/registry"
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/grant"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/project/signing"
	"github.com/hookhost/hookhost/internal/project/store"
	"github.com/hookhost/hookhost/internal/text/fault"
	"github.com/hookhost/hookhost/sdk"
)

// purpose is why a module is acquired. It decides which bytes will do, and when
// the user is asked.
type purpose int

const (
	// adding pins whatever a source holds, and always asks.
	adding purpose = iota
	// updating pins whatever an old pin's source holds. It asks unless the user
	// accepted the old pin and the new one has no more grants.
	updating
	// syncing takes only a pin's own bytes, and asks unless they were accepted.
	syncing
	// verifying takes only a pin's own bytes. It neither asks nor records consent.
	verifying
)

// makesPin tells the purposes that end in a new pin from those that obey one.
func (p purpose) makesPin() bool { return p == adding || p == updating }

// request says which module to acquire.
type request struct {
	purpose purpose
	// pin is the lock's. For adding it has only a Source, and a Name if the user
	// chose one.
	pin lock.Pin
	// from, if set, is the source to fetch for an update, in place of the old pin's.
	from     string
	isBundle bool
	// admit, if set, can refuse a new pin before the user is asked about it.
	admit func(lock.Pin) error
}

func (r request) namespace() signing.Namespace {
	if r.isBundle {
		return signing.Bundle
	}
	return signing.Plugin
}

// acquired is a module's pin, and its manifest. The manifest is empty if the pin
// is the lock's own and there was no need to ask.
type acquired struct {
	pin      lock.Pin
	manifest sdk.Manifest
}

// acquire is the one way in which a module comes to be stored and accepted on this
// machine. It fetches and hashes the bytes, checks them against their pin or makes
// one, and asks for consent. Nothing is kept until each of those has passed.
func (m Manager) acquire(ctx context.Context, req request) (acquired, error) {
	module, err := m.obtain(ctx, req)
	if err != nil {
		return acquired{}, err
	}

	got := acquired{pin: req.pin}
	if req.purpose.makesPin() {
		got, err = m.makePin(ctx, req, module)
		if err != nil {
			return acquired{}, err
		}
	}

	if req.purpose != verifying {
		if err := m.signers().Admit(got.pin, signing.Plugin); err != nil {
			return acquired{}, fmt.Errorf("%s is refused: %w", registry.Floating(got.pin.Source), err)
		}
	}

	if m.mustAsk(req, got.pin) {
		if !req.purpose.makesPin() { // only the question needs its manifest
			m.Progress("compiling " + got.pin.Name)
			got.manifest, err = m.readManifest(ctx, module.bytes)
			if err != nil {
				return acquired{}, err
			}
		}
		if err := m.Accept(got.pin, got.manifest); err != nil {
			return acquired{}, err
		}
	}

	// The copy of a path never judges, so it may fail. It lets an update tell what has
	// changed, once the file is built anew.
	err = store.SaveModule(m.store(), module.bytes)
	if err != nil && got.pin.Remote() {
		return acquired{}, err
	}
	if req.purpose == verifying {
		return got, nil
	}
	return got, m.recordConsent(got.pin)
}

// fetchIfMissing puts a plugin's download in the store. It neither asks nor records consent.
func (m Manager) fetchIfMissing(ctx context.Context, plugin *project.Plugin) error {
	if !plugin.Remote() || disk.Exists(plugin.Path) {
		return nil
	}
	_, err := m.acquire(ctx, request{purpose: verifying, pin: plugin.Pin})
	return err
}

// obtain returns the bytes of a module or a bundle, if they are those that the request may have.
func (m Manager) obtain(ctx context.Context, req request) (fetched, error) {
	got, err := m.fetch(ctx, req)
	if err != nil {
		return fetched{}, err
	}
	if req.purpose.makesPin() {
		got.signer, err = signerOf(got, req.namespace())
		return got, err
	}
	if req.purpose == syncing { // `verify` reports on all the lock's signatures by itself
		if err := signing.Check(req.pin, req.namespace()); err != nil {
			return fetched{}, fault.Wrap(err, "restore the lock from git")
		}
	}
	return got, checkHash(req.pin, got)
}

// makePin pins a module as its manifest describes it.
func (m Manager) makePin(ctx context.Context, req request, module fetched) (acquired, error) {
	m.Progress("compiling " + module.source)
	manifest, err := m.Inspect(ctx, module.bytes)
	if err != nil {
		return acquired{}, fmt.Errorf("%s can't be used: %w", module.source, err)
	}
	pin := lock.Pin{
		Name:      cmp.Or(req.pin.Name, manifest.Name),
		Source:    module.source,
		Version:   manifest.Version,
		SHA256:    module.hash,
		Grants:    manifest.Grants,
		Signer:    module.signer,
		Signature: module.signature,
	}
	err = m.checkSameSigner(req.pin, pin)
	if err == nil && req.admit != nil {
		err = req.admit(pin)
	}
	return acquired{pin: pin, manifest: manifest}, err
}

func checkHash(pin lock.Pin, module fetched) error {
	if module.hash == pin.SHA256 {
		return nil
	}
	cause := fmt.Sprintf("the bytes at %s don't match the pinned hash (sha256 %.12s, not %.12s)",
		pin.Source, module.hash, pin.SHA256)
	return fault.New(cause, "if that is expected, run `hookhost update "+pin.Name+"`")
}

// mustAsk reports whether the pin that a request has led to needs the user's consent.
func (m Manager) mustAsk(req request, pin lock.Pin) bool {
	switch req.purpose {
	case adding:
		return true
	case verifying:
		return false
	}
	wasAccepted := store.HasConsent(m.Env.Places(), req.pin.SHA256, req.pin.Grants)
	gainsGrants := len(grant.Set(req.pin.Grants).Lacks(pin.Grants)) > 0
	if wasAccepted && !gainsGrants {
		return false
	}
	return !m.isTrustedVersion(pin)
}
