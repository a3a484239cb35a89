// Package compare lists how one set-up differs from another, and says which of the
// differences weaken it. `verify --against` and `update` both rest on it.
//
// It compares what is in force and not the text, so a setting may be reformatted, or
// move to a bundle. It names no plugin: each says which way its own keys cut.
package compare

import (
	"fmt"
	"slices"

	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/text"
)

// SetUp is one lock and its config, with their bundles.
type SetUp struct {
	// Project has no other scope in it: see [project.Loader.LoadAlone].
	Project *project.Project
	Lock    lock.Contents
	// Load readies one of the project's plugins. It is called only for those that differ.
	Load func(*project.Plugin) (*project.Ready, error)
}

// Effect is what a change does to a set-up.
type Effect string

// The effects.
const (
	Tightens Effect = "tightens"
	Neutral  Effect = "neutral"
	Weakens  Effect = "weakens"
	// Unvouched is other code, or another source, that neither the old publisher nor the
	// old signer stands behind. No manifest shows whether it still holds what it did.
	Unvouched Effect = "unvouched"
)

// Kind is what has changed.
type Kind string

// The kinds.
const (
	OfPlugin  Kind = "plugin"
	OfBundle  Kind = "bundle"
	OfSigner  Kind = "signer"
	OfGrant   Kind = "grant"
	OfRule    Kind = "rule"
	OfStance  Kind = "stance"
	OfRoute   Kind = "route"
	OfLock    Kind = "lock"
	OfConfig  Kind = "config"
	OfHook    Kind = "hook"
	OfSubtree Kind = "subfolder"
)

// Change is one difference.
type Change struct {
	Kind Kind `json:"kind"`
	// Subject is a plugin, PLUGIN/RULE, a bundle, a harness, a file or a table of the config.
	Subject string `json:"subject"`
	Text    string `json:"text"`
	Effect  Effect `json:"effect"`
}

func (c Change) String() string { return c.Subject + ": " + c.Text }

// MayWeaken reports whether the change weakens the set-up, or can't be shown not to.
func (c Change) MayWeaken() bool { return c.Effect == Weakens || c.Effect == Unvouched }

// Changes are in the order in which they were found.
type Changes []Change

// maxText is the length at which a change's words are cut.
const maxText = 600

// Add notes a change, unless it is there already. Its words may quote a plugin or a config.
func (c *Changes) Add(effect Effect, kind Kind, subject, format string, args ...any) {
	words := text.Clean(fmt.Sprintf(format, args...), maxText)
	change := Change{Kind: kind, Subject: text.Clean(subject, maxText), Text: words, Effect: effect}
	if !slices.Contains(*c, change) {
		*c = append(*c, change)
	}
}

// Weakenings returns the changes that are known to weaken.
func (c Changes) Weakenings() Changes {
	return slices.DeleteFunc(slices.Clone(c), func(change Change) bool { return change.Effect != Weakens })
}

// SetUps returns the changes from one set-up to another. The list is never nil.
func SetUps(before, after SetUp) Changes {
	changes := Changes{}
	changes.ofBundles(before, after)
	for _, name := range union(before.Project.Names(), after.Project.Names()) {
		changes.ofPlugin(name, before, after)
	}
	changes.ofHostSettings(before.Project, after.Project)
	return changes
}
