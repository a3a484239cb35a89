package install

import (
	"cmp"

	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// A harness installs hookhost's [harness.Plugin] by itself. Its entries are only checked here.

// asPlugin returns the scope of the plugin's entries, if a session at the project's root has them.
func (s Scope) asPlugin(d *harness.Dialect) (scope Scope, isActive bool) {
	plugin, isActive := d.ActivePlugin(harness.Installation{Root: s.Root, Start: s.Root, Env: s.Env})
	scope = s.as(true, false)
	scope.plugin = &plugin
	return scope, isActive
}

// checkPluginInSubfolders reports a plugin that is installed, or turned on, for the root alone.
func (i inspection) checkPluginInSubfolders() error {
	if i.scope.plugin == nil {
		return nil
	}
	in := i.installation()
	in.Start = cmp.Or(i.scope.Dir, in.Root)
	if in.Start == in.Root {
		in.Start = i.scope.anySubfolder()
	}
	if _, isActive := i.dialect.ActivePlugin(in); !isActive {
		return fault.New(subfolderIsUnguarded, "turn the plugin on in your own settings, or run `hookhost init`")
	}
	return nil
}

func (i inspection) caveatOfPlugin() string {
	if i.scope.plugin == nil {
		return ""
	}
	return "the hook runs through the plugin " + i.scope.plugin.ID
}
