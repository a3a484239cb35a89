// Package project finds a project, and works out from its files and the user's
// which plugins judge it, with what config.
//
// It only reads what is already on this machine. Downloading is the work of the
// commands, in package manage.
package project

import (
	"slices"

	"github.com/hookhost/hookhost/internal/project/config"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
)

// Project is the plugins that judge one location. It doesn't change once loaded.
type Project struct {
	Location
	// Plugins may hold one name several times: once with each config that has a say on it.
	Plugins []*Plugin
	// Wrappers are commands that run the rest of their line, as `sudo` does.
	Wrappers []string
	// Briefs are what each config says of the brief.
	Briefs []config.Brief
	// OwnAfterEdit runs only with consent, and UsersAfterEdit always.
	OwnAfterEdit   []config.AfterEdit
	UsersAfterEdit []config.AfterEdit
	// Problems are what is wrong in the locks and the configs themselves.
	Problems []tomldoc.Problem

	// tolerated are those of Problems that are a [Flaw.Tolerated].
	tolerated []tomldoc.Problem
	// newer are those of them that are a [Flaw.Newer].
	newer []tomldoc.Problem
	// files are what it was loaded from.
	files  projectFiles
	layers layers
}

// Names returns the names of the plugins, each once.
func (p *Project) Names() []string {
	var names []string
	for _, plugin := range p.Plugins {
		if !slices.Contains(names, plugin.Name) {
			names = append(names, plugin.Name)
		}
	}
	return names
}

// At returns the project's plugins at another root.
func (p *Project) At(root string) *Project {
	moved := *p
	moved.Root = root
	return &moved
}

// Only returns the project with just one of its plugins.
func (p *Project) Only(plugin *Plugin) *Project {
	narrowed := *p
	narrowed.Plugins = []*Plugin{plugin}
	return &narrowed
}
