package main

import (
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

const (
	reviewer    = "implementation-review"
	markerStart = "[" + reviewer + " "

	// The project's labels, each followed by REPO@ID.
	reviewLabel = "review:"
	patchLabel  = "patch:"

	passed = "pass"
	rework = "rework"
)

// recordReview remembers a reviewer's verdict, or the user's overruling of one.
func recordReview(call *sdk.Call) {
	content := call.Content
	if content == nil {
		return
	}
	record := func(id, value string) { call.SetLabel(sdk.Label{Key: reviewLabel + id, Value: value, Project: true}) }
	// An agent that comes with a harness's plugin is called PLUGIN:NAME.
	if id := lastMarker(content.Prompt); id != "" && call.Event == sdk.SubagentDone && strings.HasSuffix(":"+content.Agent, ":"+reviewer) {
		record(id, verdict(content.Result))
	}
	for _, q := range content.Questions {
		id := lastMarker(q.Text)
		if review, _ := call.Label(reviewLabel + id); review.Value == rework && !q.Prefilled && strings.EqualFold(strings.TrimSpace(q.Answer), "Overrule") {
			record(id, passed)
		}
	}
}

// lastMarker returns the REPO@ID of the last well-formed marker in text.
func lastMarker(text string) (id string) {
	for _, part := range strings.Split(text, markerStart)[1:] {
		inside, _, closed := strings.Cut(part, "]")
		if at := strings.LastIndexByte(inside, '@'); closed && at > 0 && len(inside) == at+65 && strings.Trim(inside[at+1:], "0123456789abcdef") == "" {
			id = inside
		}
	}
	return id
}

// verdict reads the first Verdict: line, with or without Markdown's emphasis.
func verdict(result string) string {
	const decoration = " \t\r\n*_`#"
	for line := range strings.Lines(result) {
		if value, ok := strings.CutPrefix(strings.ToLower(strings.TrimLeft(line, decoration)), "verdict"); ok {
			if value, ok = strings.CutPrefix(strings.TrimLeft(value, "*_"), ":"); !ok {
				continue
			}
			if value = strings.Trim(value, decoration+"."); value == "approve" || value == "approve-with-changes" {
				return passed
			}
			break
		}
	}
	return rework
}
