package manage

import (
	"cmp"
	"context"
	"strings"

	"github.com/hookhost/hookhost/internal/command/registry"
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/bundle"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/project/store"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// fetched is a module or a packed bundle.
type fetched struct {
	bytes []byte
	hash  string
	// source is the one to pin. For a registry it ends in the digest that was served.
	source string
	// signature came with the bytes. signer is set once that has been checked, for a new pin.
	signature string
	signer    string
}

func newFetched(module []byte, source string) fetched {
	return fetched{bytes: module, hash: text.SHA256(module), source: source}
}

// fetch returns what a request's source holds, or the store's copy if that will do.
func (m Manager) fetch(ctx context.Context, req request) (fetched, error) {
	source := req.pin.Source
	switch {
	case !req.pin.Remote() && req.isBundle:
		return m.readLocalBundle(source)
	case !req.pin.Remote():
		return m.readLocal(req.pin)
	case req.purpose == updating:
		source = cmp.Or(req.from, registry.Floating(source))
	case !req.purpose.makesPin():
		if stored, found := m.readStored(req); found {
			return stored, nil
		}
	}
	return m.download(ctx, source, req)
}

func (m Manager) readLocal(pin lock.Pin) (fetched, error) {
	module, err := disk.Read(project.ModulePath(pin, m.Dir(), m.Env.Places()), store.MaxModule)
	if disk.Absent(err) {
		remedy := "a source is a path, https://…, oci://… or one of " + strings.Join(builtin.All(), ", ")
		return fetched{}, fault.New("there is no file "+pin.Source, remedy)
	}
	return newFetched(module, pin.Source), err
}

func (m Manager) readLocalBundle(source string) (fetched, error) {
	read, err := readBundle(bundle.Locate(source, m.Dir()))
	return newFetched(read.Pack(), source), err
}

// readBundle reads a bundle that is about to be packed.
func readBundle(path string) (bundle.Bundle, error) {
	read, err := bundle.Read(path)
	if err != nil {
		return bundle.Bundle{}, err
	}
	return read, read.CheckEncoding(path)
}

// readStored returns the store's copy of what a request's pin names, if it is intact.
func (m Manager) readStored(req request) (fetched, bool) {
	path := store.ModulePath(m.store(), req.pin.SHA256)
	if req.isBundle {
		path = store.BundlePath(m.store(), req.pin.SHA256)
	}
	data, err := disk.Read(path, store.MaxModule)
	stored := newFetched(data, req.pin.Source)
	return stored, err == nil && stored.hash == req.pin.SHA256
}

func (m Manager) download(ctx context.Context, source string, req request) (fetched, error) {
	showProgress := func(done, total int64) {
		amount := text.Size(done)
		if total > 0 {
			amount += " of " + text.Size(total)
		}
		m.Progress("downloading " + source + ": " + amount)
	}
	wanted := registry.Wanted{IsBundle: req.isBundle}
	if !req.purpose.makesPin() {
		wanted.SHA256 = req.pin.SHA256
	}
	served, err := registry.Client{Env: m.Env, Progress: showProgress}.Fetch(ctx, source, wanted)
	got := newFetched(served.Bytes, served.Source)
	got.signature = served.Signature
	return got, err
}
