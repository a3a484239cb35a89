package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

// unless_ran keeps a label for each rule, which says whether its command has
// succeeded since the last write to the project.
const (
	ranLabel = "ran:"
	fresh    = "yes"
	stale    = "no"
)

func (r rule) isAwaited(cmd sdk.Command) bool {
	return slices.ContainsFunc(r.unlessRan, func(c command) bool { return c.matches(cmd) })
}

// lastWrite returns the index of the last command before end that changes the
// project, ByTool if a tool does, or less than that. What the awaited command
// itself writes, such as its report, doesn't count.
func (r rule) lastWrite(call *sdk.Call, end int) int {
	last := sdk.ByTool - 1
	for _, w := range call.Writes {
		own := w.Command >= 0 && (call.Commands[w.Command].Stored || r.isAwaited(call.Commands[w.Command]))
		if w.Command < end && !own && !strings.HasPrefix(w.Path, "/") && !strings.Contains(w.Path, ":/") {
			last = max(last, w.Command)
		}
	}
	return last
}

// ranSince reports whether an awaited command between two indexes passes a test.
func (r rule) ranSince(call *sdk.Call, after, end int, counts func(sdk.Command) bool) bool {
	return slices.ContainsFunc(call.Commands[max(after+1, 0):end], func(cmd sdk.Command) bool { return r.isAwaited(cmd) && counts(cmd) })
}

// hasRun reports whether unless_ran excuses the command at an index: by an
// earlier call, or by this line, as in `go test && git commit`.
func (r rule) hasRun(call *sdk.Call, at int) bool {
	if r.unlessRan == nil {
		return false
	}
	wrote := r.lastWrite(call, at)
	label, _ := call.Label(ranLabel + r.ID)
	return label.Value == fresh && wrote < sdk.ByTool || r.ranSince(call, wrote, at, func(cmd sdk.Command) bool { return cmd.Gates > at })
}

func remember(call *sdk.Call, rules []rule) {
	for _, r := range rules {
		end := len(call.Commands)
		wrote := r.lastWrite(call, end)
		label, _ := call.Label(ranLabel + r.ID)
		switch {
		case call.Event == sdk.After && call.Succeeded && r.ranSince(call, wrote, end, func(cmd sdk.Command) bool { return cmd.Decisive }):
			call.SetLabel(sdk.Label{Key: ranLabel + r.ID, Value: fresh})
		case wrote >= sdk.ByTool && label.Value == fresh:
			call.SetLabel(sdk.Label{Key: ranLabel + r.ID, Value: stale})
		}
	}
}
