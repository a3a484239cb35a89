package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

// This file says which values of a flag or a variable turn hooks off.

func isSet(value string) bool { return value != "" }

func isTrue(value string) bool { return isAmong(value, "1", "true", "yes", "on") }

func isFalse(value string) bool { return isAmong(value, "0", "false", "no", "off") }

func isAmong(value string, words ...string) bool {
	return slices.Contains(words, strings.ToLower(strings.TrimSpace(value)))
}

// leavesOutProject reads a list such as "user,local".
func leavesOutProject(sources string) bool {
	isProject := func(source string) bool { return isAmong(source, "project") }
	return sdk.Known(sources) && !slices.ContainsFunc(strings.Split(sources, ","), isProject)
}

// claudeSettingsAreOff reads JSON. A file's name in its place sets nothing that can be seen.
func claudeSettingsAreOff(settings string) bool {
	words := wordsOf(settings)
	setsOffVariable := assignedOff(words, claudeVariables) != ""
	return assigns(words, "disableAllHooks", isTrue) || setsOffVariable || disablesPlugin(settings)
}

func isCodexHooksFeature(name string) bool { return name == "hooks" || name == "codex_hooks" }

// codexOverrideIsOff reads KEY=TOML, such as features.hooks=false or features={hooks=false}.
func codexOverrideIsOff(override string) bool {
	words := wordsOf(override)
	if len(words) > 0 && words[0] == "hooks" { // hooks.state has each hook's trust, and its own switch
		return len(words) > 1 && words[1] == "state"
	}
	isOff := assigns(words, "hooks", isFalse) || assigns(words, "codex_hooks", isFalse)
	return isOff && slices.Contains(words, "features")
}

// codexSavesOff is true of `codex features disable hooks`.
func codexSavesOff(args []string) bool {
	return slices.Contains(args, "features") && assigns(args, "disable", isCodexHooksFeature)
}

// copilotSavesOff is true of `copilot config --local disableAllHooks true`.
func copilotSavesOff(args []string) bool {
	isOption := func(arg string) bool { return strings.HasPrefix(arg, "-") }
	operands := slices.DeleteFunc(slices.Clone(args), isOption)
	return slices.Contains(operands, "config") && assigns(operands, "disableAllHooks", isTrue)
}

// wordsOf returns the keys and values of a piece of JSON or TOML, without its punctuation.
func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n{}\"':=,.", r) })
}

// assigns reports whether a key is among some words, and is followed by a value that matches.
func assigns(words []string, key string, matches func(value string) bool) bool {
	for i := 1; i < len(words); i++ {
		if words[i-1] == key && matches(words[i]) {
			return true
		}
	}
	return false
}

// assignedOff returns the first variable that some words set so as to turn hooks off, or "".
func assignedOff(words []string, variables []offVariable) string {
	for _, variable := range variables {
		if assigns(words, variable.name, variable.isOff) {
			return variable.name
		}
	}
	return ""
}
