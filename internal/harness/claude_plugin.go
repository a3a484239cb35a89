package harness

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/environ"
)

// Claude Code calls a plugin NAME@MARKETPLACE. It loads one that its list of installed
// plugins has, if the strongest file of settings that mentions it has turned it on.

const (
	claudePluginPrefix = "hookhost@"
	claudePluginList   = "installed_plugins.json"
	claudeMarketplaces = "known_marketplaces.json"
)

func claudePlugins() *PluginStore {
	return &PluginStore{RootVariable: "CLAUDE_PLUGIN_ROOT", active: activeClaudePlugin, files: claudePluginFiles}
}

// claudePluginCopy is one installation of hookhost's plugin.
type claudePluginCopy struct {
	id   string
	root string
	// project is the only folder that it was installed for, or "".
	project string
}

func activeClaudePlugin(d *Dialect, in Installation) (Plugin, bool) {
	for _, installed := range claudePluginCopies(in.Env) {
		if installed.project != "" && disk.Resolve(installed.project) != in.Start {
			continue
		}
		from, isOn := claudePluginSwitch(d.sourcesOf(StrongestLayer, in), installed.id)
		if isOn {
			remedy := "install " + installed.id + " again with `claude plugin`, or disable it"
			return Plugin{ID: installed.id, Root: installed.root, IsForced: from.managed, Remedy: remedy}, true
		}
	}
	return Plugin{}, false
}

// claudePluginSwitch returns the source that has the last word on a plugin, and that word.
func claudePluginSwitch(sources []source, id string) (from source, isOn bool) {
	for _, from := range slices.Backward(sources) {
		if value, isSet := asObject(from.settings["enabledPlugins"])[id]; isSet {
			return from, value == true
		}
	}
	return source{}, false
}

func claudePluginFiles(env environ.Env) []string {
	var files []string
	for _, installed := range claudePluginCopies(env) {
		for _, name := range []string{".claude-plugin/plugin.json", "hooks/hooks.json", "hooks/hook.sh", "bin/hookhost"} {
			files = append(files, installed.root+"/"+name)
		}
	}
	if len(files) == 0 {
		return nil
	}
	store := claudePluginFolder(env)
	return append(files, store+"/"+claudePluginList, store+"/"+claudeMarketplaces)
}

func claudePluginFolder(env environ.Env) string {
	return cmp.Or(env.Folder("CLAUDE_CODE_PLUGIN_CACHE_DIR"), claudeFolder(env)+"/plugins")
}

func claudePluginCopies(env environ.Env) []claudePluginCopy {
	store := claudePluginFolder(env)
	plugins := asObject(readSettings(store + "/" + claudePluginList)["plugins"])
	var copies []claudePluginCopy
	for _, id := range slices.Sorted(maps.Keys(plugins)) {
		marketplace, isOurs := strings.CutPrefix(id, claudePluginPrefix)
		if !isOurs {
			continue
		}
		listing := asObject(readSettings(store + "/" + claudeMarketplaces)[marketplace])
		records, _ := plugins[id].([]any)
		for _, item := range records {
			record := asObject(item)
			root := claudePluginRoot(record, listing)
			copies = append(copies, claudePluginCopy{id: id, root: root, project: record.text("projectPath")})
		}
	}
	return copies
}

// claudePluginRoot returns the folder from which a plugin is loaded. That is Claude Code's
// copy, unless the marketplace is itself a folder on this machine.
func claudePluginRoot(record, marketplace object) string {
	inMarketplace := record.text("entryDeclarations.relativeSource")
	if marketplace.text("source.source") == "directory" && inMarketplace != "" {
		return disk.Join(disk.Join("/", marketplace.text("installLocation")), inMarketplace)
	}
	return disk.Join("/", record.text("installPath"))
}
