package harness

import "github.com/hookhost/hookhost/internal/environ"

// PluginStore is how a harness keeps the plugins that it has installed. "Plugin" here means
// the harness's kind, of which hookhost has one that runs the hook: see packaging/claude.
type PluginStore struct {
	// RootVariable tells a plugin's line the plugin's folder.
	RootVariable string
	// active returns hookhost's plugin, if a session would load it.
	active func(d *Dialect, in Installation) (Plugin, bool)
	// files returns those that hookhost's plugin needs, or none if it is not installed.
	files func(env environ.Env) []string
}

// Plugin is hookhost's plugin, as a harness has installed it.
type Plugin struct {
	ID   string // the harness's name for it, such as "hookhost@hookhost"
	Root string // its folder
	// IsForced says that an administrator has turned it on.
	IsForced bool
	// Remedy is what to do if it doesn't work.
	Remedy string
}

// HooksFile returns the file that holds the plugin's entries.
func (p Plugin) HooksFile() string { return p.Root + "/hooks/hooks.json" }

// ActivePlugin returns hookhost's plugin, if the harness would load it in a session that
// starts in in.Start.
func (d *Dialect) ActivePlugin(in Installation) (Plugin, bool) {
	if d.Plugins == nil {
		return Plugin{}, false
	}
	return d.Plugins.active(d, in)
}
