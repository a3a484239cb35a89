package manage

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/bundle"
	"github.com/hookhost/hookhost/internal/project/lock"
)

// notesOf returns the notes that are true of a pin, if its bytes are on this machine. They
// are of the plugin with no config, so that an edit to the config leaves them true.
func (m Manager) notesOf(ctx context.Context, pin lock.Pin, isBundle bool) (notes []string, isKnown bool) {
	if pin.Builtin() && !isBundle {
		isEmbedded := builtin.Is(pin.Name) && project.BuiltinPin(pin.Name).SHA256 == pin.SHA256
		return builtinNotes(pin.Name), isEmbedded
	}
	data, isHere := m.pinnedBytes(ctx, request{purpose: verifying, pin: pin, isBundle: isBundle})
	if !isHere {
		return nil, false
	}
	if isBundle {
		unpacked, err := bundle.Unpack(data)
		return notesOfBundle(unpacked.Open(pin, m.Dir())), err == nil
	}
	manifest, err := m.readManifest(ctx, data)
	return lock.RuleNotes(manifest.Rules), err == nil
}

func builtinNotes(name string) []string { return lock.RuleNotes(project.BuiltinManifest(name).Rules) }

// pinnedBytes returns what a request's pin names, if that is on this machine.
func (m Manager) pinnedBytes(ctx context.Context, req request) ([]byte, bool) {
	stored, isStored := m.readStored(req)
	if isStored || req.pin.Remote() {
		return stored.bytes, isStored
	}
	read, err := m.fetch(ctx, req)
	return read.bytes, err == nil && read.hash == req.pin.SHA256
}

// notesOfBundle depends on the bundle's bytes alone, so that every release writes the same.
func notesOfBundle(opened bundle.Opened) []string {
	plugins := slices.Clone(opened.Lock.Pins)
	var locked []string
	for _, name := range slices.Sorted(maps.Keys(opened.Config.Plugins)) {
		if !plugins.Has(name) {
			plugins = append(plugins, lock.Pin{Name: name})
		}
		locks := opened.Config.Plugins[name].Locked
		if locks.All {
			locked = append(locked, name)
			continue
		}
		for _, rule := range locks.Rules {
			locked = append(locked, name+"/"+rule)
		}
	}
	return lock.BundleNotes(plugins, locked)
}

// withNotes returns a lock whose pins have their notes. Those of a pin that was there before are
// kept, unless isRenewed. Where the bytes aren't at hand, a new pin gets none.
func (m Manager) withNotes(ctx context.Context, before, after lock.Contents, isRenewed bool) lock.Contents {
	annotate := func(oldPins, pins lock.Lock, isBundle bool) lock.Lock {
		pins = slices.Clone(pins)
		for i, pin := range pins {
			pins[i].Notes = nil
			if old, _ := oldPins.Find(pin.Name); old.SHA256 == pin.SHA256 {
				pins[i].Notes = old.Notes
			}
			if len(pins[i].Notes) > 0 && !isRenewed {
				continue
			}
			if notes, isKnown := m.notesOf(ctx, pin, isBundle); isKnown {
				pins[i].Notes = notes
			}
		}
		return pins
	}
	after.Pins = annotate(before.Pins, after.Pins, false)
	after.Bundles = annotate(before.Bundles, after.Bundles, true)
	return after
}

// falseNotes reports each pin whose notes say other than its bytes do. It may have none.
func (m Manager) falseNotes(ctx context.Context, contents lock.Contents) []string {
	var problems []string
	for i, pin := range slices.Concat(contents.Pins, contents.Bundles) {
		if len(pin.Notes) == 0 {
			continue
		}
		isBundle := i >= len(contents.Pins)
		notes, isKnown := m.notesOf(ctx, pin, isBundle)
		if !isKnown {
			continue
		}
		if falsehood := firstFalsehood(pin.Notes, notes); falsehood != "" {
			const format = "%s: the comments on `%s` are false: %s; `hookhost update %[2]s` writes them anew"
			problems = append(problems, fmt.Sprintf(format, m.Path(), pin.Name, falsehood))
		}
	}
	return problems
}

func firstFalsehood(written, truth []string) string {
	for _, note := range written {
		if !slices.Contains(truth, note) {
			return fmt.Sprintf("%.200q is not so", note)
		}
	}
	for _, note := range truth {
		if !slices.Contains(written, note) {
			return fmt.Sprintf("they leave out %q", note)
		}
	}
	return ""
}
