package author

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/host"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/secret"
)

// Expectation is what is to come of a call. What it leaves out is not checked.
type Expectation struct {
	// Rules lists the ids of all the rules that the call breaks.
	Rules *[]string `toml:"expect"`
	// Message is a part of a finding's message and remedy, and Context of what the model is told.
	Message  string     `toml:"expect_message"`
	Context  string     `toml:"expect_context"`
	Decision sdk.Stance `toml:"expect_decision"`
	// Labels are all those that the call sets, by their keys.
	Labels *map[string]string `toml:"expect_labels"`
	// Shown is the tool's output as the model gets it.
	Shown *string `toml:"expect_output"`
}

func (e Expectation) expectsAnything() bool { return e != Expectation{} }

// compare returns how a verdict differs from what was expected, or nil. output is the tool's.
func (e Expectation) compare(v host.Verdict, output string) error {
	return cmp.Or(
		e.compareRules(v),
		e.compareMessage(v),
		e.compareLabels(v),
		e.compareEffects(v, output),
		e.compareDecision(v),
	)
}

func (e Expectation) compareDecision(v host.Verdict) error {
	if e.Decision == "" || e.Decision == v.Decision {
		return nil
	}
	return fmt.Errorf("expected the decision %q, found %q", e.Decision, v.Decision)
}

// difference words a mismatch, or its likely cause.
func difference(v host.Verdict, expected, found string) error {
	if !slices.Contains(v.Loaded, pinName) {
		return fmt.Errorf("expected %s, but none of the plugin's routes describes this call", expected)
	}
	return fmt.Errorf("expected %s, found %s", expected, found)
}

func (e Expectation) compareRules(v host.Verdict) error {
	if e.Rules == nil {
		return nil
	}
	var found []string
	for _, f := range v.Findings {
		found = append(found, f.Rule)
	}
	found = sortedSet(found)
	expected := sortedSet(*e.Rules)
	if slices.Equal(found, expected) {
		return nil
	}
	return difference(v, fmt.Sprintf("%q", expected), fmt.Sprintf("%q", found))
}

func sortedSet(ids []string) []string { return slices.Compact(slices.Sorted(slices.Values(ids))) }

func (e Expectation) compareMessage(v host.Verdict) error {
	var messages []string
	for _, f := range v.Findings {
		messages = append(messages, strings.TrimSpace(f.Message+" "+f.Remedy))
	}
	if isPartOfAny(e.Message, messages) {
		return nil
	}
	return difference(v, fmt.Sprintf("a message with %q", e.Message), fmt.Sprintf("%q", messages))
}

func isPartOfAny(part string, texts []string) bool {
	return part == "" || slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, part) })
}

func (e Expectation) compareLabels(v host.Verdict) error {
	found := map[string]string{}
	for _, label := range v.Labels {
		if label.Policy == pinName {
			found[label.Key] = label.Value
		}
	}
	if e.Labels == nil || maps.Equal(found, *e.Labels) {
		return nil
	}
	return difference(v, fmt.Sprintf("the labels %q", *e.Labels), fmt.Sprintf("%q", found))
}

func (e Expectation) compareEffects(v host.Verdict, output string) error {
	if !isPartOfAny(e.Context, v.Effects.Context) {
		return difference(v, fmt.Sprintf("context with %q", e.Context), fmt.Sprintf("%q", v.Effects.Context))
	}
	shown := secret.Mask(output, v.Effects.Masks)
	if e.Shown != nil && shown != *e.Shown {
		return difference(v, fmt.Sprintf("the output %q", *e.Shown), fmt.Sprintf("%q", shown))
	}
	return nil
}
