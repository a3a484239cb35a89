package main

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/filters"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/secret"
)

// These are about a file's last name in lower case, as for [words.Match].
const (
	// settingsFiles give values to names, so that a generated value beside a secret's name is one.
	settingsFiles = ".env|.env.*|.env-*|.env_*|*.env|.envrc|.dev.vars*|.flaskenv|.npmrc|.yarnrc.yml|.pypirc|.netrc|" +
		"_netrc|credentials|credentials.*|secrets.*|secret.*|.secrets*|*.tfvars|local.settings.json|kubeconfig"
	// privateSettings are those of one person or one deployment, in which even a weak password is real.
	privateSettings = ".env|.env.local|.env.*.local|.env.prod*|.env.staging|.dev.vars|.netrc|_netrc|.pypirc|" +
		"secrets.env|prod*.env"
	// opaqueFiles are secrets by their kind, whatever can be read of them.
	opaqueFiles = "*.p12|*.pfx|*.jks|*.keystore|*.kdbx|*.ppk|.pgpass|.git-credentials|.vault-token|master.key|" +
		"*.tfstate|*.tfstate.backup"
	// publicFiles have the names of those above, and are made to be shared.
	publicFiles = "*.example|*.sample|*.template|*.dist|debug.keystore|*truststore*|cacerts*"
	sourceFiles = "*.go|*.js|*.mjs|*.ts|*.tsx|*.py|*.rb|*.rs|*.java|*.kt|*.cs|*.php|*.md|*.html|*.tf"

	testFolders = "test|tests|testdata|__tests__|fixtures|__fixtures__|spec|e2e|testing"
	testFiles   = "*_test.*|*.test.*|*.spec.*|test_*|*_spec.*"
)

func lastName(file string) string { return strings.ToLower(path.Base(file)) }

// isForTests reports whether a file is where a key that was made for a test belongs.
func isForTests(file string) bool {
	isTestFolder := func(name string) bool { return words.Match(testFolders, name) }
	return words.Match(testFiles, lastName(file)) || slices.ContainsFunc(strings.Split(file, "/"), isTestFolder)
}

// credentialIn names the first credential in text that is meant for a file.
func credentialIn(file, text string) (kind string, isFound bool) {
	find := secret.Credentials
	name := lastName(file)
	if words.Match(settingsFiles, name) && !words.Match(sourceFiles, name) && !isForTests(file) {
		find = secret.Settings
	}
	for _, c := range find(text) {
		isOftenMadeUp := c.Kind == secret.PrivateKey || c.Kind == secret.URLPassword
		if !isOftenMadeUp || !isForTests(file) {
			return c.Kind, true
		}
	}
	return "", false
}

// isSecretFile reports whether a file with this text in it is a secret as a whole.
func isSecretFile(file, text string) bool {
	name := lastName(file)
	if isForTests(file) || words.Match(publicFiles, name) {
		return false
	}
	return words.Match(opaqueFiles, name) || (words.Match(privateSettings, name) && len(secret.Values(text)) > 0)
}

// credentialOnItsWay looks at a write whose lines the facts don't have: at the secret
// files that it is made from, and at the arguments of the editor that makes it.
func credentialOnItsWay(call *sdk.Call, w sdk.Write) (kind string, isFound bool) {
	for _, read := range call.Reads {
		if !words.Match(settingsFiles+"|*.pem|*.key|id_*", lastName(read.Path)) {
			continue
		}
		if kind, isFound := credentialIn(read.Path, takenFrom(call, read, w)); isFound {
			return kind, true
		}
	}
	return credentialInArguments(call, w)
}

// takenFrom returns what a write surely gets of a file that the line reads.
func takenFrom(call *sdk.Call, read sdk.Read, w sdk.Write) string {
	const copiers = "cp|mv|cat|install|rsync|Copy-Item|Move-Item"
	writer := call.Commands[w.Command]
	isTeed := writer.Name == "tee" && filters.Feeds(call.Commands, read.Command, w.Command)
	if read.To != w.Path && !isTeed {
		return ""
	}
	text, _, _ := call.ReadNamed(read.Path)
	if words.Match(copiers, writer.Name) {
		return text
	}
	if !filters.Feeds(call.Commands, read.Command, w.Command) {
		return ""
	}
	if left, isKnown := filters.Printed(call.Commands[:w.Command+1], read.Command, text); isKnown {
		return left
	}
	return ""
}

// credentialInArguments skips one that a file which is read has already, since the
// command is then more likely to be taking it out.
func credentialInArguments(call *sdk.Call, w sdk.Write) (kind string, isFound bool) {
	const editors = "sed|gsed|jq|yq|awk|gawk"
	cmd := call.Commands[w.Command]
	if !w.InPlace && !words.Match(editors, cmd.Name) {
		return "", false
	}
	sources := []string{w.Path}
	for _, read := range call.Reads {
		sources = append(sources, read.Path)
	}
	args := strings.Join(cmd.Args, " ")
	for _, c := range secret.Credentials(args) {
		hasIt := func(file string) bool {
			lines, _ := call.FindLines(file, args[c.Start:c.End])
			return len(lines) > 0
		}
		if !slices.ContainsFunc(sources, hasIt) {
			return c.Kind, true
		}
	}
	return "", false
}

// masked hides the secret in a command that a message quotes.
func masked(text string) string { return secret.Mask(text, secret.Find(text)) }
