package manage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hookhost/hookhost/internal/command/registry"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/project/signing"
	"github.com/hookhost/hookhost/internal/project/store"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// NoSigner stands in [Manager.NewSigners] for the lack of a signature.
const NoSigner = "none"

// signers returns the judge of the lock's pins.
func (m Manager) signers() project.Signers {
	if m.comingSigners != nil {
		return *m.comingSigners
	}
	return m.Project().Signers(m.lockScope())
}

// signerOf returns who has signed what was fetched, or "" if it has no signature.
func signerOf(got fetched, namespace signing.Namespace) (string, error) {
	if got.signature == "" {
		return "", nil
	}
	signer, err := signing.Verify(got.signature, namespace, got.hash)
	if err != nil {
		return "", fault.Wrap(fmt.Errorf("%s is refused, as %w", got.source, err), "tell its publisher")
	}
	return signer, nil
}

// checkSameSigner refuses a pin that would replace a signed one, unless it has the same
// signer or the user has named the new one.
func (m Manager) checkSameSigner(old, pin lock.Pin) error {
	signer := cmp.Or(pin.Signer, NoSigner)
	isNamed := func(named string) bool {
		fingerprint, _ := signing.Fingerprint(named)
		return cmp.Or(fingerprint, named) == signer
	}
	if old.Signer == "" || old.Signer == pin.Signer || slices.ContainsFunc(m.NewSigners, isNamed) {
		return nil
	}
	now := "has another signer, " + pin.Signer
	if pin.Signer == "" {
		now = "has no signature"
	}
	cause := fmt.Sprintf("`%s` was signed by %s, but %s %s", old.Name, old.Signer, registry.Floating(pin.Source), now)
	return fault.New(cause, "if its publisher confirms that, pass `--accept-signer "+signer+"`")
}

// isTrustedVersion reports whether a pin is a trusted signer's version of a plugin that
// the user has accepted before, with all of these grants.
func (m Manager) isTrustedVersion(pin lock.Pin) bool {
	return store.HasConsent(m.Env.Places(), lineageOf(pin), pin.Grants) && m.signers().Trust(pin)
}

// recordConsent records that a pin is accepted. For a download it also keeps the grants
// under the plugin's lineage, where [Manager.isTrustedVersion] finds them.
func (m Manager) recordConsent(pin lock.Pin) error {
	err := store.RecordConsent(m.Env.Places(), pin.SHA256, pin.Grants)
	if err != nil || !pin.Remote() {
		return err
	}
	return store.RecordConsent(m.Env.Places(), lineageOf(pin), pin.Grants)
}

// lineageOf returns a name that all versions of a plugin share, and that is no module's hash.
func lineageOf(pin lock.Pin) string {
	return "versions-" + text.SHA256([]byte(pin.Name+" "+registry.Unversioned(pin.Source)))
}
