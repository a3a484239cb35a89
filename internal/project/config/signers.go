package config

import (
	"fmt"
	"strings"

	"github.com/hookhost/hookhost/internal/project/signing"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
)

// Signers is what a config says under [signers]. Its lists hold fingerprints.
type Signers struct {
	// Require, unless it is empty, lists those of whom one must have signed each bundle and
	// third-party plugin. Merging would widen it, so it is read from each file by itself.
	Require []string
	// Trust lists those whose new versions need no consent, if they ask for no new grants.
	Trust []string
}

// unreadableSigner takes the place of a wrong entry. No signer matches it, so a slip
// doesn't lift a requirement.
const unreadableSigner = "(a key that can't be read)"

func readSigners(doc *tomldoc.Document, table *tomldoc.Table) Signers {
	signers := Signers{Require: readFingerprints(table, "require"), Trust: readFingerprints(table, "trust")}
	if hasUnreadRequirement(doc) {
		signers.Require = append(signers.Require, unreadableSigner)
	}
	rejectUnknownKeys(table, "")
	return signers
}

func readFingerprints(table *tomldoc.Table, key string) []string {
	var fingerprints []string
	for i, signer := range table.Texts(key) {
		fingerprint, err := signing.Fingerprint(signer)
		if err != nil {
			table.Reject(key, fmt.Sprintf("is wrong in its entry %d: %v", i+1, err))
			fingerprint = unreadableSigner
		}
		fingerprints = append(fingerprints, fingerprint)
	}
	list, isList := table.Values()[key].([]any)
	hasWrongType := table.Has(key) && (!isList || len(list) > len(fingerprints))
	if hasWrongType {
		fingerprints = append(fingerprints, unreadableSigner)
	}
	return fingerprints
}

// hasUnreadRequirement reports whether an error of syntax seems to hide `require`.
func hasUnreadRequirement(doc *tomldoc.Document) bool {
	mentionsTable := doc.Root().Has("signers")
	setsKey := false
	for _, line := range doc.Unread() {
		name, _, _ := strings.Cut(line, "=")
		mentionsTable = mentionsTable || strings.Contains(name, "signers")
		setsKey = setsKey || strings.TrimPrefix(strings.TrimSpace(name), "signers.") == "require"
	}
	return mentionsTable && setsKey
}

// ProblemInSigners returns a problem on the line of a key under [signers].
func (c Config) ProblemInSigners(key, text string) tomldoc.Problem {
	return c.doc.ProblemAt("signers."+key, text)
}
