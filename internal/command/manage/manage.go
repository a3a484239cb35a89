// Package manage changes and checks a lock: init, add, remove, update, sync and
// verify. A lock is written last, so a failure leaves it as it was.
package manage

import (
	"fmt"
	"slices"

	"github.com/hookhost/hookhost/internal/command/compare"
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/engine"
	"github.com/hookhost/hookhost/internal/engine/sandbox"
	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/config"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/sdk"
)

// Loader is what a manager needs of an [engine.Engine].
type Loader interface {
	Open(dir string, env environ.Env) *project.Project
	LoadAlone(alone project.Alone, env environ.Env) *project.Project
	Configure(plugin sandbox.Plugin) (sdk.Manifest, error)
	Judge(request engine.Request) engine.Result
}

// Manager works on the lock of the project at Cwd, or on the user's or the system's.
type Manager struct {
	// Engine loads the project and runs its modules.
	Engine Loader
	Env    environ.Env
	Cwd    string
	// User chooses the user-wide lock.
	User bool
	// System chooses that of the whole machine.
	System bool

	// Accept shows a plugin and asks for consent. It returns an error for a no.
	Accept func(pin lock.Pin, manifest sdk.Manifest) error
	// Review, if set, is shown what an update would change. It returns an error for a no.
	Review func(changes compare.Changes) error
	// Progress is told what is being done.
	Progress func(doing string)
	// NewSigners may take over a pin that another has signed. Each is a fingerprint, a key or [NoSigner].
	NewSigners []string

	// comingSigners, if set, judges pins by the bundles that are about to be pinned.
	comingSigners *project.Signers
}

// Dir returns the folder of the lock.
func (m Manager) Dir() string {
	switch {
	case m.System:
		return m.Env.Places().System
	case m.User:
		return m.Env.Places().Config
	}
	return project.Find(disk.Resolve(m.Cwd)).Dir
}

// IsOfProject reports whether the lock is a project's, and so is committed.
func (m Manager) IsOfProject() bool { return !m.User && !m.System }

func (m Manager) lockScope() project.Scope {
	switch {
	case m.System:
		return project.System
	case m.User:
		return project.User
	}
	return project.Own
}

// store returns the places in which the lock's downloads are kept.
func (m Manager) store() environ.Places {
	if m.System {
		return m.Env.Places().OfSystem()
	}
	return m.Env.Places()
}

// Path returns the path of the lock.
func (m Manager) Path() string { return m.Dir() + "/" + lock.FileName }

// configPath returns that of the config beside the lock.
func (m Manager) configPath() string { return m.Dir() + "/" + config.FileName }

// Project returns the project at Cwd, as its files and the user's stand.
func (m Manager) Project() *project.Project { return m.Engine.Open(m.Cwd, m.Env) }

// Compile readies each plugin that may run, so that no hook has to wait. It
// returns what is wrong with the project.
func (m Manager) Compile() []string { return project.FlawTexts(m.CompileForFlaws()) }

// CompileForFlaws is [Manager.Compile] for a caller that tells tolerated flaws
// from the others.
func (m Manager) CompileForFlaws() []project.Flaw {
	p := m.Project()
	return p.Examine(func(plugin *project.Plugin) (*project.Ready, error) {
		if err := plugin.Allowed(); err != nil {
			return nil, err
		}
		number := slices.Index(p.Plugins, plugin) + 1
		m.Progress(fmt.Sprintf("%d of %d: compiling %s", number, len(p.Plugins), plugin.Name))
		return plugin.Compile()
	})
}
