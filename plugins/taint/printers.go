package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/filters"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// A printer is some commands that print secrets.
type printer struct {
	programs string
	// commands are separated by commas. Each is words that the arguments have in this
	// order. One that begins with "-" need only begin an argument, as -o does in -oyaml.
	commands string
	// printsSettings says that it prints settings, of which none need be a secret.
	printsSettings bool
}

var printers = []printer{
	{programs: "gh glab", commands: "auth token, auth status --show-token, auth status -t, config get token"},
	{programs: "git", commands: "credential fill, credential-store get, credential-osxkeychain get"},
	{
		programs: "aws",
		commands: `secretsmanager get-secret-value, secretsmanager batch-get-secret-value, kms decrypt,
			ssm get-parameter --with-decryption, ssm get-parameters --with-decryption,
			ssm get-parameters-by-path --with-decryption, configure export-credentials,
			configure get aws_secret_access_key, configure get aws_session_token, iam create-access-key,
			sts get-session-token, sts assume-role, ecr get-login-password, eks get-token,
			codeartifact get-authorization-token, rds generate-db-auth-token`,
	},
	{programs: "gcloud", commands: "secrets versions access, auth print-access-token, auth print-identity-token"},
	{
		programs: "az",
		commands: `keyvault secret show, account get-access-token, storage keys list, acr credential show,
			ad create-for-rbac`,
	},
	{programs: "vault bao", commands: "kv get, read, print token, token create"},
	{programs: "op", commands: "read, item get, document get"},
	{programs: "bw", commands: "get password, get item, get notes"},
	{programs: "bws", commands: "secret get, secret list"},
	{programs: "lpass keepassxc-cli", commands: "show"},
	{programs: "doppler infisical", commands: "secrets get"},
	{programs: "chamber", commands: "read"},
	{programs: "sops", commands: "decrypt, --decrypt, -d"},
	{programs: "ansible-vault", commands: "view"},
	{programs: "security", commands: "find-generic-password -w, find-internet-password -w"},
	{programs: "secret-tool", commands: "lookup"},
	{programs: "keyring", commands: "get"},
	{programs: "kubectl oc", commands: "create token, whoami -t, config view --raw, view-secret"},
	{programs: "heroku", commands: "auth:token"},
	{programs: "supabase", commands: "projects api-keys"},
	{programs: "fly flyctl", commands: "auth token, tokens create"},
	{programs: "rails", commands: "credentials:show"},

	{programs: "doppler infisical chamber", commands: "secrets, export", printsSettings: true},
	{programs: "heroku", commands: "config, config:get", printsSettings: true},
	{programs: "railway", commands: "variables", printsSettings: true},
	{programs: "netlify", commands: "env:list, env:get", printsSettings: true},
	{programs: "docker podman docker-compose", commands: "inspect, config", printsSettings: true},
	{programs: "terraform tofu", commands: "output, state pull", printsSettings: true},
	{programs: "pulumi", commands: "--show-secrets", printsSettings: true},
	{programs: "age rage gpg gpg2", commands: "--decrypt, -d", printsSettings: true},
	{programs: "dotenvx", commands: "get", printsSettings: true},
	{programs: "npm pnpm yarn pip", commands: "config", printsSettings: true},
	{programs: "helm", commands: "get values", printsSettings: true},
	{programs: "aws", commands: "lambda get-function-configuration", printsSettings: true},
}

// printerWords returns, for a route, the printers' programs and a word of each command.
func printerWords() (programs, verbs []string) {
	verbs = []string{"secret", "secrets", "secret/*", "secrets/*"} // for printsClusterSecret
	for _, p := range printers {
		programs = append(programs, strings.Fields(p.programs)...)
		for command := range strings.SplitSeq(p.commands, ",") {
			verbs = append(verbs, strings.Fields(command)[0])
		}
	}
	return merge(programs), merge(verbs)
}

func printerOf(cmd sdk.Command) (printer, bool) {
	if cmd.Wraps || slices.Contains(cmd.Args, "--help") {
		return printer{}, false
	}
	for _, p := range printers {
		if !words.Listed(p.programs, cmd.Name) {
			continue
		}
		for command := range strings.SplitSeq(p.commands, ",") {
			if hasWords(cmd.Args, command) {
				return p, true
			}
		}
	}
	return printer{}, printsClusterSecret(cmd) || printsPassword(cmd) || printsSecretVariable(cmd)
}

func hasWords(args []string, wanted string) bool {
	for word := range strings.FieldsSeq(wanted) {
		at := slices.IndexFunc(args, func(arg string) bool {
			return arg == word || (word[0] == '-' && strings.HasPrefix(arg, word))
		})
		if at < 0 {
			return false
		}
		if word[0] != '-' { // an option may come anywhere
			args = args[at+1:]
		}
	}
	return true
}

// printsClusterSecret is false of `kubectl get secrets`, which prints only their names.
func printsClusterSecret(cmd sdk.Command) bool {
	if !words.Listed("kubectl oc", cmd.Name) || !slices.Contains(cmd.Args, "get") {
		return false
	}
	namesSecrets := slices.ContainsFunc(cmd.Args, func(arg string) bool {
		kind, _, _ := strings.Cut(arg, "/")
		return kind == "secret" || kind == "secrets"
	})
	printsData := slices.ContainsFunc(cmd.Args, func(arg string) bool {
		format := strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(arg, "--output"), "-o"), "=")
		return format == "yaml" || format == "json" || strings.Contains(arg, ".data")
	})
	return namesSecrets && printsData
}

// printsPassword reads `pass NAME`, in which the verb "show" may be left out.
func printsPassword(cmd sdk.Command) bool {
	const otherVerbs = "init ls list find search insert add edit rm mv cp git help version sync -c --clip"
	isOther := func(arg string) bool { return words.Listed(otherVerbs, arg) }
	return words.Listed("pass gopass", cmd.Name) && len(cmd.Args) > 0 && !slices.ContainsFunc(cmd.Args, isOther)
}

// runPrinter notes the secrets that a command may print. isShown is false if its
// output goes elsewhere first.
func (w *walk) runPrinter(cmd sdk.Command, isShown bool) {
	p, isPrinter := printerOf(cmd)
	e := exposure{name: "the output of `" + commandName(cmd) + "`"}
	switch {
	case isPrinter && p.printsSettings && slices.ContainsFunc(cmd.Args, asksForSecret):
		e.find = w.answers
	case isPrinter && p.printsSettings, !isPrinter && listsVariables(cmd):
		e.find = w.inOutput(variablesIn)
	case isPrinter && isShown:
		e.chance = likely
		e.find = w.answers
	case isPrinter && w.isFiltered(cmd), echoesSecretVariable(cmd) && isShown:
		e.find = w.answers
	case isPrinter:
		e.find = credentialsIn
	default:
		return
	}
	w.expose(e)
}

// asksForSecret is true of the last word of `terraform output -raw db_password`.
func asksForSecret(arg string) bool {
	isWord := strings.Trim(arg, "abcdefghijklmnopqrstuvwxyz-") == "" // such as a verb, or an option
	return (!isWord || arg == "password") && namesSecret(arg[strings.LastIndexAny(arg, ":.")+1:])
}

func (w *walk) answers(output string) []string {
	return merge(w.inOutput(answersIn)(output), generatedLines(output))
}

// commandName leaves out what follows a command's first words, since a label is stored.
func commandName(cmd sdk.Command) string {
	const mostWords = 3
	parts := []string{cmd.Name}
	for _, arg := range cmd.Args {
		isVerb := strings.Trim(arg, "abcdefghijklmnopqrstuvwxyz-:") == "" && !strings.HasPrefix(arg, "-")
		if len(parts) == mostWords || !isVerb {
			break
		}
		parts = append(parts, arg)
	}
	return strings.Join(parts, " ")
}

// isShown reports whether a command's output goes straight to the model.
func (w *walk) isShown(cmd sdk.Command) bool {
	isRedirected := strings.Contains(strings.ReplaceAll(cmd.Text, "2>", ""), ">")
	return len(cmd.PipedTo) == 0 && !isRedirected && !isSubstituted(cmd, w.input())
}

// isFiltered reports whether a command's output reaches the model through filters alone.
func (w *walk) isFiltered(cmd sdk.Command) bool {
	const known = filters.Passers + " " + filters.Encoders + " jq yq grep head tail cut sed awk tr"
	isOther := func(index int) bool {
		return index >= len(w.call.Commands) || !words.Listed(known, w.call.Commands[index].Name)
	}
	return len(cmd.PipedTo) > 0 && !slices.ContainsFunc(cmd.PipedTo, isOther) && !isSubstituted(cmd, w.input())
}

// isSubstituted reports whether a text has a command at the start of $(…) or `…`.
func isSubstituted(cmd sdk.Command, text string) bool {
	name := commandName(cmd)
	return strings.Contains(text, "$("+name) || strings.Contains(text, "$( "+name) || strings.Contains(text, "`"+name)
}
