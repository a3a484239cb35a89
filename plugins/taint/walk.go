package main

import (
	"cmp"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/paths"
	"github.com/hookhost/hookhost/sdk"
)

// A walk goes through one call in order, so that a source early in a line
// fences the rest of it: `curl example.com; touch Makefile`.
type walk struct {
	settings *settings
	call     *sdk.Call
	// fields holds what inputFields has parsed.
	fields []sdk.Field
	// hasRun says that the call is over, so there is nothing to hold back or to label.
	hasRun bool

	// sources names, by label, what the session has read up to this point.
	sources map[string]string
	// lastSourceOrder is the Order of the latest source that an earlier call read.
	lastSourceOrder int
	// readNewSource says that this call has read one, which is later than any label.
	readNewSource bool

	// loaded is a secret that this line took in without showing it, as `source .env` does.
	loaded exposure
	// exposures are the ways in which the call may show a secret.
	exposures []exposure
	// newRemotes are the git remotes that the session has added or pointed elsewhere.
	newRemotes []string
	// staysLocal says that the tool works on a page of this machine.
	staysLocal bool
}

func newWalk(s *settings, call *sdk.Call) *walk {
	w := &walk{settings: s, call: call, hasRun: call.Event == sdk.After, sources: map[string]string{}}
	if label, _ := call.Label(unconfirmedLabel); label.Value != "" {
		w.sources[secretLabel], _, _ = strings.Cut(label.Value, "\n")
		w.lastSourceOrder = label.Order
	}
	for _, key := range []string{webLabel, secretLabel} {
		if label, ok := call.Label(key); ok {
			w.sources[key] = label.Value
			w.lastSourceOrder = max(w.lastSourceOrder, label.Order)
		}
	}
	w.newRemotes = listIn(call, remotesLabel)
	return w
}

// run takes the tool and then each command. Each reads first and writes last.
func (w *walk) run() {
	reads := byCommand(w.call.Reads, func(read sdk.Read) int { return read.Command })
	urls := byCommand(w.call.URLs, func(url sdk.URL) int { return url.Command })
	writes := byCommand(w.call.Writes, func(write sdk.Write) int { return write.Command })

	actors := []int{sdk.ByTool}
	for i := range w.call.Commands {
		actors = append(actors, i)
	}
	for _, actor := range actors {
		for _, read := range reads[actor] {
			w.read(read)
		}
		if actor == sdk.ByTool {
			w.useTool(w.call.Tool)
		} else {
			w.runCommand(w.call.Commands[actor])
		}
		for _, url := range urls[actor] {
			w.reach(url)
		}
		for _, write := range writes[actor] {
			w.write(write)
		}
	}
	w.lookElsewhere()
}

func byCommand[T any](items []T, commandOf func(T) int) map[int][]T {
	groups := map[int][]T{}
	for _, item := range items {
		command := commandOf(item)
		groups[command] = append(groups[command], item)
	}
	return groups
}

// addSource records that the session has read a source. Reading the same one
// as an earlier call did sets its label again, which ends the approvals since.
func (w *walk) addSource(key, source string) {
	w.sources[key] = source
	w.readNewSource = true
	if !w.hasRun {
		w.call.SetLabel(labelOf(key, source))
	}
}

// isApproved reports whether the user has approved a rule since the last source was read.
func (w *walk) isApproved(rule string) bool {
	approval, ok := w.call.Label(approvedLabel + rule)
	return ok && !w.readNewSource && approval.Order > w.lastSourceOrder
}

// report records a finding, unless it is too late for one.
func (w *walk) report(rule, path, message, remedy string) {
	if !w.hasRun {
		w.call.ReportFile(rule, path, message, remedy)
	}
}

// cleanResearch tells an agent how to read the web without being fenced.
const cleanResearch = "To research without being fenced, have a subagent read the web: give it a JSON Schema of " +
	"only enums, booleans and numbers, and have it answer with that JSON alone."

// reportFence reports a rule whose approval is remembered. key is that of the label behind it.
func (w *walk) reportFence(rule, key, path, message string) {
	remedy := "Start a new session for this, or ask the user to override."
	if key == webLabel && w.call.SubagentsApart {
		remedy += " " + cleanResearch
	}
	w.report(rule, path, message, remedy)
	w.call.Covers(rule, "calls like this one, until the session reads another page or secret")
}

// hold reports a rule if the session has any of the labels, and the rule is not
// approved. action is the first half of the message.
func (w *walk) hold(rule, path, action string, labels ...string) {
	if w.isApproved(rule) {
		return
	}
	for _, key := range labels {
		if source, ok := w.sources[key]; ok {
			w.reportFence(rule, key, path, action+", and this session read "+source+".")
			return
		}
	}
}

// holdWayOut reports the rule "way-out" if that is what a call is, and says whether it
// is. Text that this very call fetches can't have misled the agent yet.
func (w *walk) holdWayOut(action string) bool {
	page, wasMisled := w.call.Label(webLabel)
	secretName := cmp.Or(w.sources[secretLabel], w.loaded.name)
	if !w.settings.hasFineRules || !wasMisled || secretName == "" {
		return false
	}
	if !w.isApproved("way-out") {
		message := action + ", and this session read both " + page.Value + " and " + secretName + "."
		w.reportFence("way-out", webLabel, "", message)
	}
	return true
}

func (w *walk) holdPublishing(action string) {
	if !w.holdWayOut(action) {
		w.hold("publish", "", action, webLabel, secretLabel)
	}
}

func (w *walk) runCommand(cmd sdk.Command) {
	if w.loaded.name != "" && printsEnvironment(cmd) {
		shown := w.loaded
		shown.chance = likely
		w.expose(shown)
	}
	w.runPrinter(cmd, w.isShown(cmd))
	if w.hasRun {
		return
	}
	w.watchLater(cmd)
	if w.settings.hasFineRules {
		w.watchRemotes(cmd)
	}
	if publishes(cmd, w.filesOf(cmd)) {
		w.holdPublishing(cmd.Subject() + " publishes")
	} else if w.settings.distrustsComments && readsComments(cmd, w.filesOf(cmd)) {
		w.addSource(webLabel, "what others wrote, through `"+commandName(cmd)+"`")
	}
}

func (w *walk) write(write sdk.Write) {
	if len(w.sources) == 0 || paths.StartsUnknown(write.Path) {
		return
	}
	action := w.call.Subject(write.Command) + " writes `" + write.Path + "`, "
	for _, f := range w.settings.fences {
		if w.settings.isBehind(f, write) {
			w.hold(w.settings.ruleFor(f, write), write.Path, action+f.what, w.settings.writeFencers...)
		}
	}
	if w.settings.changesCode(write) {
		w.hold("code", write.Path, action+"an existing file of the project", w.settings.writeFencers...)
	}
}
