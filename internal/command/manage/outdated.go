package manage

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hookhost/hookhost/internal/command/registry"
	"github.com/hookhost/hookhost/internal/project/bundle"
	"github.com/hookhost/hookhost/internal/project/lock"
)

// Outdated is a pin whose registry has a newer version.
type Outdated struct {
	Name string `json:"name"`
	// Bundle says that it is a bundle's, and not a plugin's.
	Bundle  bool   `json:"bundle,omitempty"`
	Current string `json:"current"`
	Newest  string `json:"newest"`
	// Source is that of the newest version.
	Source string `json:"source"`
}

// Outdated asks the registry of each pin for a newer tag. It goes on after one fails,
// and changes nothing. The list that it returns is never nil.
func (m Manager) Outdated(ctx context.Context) ([]Outdated, error) {
	found := []Outdated{}
	contents, err := m.readLock()
	if err != nil {
		return found, err
	}
	var failures []error
	for i, pin := range slices.Concat(contents.Pins, contents.Bundles) {
		if ctx.Err() != nil {
			break
		}
		newest, err := m.newerTag(ctx, pin)
		if err != nil {
			failures = append(failures, fmt.Errorf("`%s`: %w", pin.Name, err))
		}
		if newest == "" {
			continue
		}
		found = append(found, Outdated{
			Name:    pin.Name,
			Bundle:  i >= len(contents.Pins),
			Current: versionOf(pin),
			Newest:  newest,
			Source:  registry.Unversioned(pin.Source) + ":" + newest,
		})
	}
	return found, errors.Join(failures...)
}

// newerTag returns the tag of a pin's newest version, or "" if no registry has a newer one.
func (m Manager) newerTag(ctx context.Context, pin lock.Pin) (string, error) {
	current := versionOf(pin)
	if !bundle.IsInRegistry(pin.Source) || !registry.IsVersion(current) {
		return "", nil
	}
	m.Progress("asking about " + pin.Name)
	return registry.Client{Env: m.Env}.NewestTag(ctx, pin.Source, current)
}

// versionOf returns a pin's tag, or its own version where the tag is one like `latest`.
func versionOf(pin lock.Pin) string {
	if tag := registry.Tag(pin.Source); registry.IsVersion(tag) {
		return tag
	}
	return pin.Version
}
