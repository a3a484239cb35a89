package manage

import (
	"slices"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project/bundle"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/project/store"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// Packed is a bundle as it is published.
type Packed struct {
	Bytes []byte
	// Modules are those that its lock pins by a path, which travel with it.
	Modules [][]byte
}

// PackBundle reads the bundle at a path, or says why it is not fit to publish.
func (m Manager) PackBundle(path string) (Packed, error) {
	read, err := readBundle(bundle.Locate(path, m.Cwd))
	if err != nil {
		return Packed{}, err
	}
	opened := read.Open(lock.Pin{Source: path}, m.Cwd)
	if err := opened.Check(); err != nil {
		return Packed{}, err
	}
	isPath := func(source string) bool { return !lock.IsRemote(source) }
	if at := slices.IndexFunc(opened.Config.Extends, isPath); at >= 0 {
		cause := opened.Config.ProblemInExtends(at, "a published bundle can't extend a path").String()
		return Packed{}, fault.New(cause, "publish that one too, and name its address")
	}
	packed := Packed{Bytes: read.Pack()}
	for _, pin := range opened.Plugins() {
		if pin.Builtin() || pin.Remote() {
			continue
		}
		module, err := disk.Read(bundle.Locate(pin.Source, m.Cwd), store.MaxModule)
		if err == nil {
			err = checkHash(pin, newFetched(module, pin.Source))
		}
		if err != nil {
			return Packed{}, err
		}
		packed.Modules = append(packed.Modules, module)
	}
	return packed, nil
}
