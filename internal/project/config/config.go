// Package config reads hookhost.toml, which says how the plugins of a lock behave.
package config

import (
	"strings"

	"github.com/hookhost/hookhost/internal/project/tomldoc"
	"github.com/hookhost/hookhost/sdk"
)

// FileName is that of a config, which lies beside its lock.
const FileName = "hookhost.toml"

// LocalFileName is that of a person's own additions to a project's config, which is not committed.
const LocalFileName = "hookhost.local.toml"

const formatVersion = 1

// Config is all of a hookhost.toml that can be read.
type Config struct {
	// Extends are the sources of the bundles that it builds on.
	Extends []string
	Plugins map[string]Plugin
	// Wrappers are commands that run the rest of their line, as `sudo` does.
	Wrappers []string
	Brief    Brief
	// AfterEdit are the commands that the host runs on files that were just written.
	AfterEdit []AfterEdit
	Signers   Signers
	// Problems are the parts that were left out, and why.
	Problems []tomldoc.Problem

	doc *tomldoc.Document
}

// Plugin is what a config says of one plugin, under [plugins.NAME].
type Plugin struct {
	// Stance, if set, is that of each rule that does more than observe.
	Stance sdk.Stance
	// Stances are those of single rules, by id. They outrank Stance.
	Stances map[string]sdk.Stance
	// WhenSaved are the stances of findings whose loss has been saved, by the rule's id.
	WhenSaved map[string]sdk.Stance
	// Reference tells the reader of a finding where the policy is explained.
	Reference string
	// FailClosed is on_error = "deny": a call that the plugin can't judge is denied.
	FailClosed bool
	// Values are the plugin's own keys, under [plugins.NAME.config]. The host
	// passes them on unread.
	Values map[string]any
	Locked Locks
	// Replaces names those of Values that start afresh, and don't add to a bundle's.
	Replaces []string
}

// Parse reads data, the content of the config at path. What is wrong in it is
// left out, and listed in Problems.
func Parse(path string, data []byte) Config { return read(tomldoc.Parse(path, data)) }

func read(doc *tomldoc.Document) Config {
	root := doc.Root()
	root.CheckVersion(formatVersion)

	config := Config{Plugins: map[string]Plugin{}, doc: doc}
	config.Extends = root.Texts("extends")
	plugins := root.Table("plugins")
	for _, name := range plugins.Keys() {
		config.Plugins[name] = readPlugin(name, plugins.Table(name))
	}

	shell := root.Table("shell")
	for _, wrapper := range shell.Texts("wrappers") {
		config.Wrappers = append(config.Wrappers, strings.TrimSpace(wrapper))
	}
	rejectUnknownKeys(shell, "")
	config.Brief = readBrief(root.Table("brief"))
	config.AfterEdit = readAfterEdits(root)
	config.Signers = readSigners(doc, root.Table("signers"))
	rejectUnknownKeys(root, "")

	config.Problems = doc.Problems()
	return config
}

func readPlugin(name string, table *tomldoc.Table) Plugin {
	plugin := Plugin{
		Stance:     readStance(table, "stance"),
		Stances:    readStances(table.Table("stances")),
		WhenSaved:  readStances(table.Table("when_saved")),
		Reference:  table.Text("reference"),
		FailClosed: table.Choice("on_error", "notice", "deny") == "deny",
		Replaces:   table.Texts(replaceKey),
	}
	plugin.Locked, plugin.Values = readLocks(table)
	rejectUnknownKeys(table, " The plugin's own keys go under [plugins."+name+".config].")
	return plugin
}

func readStances(table *tomldoc.Table) map[string]sdk.Stance {
	stances := map[string]sdk.Stance{}
	for _, rule := range table.Keys() {
		if stance := readStance(table, rule); stance != "" {
			stances[rule] = stance
		}
	}
	return stances
}

func readStance(table *tomldoc.Table, key string) sdk.Stance {
	return sdk.Stance(table.Choice(key, "observe", "warn", "ask", "deny"))
}

// rejectUnknownKeys reports each key that nothing has read. The hint is said
// once, after the last.
func rejectUnknownKeys(table *tomldoc.Table, hint string) {
	keys := table.UnknownKeys()
	for i, key := range keys {
		reason := table.WhyUnknown(key)
		if i == len(keys)-1 {
			reason += hint
		}
		table.Reject(key, reason)
	}
}

// ProblemInExtends returns a problem with an entry of `extends`.
func (c Config) ProblemInExtends(index int, text string) tomldoc.Problem {
	return c.doc.ProblemAt(tomldoc.EntryName("extends", index), text)
}

// ProblemAt returns a problem on the line of a key in a plugin's table, such as
// "config.paths". With no key, it is on the line of the table itself.
func (c Config) ProblemAt(plugin, key, text string) tomldoc.Problem {
	return c.doc.ProblemAt(strings.TrimSuffix("plugins."+plugin+"."+key, "."), text)
}
