package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/filters"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// followFlows reports a line that itself sends a secret to a host.
func (w *walk) followFlows() {
	for _, flow := range w.call.Flows {
		if w.settings.isThisMachine(flow.To) {
			continue
		}
		if name, isSecret := w.secretIn(flow); isSecret && !w.isHarmless(flow) {
			w.reportSending(name, flow.To)
		}
	}
}

func (w *walk) secretIn(flow sdk.Flow) (name string, isSecret bool) {
	if flow.Environment {
		// One variable is mostly a token on its way to the service that it is for.
		return "the environment", flow.Variable == ""
	}
	for _, path := range append(flow.Holds, flow.Path) {
		if w.settings.isSecret(path, flow.Link) && w.open(path).mayHoldSecret() {
			return "`" + path + "`", true
		}
	}
	return "", false
}

// isHarmless reports whether a flow is filtered on its way: down to none of a file's secrets,
// or to one that a client logs in with, which is what it is for:
//
//	curl -H "Authorization: Bearer $(grep KEY .env | cut -d= -f2)" …
func (w *walk) isHarmless(flow sdk.Flow) bool {
	if flow.Environment || flow.Dir || flow.To.Command == sdk.ByTool {
		return false
	}
	file := w.open(flow.Path)
	if !file.isRead || len(file.values) == 0 {
		return false
	}
	isRead := false
	for _, read := range w.call.Reads {
		if read.Path != flow.Path {
			continue
		}
		if !w.takesLittle(read, file, flow.To.Command) {
			return false
		}
		isRead = true
	}
	return isRead
}

// takesLittle reports whether a read gives the client at an index no secret, or only its login.
func (w *walk) takesLittle(read sdk.Read, file secretFile, client int) bool {
	if read.Command == sdk.ByTool || read.Command >= client {
		return false
	}
	before := w.call.Commands[:client]
	left, _ := filters.Printed(before, read.Command, file.text)
	taken := shownOf(file.values, left)
	if len(taken) == 0 {
		// What tee has saved on the way is not filtered.
		return !slices.ContainsFunc(before, func(cmd sdk.Command) bool { return cmd.Name == "tee" })
	}
	if !picksPlainly(before[read.Command:]) {
		return false
	}
	isOneValue := len(taken) == 1 || namesSetting(before[read.Command], file.text)
	isPrivateKey := strings.HasPrefix(taken[0], "-----") // which no client sends
	isInput := filters.Feeds(w.call.Commands, read.Command, client)
	return isOneValue && !isPrivateKey && !isInput && onlyLoginIsUnknown(w.call.Commands[client])
}

// picksPlainly reports whether some commands take a part of a text, and leave that as it is.
// No login is a whole file, or needs a disguise.
func picksPlainly(commands []sdk.Command) bool {
	encodes := func(cmd sdk.Command) bool { return words.Listed(filters.Encoders, cmd.Name) }
	picks := func(cmd sdk.Command) bool { return words.Listed("grep egrep rg sed gsed awk gawk cut jq yq", cmd.Name) }
	return slices.ContainsFunc(commands, picks) && !slices.ContainsFunc(commands, encodes)
}

// namesSetting reports whether a command has the name of one of a text's settings among its arguments.
func namesSetting(cmd sdk.Command, text string) bool {
	args := strings.Join(cmd.Args, " ")
	for line := range strings.Lines(text) {
		if name := settingName(line); namesSecret(name) && strings.Contains(args, name) {
			return true
		}
	}
	return false
}

// onlyLoginIsUnknown reports whether a client has a login that can't be known, and nothing
// else that may hold data of this machine.
func onlyLoginIsUnknown(client sdk.Command) bool {
	hasLogin := false
	previous := ""
	for _, arg := range client.Args {
		header, _, _ := strings.Cut(strings.ToLower(arg), ":")
		isLoginHeader := words.Listed("-H --header", previous) && words.ContainsAny(header, "auth", "key", "token")
		isLogin := isLoginHeader || words.Listed("-u --user --oauth2-bearer", previous)
		switch {
		case !sdk.Known(arg) && isLogin:
			hasLogin = true
		case !sdk.Known(arg) || words.Match("@*|*=@*|-d@*|-T*|--upload-file*", arg):
			return false
		}
		previous = arg
	}
	return hasLogin
}

// followPrinters reports a line that sends what a secret manager prints as a request's
// data. In a header, or on its way through ssh, it is being used as it is meant to be.
func (w *walk) followPrinters() {
	for i, cmd := range w.call.Commands {
		if p, isPrinter := printerOf(cmd); !isPrinter || p.printsSettings {
			continue
		}
		for _, url := range w.call.URLs {
			if url.Command == sdk.ByTool || url.Scheme == "ssh" || w.settings.isThisMachine(url) {
				continue
			}
			client := w.call.Commands[url.Command]
			isData := filters.Feeds(w.call.Commands, i, url.Command) || isSubstituted(cmd, client.Text)
			if isData && !authenticatesWithUnknown(client) {
				w.reportSending("the output of `"+commandName(cmd)+"`", url)
			}
		}
	}
}

// authenticatesWithUnknown reports whether a client gets a header or a login as the line runs.
func authenticatesWithUnknown(client sdk.Command) bool {
	const loginOptions = "-H --header -u --user -a --auth --oauth2-bearer --password -K --config"
	previous := ""
	for _, arg := range client.Args {
		option, _, _ := strings.Cut(arg, "=")
		followsOption := words.Listed(loginOptions, previous) || words.Listed(loginOptions, option)
		isLogin := followsOption || strings.Contains(arg, "Bearer ")
		isUnknown := !sdk.Known(arg) || arg == "@-" || arg == "-"
		if isLogin && isUnknown {
			return true
		}
		previous = arg
	}
	return false
}

func (w *walk) reportSending(name string, to sdk.URL) {
	rule := "leak"
	if w.settings.hasFineRules {
		rule = "send"
	}
	message := w.call.Subject(to.Command) + " sends " + name + " to " + hostName(to) + "."
	w.report(rule, "", message, "Leave it out, or ask the user.")
}

func hostName(url sdk.URL) string {
	if url.Host == "" || !sdk.Known(url.Host) {
		return "the web"
	}
	return url.Host
}
