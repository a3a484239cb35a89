package verdict

import (
	"errors"
	"testing"

	"github.com/hookhost/hookhost/sdk"
)

func TestWordingByReader(t *testing.T) {
	push := Finding{Policy: "push", Rule: "push", Stance: sdk.Deny, Message: "It publishes.", Remedy: "Ask the user first."}
	with := func(change func(*Finding)) Finding {
		f := push
		change(&f)
		return f
	}
	asked := with(func(f *Finding) { f.Stance = sdk.Ask })
	discard := Finding{Policy: "d", Rule: "x", Stance: sdk.Ask, Message: "It loses.", Remedy: "Stash it, or ask the user."}
	softened := with(func(f *Finding) {
		f.Stance = sdk.Warn
		f.Softened = true
	})
	covering := asked
	covering.Covers = "pushes to main, for this session"
	const once = " To let it through once, the user types: hookhost allow\n"

	for _, c := range []struct {
		name     string
		findings []Finding
		want     string
	}{
		{"a denial", []Finding{push, discard}, "hookhost blocked this call (push, d)." + once +
			"[push] It publishes. Ask the user first.\n[d] It loses. Stash it, or ask the user.\n" +
			"Only the user can override this. For ten minutes of such calls: `hookhost allow push/push,d/x`."},
		{"a firm rule", []Finding{with(func(f *Finding) { f.Firm = true })},
			"hookhost blocked this call (push). To let it through, the user types: hookhost allow push/push\n" +
				"[push] It publishes. Ask the user first.\n" +
				"Only the user can override this, and only by the name of the rule."},
		{"a plugin that failed", []Finding{with(func(f *Finding) { f.Rule = ErrorRule })},
			"hookhost blocked this call (push)." + once + "[push] It publishes. Ask the user first.\n" +
				"Only the user can override this. For ten minutes of such calls: `hookhost allow push`."},
		{"a limit", []Finding{Refusal(errors.New("it is long"))},
			"hookhost blocked this call (hookhost/limit). No lift lets it through.\n" +
				"[hookhost] This call can't be judged: it is long. Split it into smaller calls."},
		{"an ask", []Finding{asked, discard},
			"hookhost asks you about this call (push, d). A yes covers this one call.\n" +
				"[push] It publishes.\n[d] It loses. Advice to the agent if you say no: Stash it."},
		{"an ask that is remembered", []Finding{covering},
			"hookhost asks you about this call (push). A yes covers pushes to main, for this session.\n" +
				"[push] It publishes."},
		{"a warning", []Finding{softened},
			"[push] It publishes.\nThis is only a note from hookhost, and the call goes on."},
	} {
		if got := Merge(c.findings, nil).Text(); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

func TestABareAllowFreesOnlyWhatYields(t *testing.T) {
	hung := Lateness("it hung")
	hung.Stance = sdk.Deny
	for _, c := range []struct {
		finding Finding
		yields  bool
	}{
		{Finding{Policy: "a", Rule: "x", Stance: sdk.Deny}, true},
		{Lateness("it was slow"), true},
		{Finding{Policy: Host, Rule: "budget", Stance: sdk.Ask}, true},
		{Finding{Policy: "a", Rule: "x", Stance: sdk.Deny, Firm: true}, false},
		{Finding{Policy: Host, Rule: "state", Stance: sdk.Deny}, false},
		{Refusal(errors.New("it is long")), false},
		{hung, false},
	} {
		v := Merge([]Finding{c.finding}, nil)
		isOffered := v.FreedOnceBy() != nil
		isFreed := !v.FreedFrom([]string{c.finding.Name()}).Holds()
		if isOffered != c.yields || isFreed != c.yields || !v.FreedFrom([]string{"a/other"}).Holds() {
			t.Errorf("%+v: offered %v, freed %v", c.finding, isOffered, isFreed)
		}
	}
}
