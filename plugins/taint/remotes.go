package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// remotesLabel lists the git remotes that the session has added or pointed elsewhere.
const remotesLabel = "remotes"

// These stand in that list for what is no one remote. No remote's name has a space.
const (
	everyRemote   = "every remote"
	defaultRemote = "the default"
)

// watchRemotes notes a remote that a command sets up, and holds a push to such a one.
func (w *walk) watchRemotes(cmd sdk.Command) {
	if cmd.Git == nil {
		if cmd.Is("gh", "repo", "create", "--push") {
			w.hold("new-remote", "", cmd.Subject()+" pushes to a new repository", webLabel)
		}
		return
	}
	if name := w.remoteSetBy(cmd.Git); name != "" {
		w.newRemotes = slices.Insert(w.newRemotes, 0, name)
		setList(w.call, remotesLabel, w.newRemotes)
	}
	if cmd.Git.Publishes() && w.pushesToNewRemote(cmd.Git) {
		w.hold("new-remote", "", cmd.Subject()+" pushes to a new remote", webLabel)
	}
}

// remoteSetBy returns the remote that a command adds or points elsewhere, or "".
func (w *walk) remoteSetBy(git *sdk.Git) string {
	plain := plainWords(git)
	if len(plain) > 0 && plain[0] == "set" {
		plain = plain[1:]
	}
	switch {
	case len(plain) < 2:
		return ""
	case git.Verb == "config":
		return remoteOfSetting(plain[0])
	case git.Verb != "remote" || len(plain) < 3:
		return ""
	case plain[0] == "add":
		return plain[len(plain)-2] // the address is last
	case plain[0] == "set-url":
		return plain[1]
	case plain[0] == "rename" && slices.Contains(w.newRemotes, plain[1]):
		return plain[2]
	}
	return ""
}

func plainWords(git *sdk.Git) []string {
	return slices.DeleteFunc(slices.Clone(git.Args), func(arg string) bool { return strings.HasPrefix(arg, "-") })
}

// remoteOfSetting returns the remote that a key of git's config leads elsewhere, or "".
func remoteOfSetting(key string) string {
	lower := strings.ToLower(key)
	section, _, _ := strings.Cut(lower, ".")
	lastDot := strings.LastIndexByte(lower, '.')
	switch name := lower[lastDot+1:]; {
	case section == "url":
		return everyRemote
	case name == "pushdefault", name == "pushremote":
		return defaultRemote
	case section == "remote" && words.Listed("url pushurl", name) && lastDot > len("remote"):
		return key[len("remote."):lastDot]
	}
	return ""
}

func (w *walk) pushesToNewRemote(git *sdk.Git) bool {
	changed := slices.Clone(w.newRemotes)
	for _, setting := range git.Config {
		key, _, _ := strings.Cut(setting, "=")
		changed = append(changed, remoteOfSetting(key))
	}
	operands := git.Operands
	if git.Verb == "subtree" {
		operands = operands[1:] // the word "push"
	}
	remote, _ := git.Option("repo")
	if len(operands) > 0 {
		remote = operands[0]
	}
	switch {
	case slices.Contains(changed, everyRemote):
		return true
	case remote == "":
		return slices.Contains(changed, defaultRemote) || slices.Contains(changed, "origin")
	}
	isAddress := strings.ContainsAny(remote, ":/\\")
	return isAddress || !sdk.Known(remote) || slices.Contains(changed, remote)
}
