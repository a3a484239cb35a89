package main

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/filters"
	"github.com/hookhost/hookhost/plugins/internal/forge"
	"github.com/hookhost/hookhost/plugins/internal/request"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

const (
	hexDigits = "0123456789abcdefABCDEF"
	// base64Digits are those of both alphabets.
	base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-_"

	// mostSearched is how much of what a call sends is searched, from each end.
	mostSearched = 128 << 10
)

// These take their arguments to another host, though the facts may have no URL for them.
var (
	messengers    = []string{"dig", "nslookup", "host", "ping", "mail", "mailx", "sendmail", "mutt"}
	fetchingVerbs = []string{"clone", "fetch", "pull", "ls-remote"}
)

// findCarried reports a call that takes out the value of a secret which the session has
// read. Neither an approval nor a trusted host counts here.
func (w *walk) findCarried() {
	m := recall(w.call)
	if len(m.fingerprints) == 0 {
		return
	}
	check := func(actor int, text string) {
		if slices.ContainsFunc(readings(text), m.isIn) {
			// The command's own text would repeat the secret.
			name := w.call.Tool.Name
			if actor != sdk.ByTool {
				name = w.call.Commands[actor].Name
			}
			w.report("carry", "", "`"+name+"` would send out the value of a secret that this session read.",
				"Don't send it. If the service needs it, ask the user to make this call.")
		}
	}
	if w.toolLeadsOut() {
		check(sdk.ByTool, w.input()+w.filesReadBy(sdk.ByTool))
	}
	for i := range w.call.Commands {
		if w.commandLeadsOut(i) {
			check(i, w.sentBy(i))
		}
	}
}

func (w *walk) reachesOut(actor int) bool {
	return slices.ContainsFunc(w.call.URLs, func(url sdk.URL) bool {
		return url.Command == actor && !w.settings.isThisMachine(url)
	})
}

func (w *walk) toolLeadsOut() bool {
	tool := w.call.Tool
	if len(w.call.URLs) > 0 {
		return w.reachesOut(sdk.ByTool)
	}
	worksOnFiles := len(w.call.Writes) > 0 || len(w.call.Reads) > 0
	return forge.MayBeMCP(tool) && !isBookkeeping(tool) && !worksOnFiles && !w.staysLocal
}

func (w *walk) commandLeadsOut(index int) bool {
	cmd := w.call.Commands[index]
	switch {
	case w.reachesOut(index), slices.Contains(messengers, cmd.Name):
		return true
	case cmd.Git != nil:
		return cmd.Git.Publishes() || slices.Contains(fetchingVerbs, cmd.Git.Verb)
	case slices.Contains(forgeClients, cmd.Name):
		return !cmd.Is(cmd.Name, "auth")
	}
	return publishes(cmd, w.filesOf(cmd))
}

// sentBy returns the text that a command is given: its own, that of the commands which
// feed it, and for a push that of the line's commits.
func (w *walk) sentBy(index int) string {
	sender := w.call.Commands[index]
	hasUnknown := !sdk.Known(strings.Join(sender.Args, ""))
	var texts []string
	for i, cmd := range w.call.Commands[:index+1] {
		isPushed := cmd.Git.Commits() && sender.Git.Publishes()
		// An earlier command may have printed what can't be known, as in `curl "…?$(echo …)"`.
		mayFeed := hasUnknown && words.Listed("echo printf cat base64", cmd.Name)
		if !filters.Feeds(w.call.Commands, i, index) && !isPushed && !mayFeed {
			continue
		}
		texts = append(texts, cmd.Args...)
		texts = append(texts, w.filesReadBy(i))
		if cmd.Stdin != nil {
			texts = append(texts, cmd.Stdin.Text)
		}
	}
	for _, url := range w.call.URLs {
		if url.Command == index {
			texts = append(texts, url.URL)
		}
	}
	return strings.Join(texts, "\n")
}

// filesReadBy returns the text of the ordinary files that a command or the tool reads.
// Sending a secret's own file is for followFlows to find.
func (w *walk) filesReadBy(actor int) string {
	var texts strings.Builder
	for _, read := range w.call.Reads {
		if read.Command != actor || w.settings.isSecret(read.Path, read.Link) || texts.Len() > mostSearched {
			continue
		}
		text, _, _ := w.call.ReadNamed(read.Path)
		texts.WriteString("\n" + text)
	}
	return texts.String()
}

// readings returns a text, and what it says once it is decoded in the usual ways.
func readings(text string) []string {
	text = bothEnds(text)
	all := []string{text}
	if strings.Contains(text, "%") {
		text = request.Unescape(text)
		all = append(all, text)
	}
	return append(all, fromBase64(text), fromHex(text))
}

// bothEnds returns as much of a text as is searched.
func bothEnds(text string) string {
	if len(text) <= 2*mostSearched {
		return text
	}
	return text[:mostSearched] + "\n" + text[len(text)-mostSearched:]
}

// fromBase64 decodes each long run of base64's digits. Other text may lead up to the
// code, as in a URL's path, so it is tried from each of the first four places.
func fromBase64(text string) string {
	const groupSize = 4
	toStandard := strings.NewReplacer("-", "+", "_", "/")
	var decoded []byte
	for _, run := range longRuns(text, base64Digits) {
		run = toStandard.Replace(run)
		for start := range groupSize {
			// An error is about the last digit, and what came before is still decoded.
			data, _ := base64.RawStdEncoding.DecodeString(run[start:])
			decoded = append(decoded, data...)
		}
	}
	return string(decoded)
}

func fromHex(text string) string {
	var decoded []byte
	for _, run := range longRuns(text, hexDigits) {
		for _, digits := range []string{run, run[1:]} {
			for ; len(digits) >= 2; digits = digits[2:] {
				code, _ := strconv.ParseUint(digits[:2], 16, 8)
				decoded = append(decoded, byte(code))
			}
		}
	}
	return string(decoded)
}

// longRuns returns the runs of some digits that are long enough to encode a secret.
func longRuns(text, digits string) []string {
	const shortest = 11
	runs := strings.FieldsFunc(text, func(r rune) bool { return !strings.ContainsRune(digits, r) })
	return slices.DeleteFunc(runs, func(run string) bool { return len(run) < shortest })
}
