package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// echoers print their arguments.
const echoers = "echo printf write-output write-host"

// printsEnvironment reports whether a command may print variables, and with
// them a secret that the line has loaded.
func printsEnvironment(cmd sdk.Command) bool { return listsVariables(cmd) || echoesVariable(cmd) }

// listsVariables reports whether a command prints variables without the shell's expanding them.
func listsVariables(cmd sdk.Command) bool {
	switch strings.ToLower(cmd.Name) {
	case "printenv":
		return true
	case "env":
		return !cmd.Wraps
	case "set":
		return len(cmd.Args) == 0
	case "export", "declare", "typeset":
		listsExported := len(cmd.Args) == 1 && cmd.Args[0] == "-x"
		return len(cmd.Args) == 0 || listsExported || slices.Contains(cmd.Args, "-p")
	case "get-childitem", "get-item", "gci", "dir", "ls":
		isDrive := func(arg string) bool { return strings.HasPrefix(strings.ToLower(arg), "env:") }
		return slices.ContainsFunc(cmd.Args, isDrive)
	}
	return false
}

func echoesVariable(cmd sdk.Command) bool {
	printsUnknown := slices.ContainsFunc(cmd.Args, func(arg string) bool { return !sdk.Known(arg) })
	printsExitStatus := strings.Contains(cmd.Text, "$?")
	return words.Listed(echoers, strings.ToLower(cmd.Name)) && printsUnknown && !printsExitStatus
}

// printsSecretVariable is true of `printenv API_TOKEN`.
func printsSecretVariable(cmd sdk.Command) bool {
	return cmd.Name == "printenv" && slices.ContainsFunc(cmd.Args, namesSecret)
}

// echoesSecretVariable is true of `echo $API_TOKEN`, and false of `echo ${API_TOKEN:+set}`.
func echoesSecretVariable(cmd sdk.Command) bool {
	const nameLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
	if !echoesVariable(cmd) {
		return false
	}
	return slices.ContainsFunc(strings.Split(cmd.Text, "$")[1:], func(expansion string) bool {
		expansion = strings.TrimPrefix(expansion, "{")
		if strings.HasPrefix(strings.ToLower(expansion), "env:") { // PowerShell's $env:API_TOKEN
			expansion = expansion[len("env:"):]
		}
		rest := strings.TrimLeft(expansion, nameLetters)
		isWhole := !strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, ":-")
		return isWhole && namesSecret(strings.TrimSuffix(expansion, rest))
	})
}
