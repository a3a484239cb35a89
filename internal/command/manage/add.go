package manage

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/hookhost/hookhost/internal/command/registry"
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/text/fault"
	"github.com/hookhost/hookhost/sdk"
)

// Add pins a built-in by its name, or any other plugin by its source. The pin has
// the name in the plugin's manifest, unless another is given.
func (m Manager) Add(ctx context.Context, source, name string) (lock.Pin, sdk.Manifest, error) {
	var added acquired
	edit := lockEdit{create: true}
	edit.change = func(pins lock.Lock) (lock.Lock, error) {
		var err error
		if builtin.Is(source) {
			added, err = pinBuiltin(pins, source, name)
		} else {
			added, err = m.acquire(ctx, request{
				purpose: adding,
				pin:     lock.Pin{Name: name, Source: m.spellForLock(source)},
				admit: func(pin lock.Pin) error {
					replaced, _ := pins.Find(pin.Name)
					return cmp.Or(checkNameIsFree(pins, pin), m.checkSameSigner(replaced, pin))
				},
			})
		}
		return pins.With(added.pin), err
	}
	err := m.editLock(ctx, edit)
	return added.pin, added.manifest, err
}

// pinBuiltin needs no download and no consent: the bytes are in the binary.
func pinBuiltin(pins lock.Lock, name, chosenName string) (acquired, error) {
	if chosenName != "" && chosenName != name {
		return acquired{}, fault.New("a built-in keeps its name", "leave out --name")
	}
	pin := project.BuiltinPin(name)
	return acquired{pin: pin, manifest: project.BuiltinManifest(name)}, checkNameIsFree(pins, pin)
}

// checkNameIsFree reports why a new pin can't have its name. It may take that of
// another version of the same plugin, which it replaces.
func checkNameIsFree(pins lock.Lock, pin lock.Pin) error {
	if err := lock.CheckName(pin.Name); err != nil {
		return err
	}
	if !pin.Builtin() && builtin.Reserved(pin.Name) {
		return fault.New("the name `"+pin.Name+"` is reserved for a built-in", "choose another with --name")
	}
	old, taken := pins.Find(pin.Name)
	if taken && !registry.DifferOnlyInVersion(old.Source, pin.Source) {
		cause := fmt.Sprintf("`%s` is already pinned from %s", pin.Name, old.Source)
		return fault.New(cause, "remove it first, or choose another name with --name")
	}
	return nil
}

// spellForLock turns a path from the working folder into one from the lock's, so
// that it holds in any clone. Any other lock has whole paths, and a URL stays.
func (m Manager) spellForLock(source string) string {
	if lock.IsRemote(source) {
		return source
	}
	whole := disk.Clean(disk.Join(disk.Resolve(m.Cwd), source))
	if !m.IsOfProject() {
		return whole
	}
	// The folder is resolved, as the lock's is. The file may stay a symlink.
	resolved := disk.Join(disk.Resolve(disk.Parent(whole)), filepath.Base(whole))
	relative, err := filepath.Rel(m.Dir(), resolved)
	if err != nil {
		return whole
	}
	if relative == lock.Builtin { // a file that happens to be called so
		return "./" + relative
	}
	return filepath.ToSlash(relative)
}
