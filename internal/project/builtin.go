package project

import (
	"encoding/json"
	"slices"

	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/sdk"
)

// BuiltinManifest returns a built-in's manifest for an empty config.
func BuiltinManifest(name string) sdk.Manifest {
	_, encoded := builtin.Describe(name)
	var manifest sdk.Manifest
	_ = json.Unmarshal(encoded, &manifest) // it was encoded when the binary was built
	manifest.Version = builtin.Version
	return manifest
}

// BuiltinPin returns the pin of this binary's copy of a built-in.
func BuiltinPin(name string) lock.Pin {
	hash, _ := builtin.Describe(name)
	return lock.Pin{
		Name:    name,
		Source:  lock.Builtin,
		Version: builtin.Version,
		SHA256:  hash,
		Grants:  BuiltinManifest(name).Grants,
	}
}

// BuiltinPins returns a lock of this binary's copies of some built-ins.
func BuiltinPins(names []string) lock.Lock {
	var pins lock.Lock
	for _, name := range names {
		pins = append(pins, BuiltinPin(name))
	}
	return pins
}

// News is a built-in that `init` now locks, and that a project lacks.
type News struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

// News lists what a project with a lock could add. The list is never nil.
func (p *Project) News() []News {
	news := []News{}
	for _, name := range builtin.New() {
		if p.files.own.lock.exists && !slices.Contains(p.Names(), name) {
			news = append(news, News{Name: name, Description: BuiltinManifest(name).Description})
		}
	}
	return news
}
