package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// Some calls name no secret path, and still show a secret now and then. Only their
// output can tell, and only what is surely a secret counts in it.

var (
	// strayPaths are ordinary files in which people leave tokens.
	strayPaths = []string{
		".{bashrc,bash_profile,profile,zshrc,zshenv,zprofile}", ".config/fish/config.fish", "*profile.ps1",
		".{bash,zsh,psql,mysql,python}_history", ".git/config", ".gitconfig",
		"{.,}mcp.json", "claude_desktop_config.json", ".claude/settings.local.json", ".codex/config.toml",
	}

	// configVerbs may print a remote's address, with a token in it.
	configVerbs = []string{"config", "remote"}

	searchers = []string{"grep", "egrep", "rg", "ag", "ack"}
	// secretWords are what a search for a secret has in its pattern.
	secretWords = []string{"key", "token", "secret", "passw", "credential", "_url", "_dsn"}

	interpreters = []string{"python", "python3", "node", "bun", "deno"}
	// environmentNames are how their code names the environment.
	environmentNames = []string{"os.environ", "os.getenv", "process.env", "deno.env", "dotenv"}
)

func (s *settings) strayRoutes() []sdk.Route {
	routes := []sdk.Route{
		{Reads: s.strayPaths},
		{GitVerbs: configVerbs},
		{Programs: searchers, Args: argumentsWith(secretWords)},
		{Programs: interpreters, Args: argumentsWith(environmentNames)},
	}
	for i := range routes {
		routes[i].Events = []sdk.Event{sdk.After}
		routes[i].Content = true
	}
	return routes
}

// argumentsWith returns a glob for the arguments that have any of some parts.
func argumentsWith(parts []string) []string {
	inLastName := "**/*{" + strings.Join(parts, ",") + "}*" // a star stops at a slash
	return []string{inLastName, inLastName + "/**"}
}

func mentions(cmd sdk.Command, parts []string) bool {
	return words.ContainsAny(strings.ToLower(strings.Join(cmd.Args, " ")), parts...)
}

// watchStrays notes the files and the commands of a call that may have shown a secret in passing.
func (w *walk) watchStrays() {
	for _, read := range w.call.Reads {
		if read.Use == sdk.UseShow && w.settings.isPrivate(w.settings.strayPaths, read.Path, read.Link) {
			w.expose(exposure{name: "`" + read.Path + "`", find: sureValuesIn})
		}
	}
	for _, cmd := range w.call.Commands {
		name := "the output of `" + cmd.Name + "`"
		switch {
		case cmd.Git != nil && slices.Contains(configVerbs, cmd.Git.Verb):
			w.expose(exposure{name: name, find: credentialsIn})
		case slices.Contains(searchers, cmd.Name) && mentions(cmd, secretWords):
			w.expose(exposure{name: name, find: w.settings.foundInSecretPaths})
		case slices.Contains(interpreters, cmd.Name) && mentions(cmd, environmentNames):
			w.expose(exposure{name: name, find: printedVariables})
		}
	}
}

// foundInSecretPaths returns the secrets in the lines of a search's output that begin
// with a secret path, as "./.env:3:KEY=…" does.
func (s *settings) foundInSecretPaths(output string) []string {
	var values []string
	isSecret := map[string]bool{} // by file, since the globs are slow
	for line := range strings.Lines(bothEnds(output)) {
		file, found, hasFile := strings.Cut(line, ":")
		found = strings.TrimPrefix(strings.TrimLeft(found, "0123456789"), ":")
		if !hasFile || !mayGiveSecret(found) {
			continue
		}
		if _, isJudged := isSecret[file]; !isJudged {
			isSecret[file] = s.isSecret(strings.TrimPrefix(file, "./"))
		}
		if isSecret[file] {
			values = append(values, valuesIn(file, found)...)
		}
	}
	return values
}

// printedVariables returns the secrets in what a program printed of its environment.
func printedVariables(output string) []string { return sureValuesIn(onePerLine(bothEnds(output))) }
