package project

import (
	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/config"
)

// Scope says whose a config or a lock is.
type Scope string

// The scopes. None can weaken one that comes before it here.
const (
	System Scope = "system"
	User   Scope = "user"
	Own    Scope = "project"
	Local  Scope = "local"
)

// layers are all that a project is made of.
type layers struct{ system, user, own, local *layer }

func (all layers) list() []*layer { return []*layer{all.own, all.local, all.user, all.system} }

func parseLayers(files projectFiles, places environ.Places) layers {
	all := layers{
		system: parseLayer(System, files.system, places.OfSystem()),
		user:   parseLayer(User, files.user, places),
		own:    parseLayer(Own, files.own, places),
	}
	if !all.own.hasLockFile {
		all.own.pins = BuiltinPins(builtin.Defaults())
	}
	// Else a project could turn off what the system configures, by leaving it out of its lock.
	all.system.pins = append(all.system.pins, unpinnedBuiltins(all.system.config, all.system.pins)...)
	for _, l := range []*layer{all.system, all.user, all.own} {
		l.extend()
	}
	all.local = parseLocalLayer(files.local, all.own)
	return all
}

// parseLocalLayer lays the personal config over the project's. It has no lock, and
// needs none for a built-in.
func parseLocalLayer(f file, own *layer) *layer {
	local := &layer{scope: Local, dir: own.dir, store: own.store, configPath: f.path, written: parseConfig(f)}
	if !f.exists {
		return local
	}
	local.pins = unpinnedBuiltins(local.written, nil)
	local.config = config.Merge(own.config, local.written)
	local.config.Problems = local.written.Problems
	if len(local.written.Extends) > 0 {
		const words = "`extends` needs a lock, so it belongs in the project's hookhost.toml, or in your own"
		local.config.Problems = append(local.config.Problems, local.written.ProblemInExtends(0, words))
	}
	return local
}
