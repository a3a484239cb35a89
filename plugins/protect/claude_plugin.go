package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk/options"
)

// Claude Code may be guarded by hookhost's plugin alone, which it calls hookhost@MARKETPLACE.

// ourMarketplace is the name in the marketplace.json that hookhost comes with.
const ourMarketplace = "hookhost"

// claudePluginOptions are those of `claude plugin` that take a value, or name every plugin.
const claudePluginOptions options.Grammar = "a,all s,scope="

// claudeDropsPlugin is true of `claude plugin disable hookhost`, and of what does the same.
func claudeDropsPlugin(args []string) bool {
	at := slices.IndexFunc(args, func(arg string) bool { return arg == "plugin" || arg == "plugins" })
	if at < 0 {
		return false
	}
	parsed := claudePluginOptions.Parse(args[at+1:], options.Exact)
	if len(parsed.Operands) == 0 {
		return false
	}
	verb := parsed.Operands[0]
	rest := parsed.Operands[1:]
	switch verb {
	case "disable", "uninstall", "remove":
		return parsed.IsOn("all") || slices.ContainsFunc(rest, isOurPlugin)
	case "marketplace": // its plugins go with it
		return len(rest) > 1 && isAmong(rest[0], "remove", "rm") && isAmong(rest[1], ourMarketplace)
	}
	return false
}

func isOurPlugin(id string) bool {
	name, _, _ := strings.Cut(id, "@")
	return isAmong(name, "hookhost")
}

// disablesPlugin reads settings such as {"enabledPlugins": {"hookhost@hookhost": false}}.
func disablesPlugin(settings string) bool {
	for _, key := range strings.Split(settings, `"`) {
		if !strings.Contains(key, "@") || !isOurPlugin(key) {
			continue
		}
		_, rest, _ := strings.Cut(settings, `"`+key+`"`)
		if value := wordsOf(rest); len(value) > 0 && isFalse(value[0]) {
			return true
		}
	}
	return false
}
