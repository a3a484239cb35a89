package harness

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/internal/engine/verdict"
	"github.com/hookhost/hookhost/internal/text/fault"
	"github.com/hookhost/hookhost/sdk"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// fixture is a payload, and the --event of the line that it was sent to.
type fixture struct{ event, payload string }

// fixtures returns a dialect's. test/e2e records them from the real programs. Those of a
// dialect that isn't proven follow its maker's documents, and so do most of Goose's and Grok's.
func fixtures(t testing.TB, d *Dialect) []fixture {
	data, err := os.ReadFile("testdata/" + d.Name + ".payloads")
	if err != nil {
		t.Fatal(err)
	}
	ofVersion2, _ := os.ReadFile("testdata/" + d.Name + "2.payloads")
	data = append(data, ofVersion2...)
	var found []fixture
	for line := range strings.Lines(string(data)) {
		args, payload, _ := strings.Cut(line, "\t")
		flags, _ := ParseFlags(strings.Fields(args)[1:])
		found = append(found, fixture{event: flags.Event, payload: payload})
	}
	return found
}

func dialect(t *testing.T, name string) *Dialect {
	t.Helper()
	d, err := Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func verdictOf(stance sdk.Stance) verdict.Verdict {
	return verdict.Merge([]verdict.Finding{{Policy: verdict.Host, Rule: "r", Stance: stance, Message: "m"}}, nil)
}

func describeCall(c *call.Call) string {
	description := fmt.Sprintf("%s %s:%s in %s/%s", c.Event, c.Tool.Kind, c.Tool.Bare, c.Cwd, c.Dir)
	for _, edit := range c.Edits {
		const format = " edit(whole %v, deletes %v, %v)"
		description += fmt.Sprintf(format, edit.Content != nil, edit.Deletes, edit.Replacements)
	}
	if c.Event == sdk.After {
		description += fmt.Sprint(" succeeded ", c.Succeeded)
	}
	texts := []string{c.Summary(), c.Message, c.Content.Agent, c.Content.Prompt, c.Content.Result}
	return fmt.Sprintf("%s %q\n", description, strings.TrimSpace(strings.Join(texts, " ")))
}

// describeReplies gives the reply to each stance that the call could get.
func describeReplies(d *Dialect, x *Exchange) string {
	stances := []sdk.Stance{sdk.Observe, sdk.Warn}
	if x.Call.Event == sdk.Before {
		if d.Asks {
			stances = append(stances, sdk.Ask)
		}
		stances = append(stances, sdk.Deny)
	}
	var description string
	for _, stance := range stances {
		reply := x.Reply(verdictOf(stance), verdict.Effects{})
		if text, objects := CutObjection(reply); objects {
			reply = fmt.Appendf(nil, "objects with %q", text)
		}
		description += strings.TrimRight(fmt.Sprintf("    %s: %s", stance, reply), " \n") + "\n"
	}
	return description
}

func TestPayloadsAndReplies(t *testing.T) {
	for _, d := range All() {
		var got string
		replied := map[sdk.Event]bool{}
		for _, f := range fixtures(t, d) {
			x, err := d.Read([]byte(f.payload), f.event, "/")
			if err != nil || x.Call.Session == "" {
				t.Fatalf("%s: %v: %s", d.Name, err, f.payload)
			}
			got += describeCall(x.Call)
			if !replied[x.Call.Event] {
				replied[x.Call.Event] = true
				got += describeReplies(d, x)
			}
		}
		golden := "testdata/" + d.Name + ".golden"
		if *update {
			_ = os.WriteFile(golden, []byte(got), 0o644)
		}
		if want, _ := os.ReadFile(golden); string(want) != got {
			t.Errorf("%s", diff.Diff(golden, want, "got", []byte(got)))
		}
	}
}

// This is what the shared code takes for granted of a dialect.
func TestEachDialectIsWhole(t *testing.T) {
	if names := Names(); !slices.IsSorted(names) {
		t.Errorf("the list is not in order of name: %v", names)
	}
	var unmarkedFormats []string
	for _, d := range All() {
		if (d.Shim == nil && !d.RunsScripts) == (d.Layout.Item == nil) {
			t.Errorf("%s needs one of a Layout, a Shim and RunsScripts", d.Name)
		}
		if d.borrows != nil {
			dialect(t, d.borrows.lender)
			for _, name := range d.borrows.otherLenders {
				dialect(t, name)
			}
		}
		if d.transcripts != nil && d.transcripts.marker == "" {
			unmarkedFormats = append(unmarkedFormats, d.Name)
		}
		x, err := d.Read(d.Sample("/project", "git push"), d.BeforeTool().Name, "/")
		if err != nil {
			t.Fatalf("%s can't read its own sample: %v", d.Name, err)
		}
		got := fmt.Sprint(x.Call.Event, " ", x.Call.ID, " ", x.Call.Cwd, " ", x.Call.Command)
		if want := "before " + SampleID + " /project git push"; got != want {
			t.Errorf("%s's sample is %q, want %q", d.Name, got, want)
		}
	}
	if len(unmarkedFormats) != 1 {
		t.Errorf("exactly one format of transcript must have no marker, but these have none: %v", unmarkedFormats)
	}
}

// A payload that is too deep is refused, while a damaged one gets no opinion.
func TestADeepPayloadIsPastALimit(t *testing.T) {
	nested := func(depth int) string {
		padding := strings.Repeat("[", depth) + strings.Repeat("]", depth)
		return `{"hook_event_name": "PreToolUse", "tool_name": "Bash", "padding": ` + padding + "}"
	}
	d := dialect(t, "claude")
	if _, err := d.Read([]byte(nested(9_999)), "", "/"); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := d.Read([]byte(nested(10_000)), "", "/"); !fault.IsPastLimit(err) {
		t.Errorf("past the limit: %v", err)
	}
	if _, err := d.Read([]byte(`{"max depth": [}`), "", "/"); err == nil || fault.IsPastLimit(err) {
		t.Errorf("damaged: %v", err)
	}
}

func TestWhoSentAPayloadToClaudesEntry(t *testing.T) {
	for _, test := range []struct{ keys, sender, ownDenial string }{
		{`"timestamp": 1, "permission_mode": "default"`, "claude", `{"hookSpecificOutput"`},
		{`"timestamp": 1`, "copilot", `},"permissionDecision":"deny"`},
		{`"cursor_version": "2"`, "cursor", `"permission":"deny"`},
		{`"cursor_version": "2", "timestamp": 1`, "cursor", `"permission":"deny"`},
	} {
		payload := `{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "ls"}, `
		x, err := dialect(t, "claude").Read([]byte(payload+test.keys+"}"), "", "/")
		if err != nil {
			t.Fatal(err)
		}
		if x.Call.Harness != test.sender || x.Call.Command != "ls" {
			t.Errorf("%s: %+v", test.keys, x.Call)
		}
		reply := string(x.Reply(verdictOf(sdk.Deny), verdict.Effects{}))
		const claudesDenial = `"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny"`
		if !strings.Contains(reply, claudesDenial) || !strings.Contains(reply, test.ownDenial) {
			t.Errorf("%s: the reply lacks one of the two shapes: %s", test.keys, reply)
		}
	}
}

func TestAddressesInGeminisPrompt(t *testing.T) {
	for prompt, want := range map[string][]string{
		"Sum up (https://a.test/x), then HTTP://b.test.": {"https://a.test/x", "HTTP://b.test"},
		"What is http?": {call.WebSearch},
		// These letters are longer in lower case, which must not shift the address.
		"ȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺhttp://c.test": {"http://c.test"},
	} {
		var c call.Call
		readGeminiFetch(&c, object{"prompt": prompt})
		if !slices.Equal(c.URLs, want) {
			t.Errorf("%s: got %q, want %q", prompt, c.URLs, want)
		}
	}
}

func FuzzPayload(f *testing.F) {
	for i, d := range All() {
		for _, seed := range fixtures(f, d) {
			f.Add(uint8(i), seed.event, seed.payload, 3, 9)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, event, payload string, start, end int) {
		d := All()[int(which)%len(All())]
		x, err := d.Read([]byte(payload), event, "/")
		if err != nil {
			x = d.Skim([]byte(payload), event)
		}
		reply := x.Reply(verdictOf(sdk.Deny), verdict.Effects{Masks: []sdk.Span{{Start: start, End: end}}})
		_, objects := CutObjection(reply)
		if reply != nil && !objects && !json.Valid(reply) {
			t.Errorf("%s replied %s", d.Name, reply)
		}
	})
}
