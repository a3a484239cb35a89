// Package install puts hookhost's entries into the harnesses' settings, takes
// them out again, and checks that they work. Package harness defines the words
// entry and line, and all that differs from one harness to the next.
//
// Work is planned first, as a [Change] for each file, and then applied whole.
package install

import (
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/harness"
)

// Scope is whose settings are meant: a project's, the user's, or an administrator's.
type Scope struct {
	Root string // the project's
	// Dir, if set, is the folder of the project that the user is in.
	Dir  string
	User bool
	Env  environ.Env
	// Binary is hookhost's path. A symlink in it is kept, since an upgrade re-points it.
	Binary string

	// standIn says that the entries meant are a stand-in's: see standin.go.
	standIn bool
	// managed says that they are an administrator's: see managed.go. Like the user's they
	// run in every project, so User is set too.
	managed bool
	// plugin is set if they came with the harness's plugin: see plugin.go. So is User then.
	plugin *harness.Plugin
}

// File returns the file that holds a harness's entries, or "" if there is no home.
func (s Scope) File(d *harness.Dialect) string {
	if s.plugin != nil {
		return s.plugin.HooksFile()
	}
	if s.managed {
		return d.ManagedFile(s.Env)
	}
	if s.standIn && !s.User {
		return d.LocalFile(s.Root, s.Env)
	}
	if !s.User {
		return s.Root + "/" + d.ProjectFiles.Hooks
	}
	if folder := d.Folder(s.Env); folder != "" {
		return folder + "/" + d.UserFiles.Hooks
	}
	return ""
}

// Found returns the harnesses that are on this machine or used in the project.
func (s Scope) Found() []*harness.Dialect {
	var found []*harness.Dialect
	for _, d := range harness.All() {
		if s.isFound(d) {
			found = append(found, d)
		}
	}
	return found
}

func (s Scope) isFound(d *harness.Dialect) bool { return s.IsOnMachine(d) || s.isInUse(d) }

// IsOnMachine reports whether a harness is on the PATH, or has a folder in the home.
func (s Scope) IsOnMachine(d *harness.Dialect) bool {
	if d.Sign != nil {
		return disk.IsDir(d.Sign(s.Env))
	}
	_, onPath := s.Env.LookPath(d.Program)
	return onPath || disk.IsDir(d.Folder(s.Env))
}

func (s Scope) isInUse(d *harness.Dialect) bool {
	if disk.Exists(s.File(d)) {
		return true
	}
	return !s.User && d.ProjectFolder != "" && disk.IsDir(s.Root+"/"+d.ProjectFolder)
}

// runInstall is the remedy for a missing or dead entry.
func (s Scope) runInstall(d *harness.Dialect) string {
	if s.plugin != nil {
		return s.plugin.Remedy
	}
	if s.managed {
		return "have an administrator run `hookhost install --managed --harness " + d.Name + "`"
	}
	if s.User && s.standIn {
		return "run `hookhost install --yes --harness " + d.Name + "`"
	}
	if s.User {
		return "run `hookhost install --user --harness " + d.Name + "`"
	}
	return "run `hookhost install --harness " + d.Name + "`"
}
