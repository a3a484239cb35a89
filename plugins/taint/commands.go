package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

func publisherNames() []string {
	names := []string{"gh", "glab"}
	for _, p := range publishers {
		names = append(names, p.names...)
	}
	return names
}

func publishes(cmd sdk.Command) bool {
	if cmd.Git != nil || cmd.Wraps {
		return cmd.Git.Publishes()
	}
	var words []string
	for i, arg := range cmd.Args {
		isValue := i > 0 && strings.HasPrefix(cmd.Args[i-1], "-") && !strings.Contains(cmd.Args[i-1], "=")
		switch {
		case !isValue && (arg == "--help" || arg == "-h"), arg == "--dry-run" && cmd.Name != "gh", arg == "--snapshot":
			return false
		case isValue && slices.Contains([]string{"-R", "--repo", "--hostname"}, cmd.Args[i-1]):
		case !strings.HasPrefix(arg, "-"):
			words = append(words, arg)
		}
	}
	if cmd.Name == "gh" || cmd.Name == "glab" {
		if len(words) > 0 && words[0] == "api" {
			return !isPlainGet(cmd.Args)
		}
		return len(words) > 1 && slices.Contains(forgeNouns, words[0]) && !slices.Contains(readOnlyVerbs, words[1])
	}
	// The verb may follow an option's value or a noun, but not a verb that takes names.
	words = words[:min(len(words), 3)]
	if len(words) > 0 && slices.Contains([]string{"run", "install", "i", "add", "remove", "view", "info", "help", "test", "search", "exec"}, words[0]) {
		return false
	}
	return slices.ContainsFunc(publishers, func(p publisher) bool {
		return slices.Contains(p.names, cmd.Name) && slices.ContainsFunc(words, func(word string) bool { return slices.Contains(p.verbs, word) })
	})
}

// isPlainGet reads `gh api`, which turns to POST once it is given a field.
func isPlainGet(args []string) bool {
	method, body := "", false
	for i, arg := range args {
		name, value, attached := strings.Cut(arg, "=")
		if len(arg) > 2 && arg[0] == '-' && arg[1] != '-' {
			name, value, attached = arg[:2], strings.TrimPrefix(arg[2:], "="), true
		}
		if !attached && i+1 < len(args) {
			value = args[i+1]
		}
		switch name {
		case "-X", "--method":
			method = strings.ToUpper(value)
		case "-f", "-F", "--field", "--raw-field", "--input":
			body = true
		}
	}
	return method == "GET" || method == "HEAD" || method == "" && !body
}

func printsEnvironment(cmd sdk.Command) bool {
	switch cmd.Name {
	case "printenv":
		return true
	case "env":
		return !cmd.Wraps
	case "set", "export", "declare", "typeset":
		return len(cmd.Args) == 0 || cmd.Name != "set" && (slices.Contains(cmd.Args, "-p") || len(cmd.Args) == 1 && cmd.Args[0] == "-x")
	case "echo", "printf":
		return slices.ContainsFunc(cmd.Args, func(arg string) bool { return !sdk.Known(arg) }) && !strings.Contains(cmd.Text, "$?")
	}
	return false
}
