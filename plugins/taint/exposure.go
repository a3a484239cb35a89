package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/secret"
)

// A label can't wait for a call's output, since some harnesses report none. And it must
// not be set in vain. So what is certain before the call sets the label "secret", and what
// is only likely is listed in the label "unconfirmed". That fences the session just as
// well, until the call's output either confirms it or takes it off the list.

// An exposure is a way in which a call may show a secret.
type exposure struct {
	name   string // for a message, as in "`.env`"
	chance chance
	// values are the secrets that it may show, where a file tells them.
	values []string
	// find returns the further secrets in the call's output.
	find func(output string) []string
	// isMasked has the output masked even if no secret is found in it.
	isMasked bool
}

// chance is what is known of an exposure before the call.
type chance int

const (
	unlikely chance = iota // only the output can make it count
	likely
	certain
)

func (w *walk) expose(e exposure) {
	w.exposures = append(w.exposures, e)
	if e.chance == certain {
		w.addSource(secretLabel, e.name)
	}
}

// foresee labels the session with what a call that is about to run may show.
func (w *walk) foresee() {
	var values, names []string
	for _, e := range w.exposures {
		if e.chance != unlikely {
			values = append(values, e.values...)
		}
		if e.chance == likely {
			names = append(names, e.name)
		}
	}
	if len(names) > 0 {
		setList(w.call, unconfirmedLabel, append(names, listIn(w.call, unconfirmedLabel)...))
	}
	rememberValues(w.call, values)
}

// settle labels the session with what a call's output does show, and masks that.
func (w *walk) settle() {
	if w.call.Content == nil || w.call.Content.Output == "" {
		return
	}
	output := w.call.Content.Output
	// A transcript may hold the output as it was masked.
	wasMasked := strings.Contains(output, secret.Placeholder) &&
		!strings.Contains(w.call.Content.Input, secret.Placeholder)
	_, isLabelled := w.call.Label(secretLabel)
	earlier := listIn(w.call, unconfirmedLabel)
	unconfirmed := slices.Clone(earlier)

	var seen []string
	needsMask := false
	for _, e := range w.exposures {
		shown := merge(shownOf(e.values, output), e.find(output))
		isRecorded := e.chance == certain && isLabelled
		if (len(shown) > 0 || wasMasked) && !isRecorded {
			w.call.SetLabel(labelOf(secretLabel, e.name))
		}
		seen = append(seen, shown...)
		needsMask = needsMask || e.isMasked || len(shown) > 0
		unconfirmed = slices.DeleteFunc(unconfirmed, func(name string) bool { return name == e.name })
	}
	if len(unconfirmed) < len(earlier) {
		setList(w.call, unconfirmedLabel, unconfirmed)
	}
	rememberValues(w.call, seen)
	if needsMask {
		w.settings.maskOutput(w.call, seen)
	}
}

// inOutput returns a way to find a source's secrets in the call's output. That is find,
// unless other things are printed too, in which it would take too much for a secret.
func (w *walk) inOutput(find func(string) []string) func(string) []string {
	const quiet = "cd pushd echo printf true set export source . test ["
	printers := 0
	for _, cmd := range w.call.Commands {
		if len(cmd.PipedTo) == 0 && !cmd.Wraps && !words.Listed(quiet, cmd.Name) {
			printers++
		}
	}
	showsOtherFile := slices.ContainsFunc(w.call.Reads, func(read sdk.Read) bool {
		return read.Use == sdk.UseShow && !w.settings.isSecret(read.Path, read.Link)
	})
	if printers > 1 || showsOtherFile {
		return sureValuesIn
	}
	return find
}

// listIn returns the lines of a label.
func listIn(call *sdk.Call, key string) []string {
	label, _ := call.Label(key)
	if label.Value == "" {
		return nil
	}
	return strings.Split(label.Value, "\n")
}

// setList sets a label to some lines, each once, and to as many of the first as fit.
func setList(call *sdk.Call, key string, lines []string) {
	var kept []string
	size := 0
	for _, line := range lines {
		if slices.Contains(kept, line) {
			continue
		}
		size += len(line) + len("\n")
		if size > longestLabel && len(kept) > 0 {
			break
		}
		kept = append(kept, line)
	}
	call.SetLabel(labelOf(key, strings.Join(kept, "\n")))
}
