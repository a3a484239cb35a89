package hook_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/internal/engine"
	"github.com/hookhost/hookhost/internal/engine/session"
	"github.com/hookhost/hookhost/internal/hook"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/test/scratch"
)

func guarded(t *testing.T) (scratch.World, *engine.Engine) {
	w := scratch.Repo(t)
	w.Write(lock.FileName, string(project.BuiltinPins(builtin.Initial()).Format()))
	e := hook.NewEngine("")
	t.Cleanup(e.Close)
	return w, e
}

func shellCall(w scratch.World, line string) *call.Call {
	c := call.Shell(line, false)
	c.Cwd = w.Dir
	c.Env = w.Env
	c.Time = time.Now()
	c.CanAsk = true
	return c
}

func TestACallThatHangsIsDenied(t *testing.T) {
	release := make(chan struct{})
	hang := func() []byte {
		<-release
		return []byte("late")
	}
	held := func() []byte { return []byte(hook.VerdictOnHung(call.Shell("ls", false)).Decision) }
	var sent []string
	hook.SendInTime(time.Now().Add(-time.Second), hang, held, func(reply []byte) {
		sent = append(sent, string(reply))
		close(release)
	})
	if len(sent) != 1 || sent[0] != string(sdk.Deny) {
		t.Errorf("the replies are %q", sent)
	}
}

func TestWaitingCountsTowardsTheDeadline(t *testing.T) {
	started := time.Now().Add(-10 * time.Second)
	if allowed := hook.DeadlineOf(started).Sub(started).Round(time.Second); allowed != 15*time.Second {
		t.Errorf("the call has %v from its start", allowed)
	}
}

func TestALateCallIsHeldWithTheReason(t *testing.T) {
	w, e := guarded(t)
	late := e.Judge(engine.Request{Call: shellCall(w, "ls"), Deadline: time.Now()}).Verdict
	if late.Decision != sdk.Ask || len(late.Findings) != 1 {
		t.Fatalf("%+v", late)
	}
	w.Expect(late.Findings[0].Line(), "[hookhost]", "in time", "not read to the end")
}

func TestWhatABudgetHidesIsHeld(t *testing.T) {
	w, e := guarded(t)
	line := "git push; for f in {a..z}{a..z}{a..z}{a..b}; do $f; done"
	var names []string
	for _, f := range e.Judge(engine.Request{Call: shellCall(w, line)}).Verdict.Findings {
		names = append(names, f.Name())
	}
	w.Expect(strings.Join(names, " "), "hookhost/budget", "push/push")
}

func TestOnlyPluginsWithLabelsSeeAHistory(t *testing.T) {
	w, e := guarded(t)
	c := shellCall(w, "git push; cat .env")
	request := engine.Request{Call: c, Mode: engine.Replay, Session: &session.Session{}}
	if loaded := e.Judge(request).Loaded; strings.Join(loaded, " ") != "taint" {
		t.Errorf("it was shown to %q", loaded)
	}
}

func TestAReplayGoesOnFromItsBookmark(t *testing.T) {
	w, e := guarded(t)
	w.Write(".env", "PASSWORD=hunter2\n")
	var lines []string
	for _, command := range []string{"ls", "pwd", "cat .env"} {
		input := map[string]any{"command": command}
		use := map[string]any{"type": "tool_use", "id": command, "name": "Bash", "input": input}
		result := map[string]any{"type": "tool_result", "tool_use_id": command, "content": "done"}
		for _, block := range []any{use, result} {
			lines = append(lines, scratch.JSON(map[string]any{"message": map[string]any{"content": []any{block}}}))
		}
	}
	// Only the first line says where the session is.
	w.Write("history.jsonl", scratch.JSON(map[string]any{"type": "user", "cwd": w.Dir})+"\n"+strings.Join(lines, "\n"))
	present := shellCall(w, "date")
	present.Transcript = w.Path("history.jsonl")
	s := &session.Session{}
	hook.ReplayInAHurry(e, present, s)
	hook.ReplayInAHurry(e, present, s)
	if !s.IsCatchingUp() || s.Bookmark.Cwd != w.Dir || len(s.Labels.Of) > 0 {
		t.Fatalf("after the first of three calls: %+v", s)
	}
	notice := hook.RestoreLabels(e, engine.Request{Call: present, Deadline: time.Now().Add(time.Minute)}, s, nil)
	if notice != "" || !s.Replayed || s.IsCatchingUp() || len(s.Labels.Of) == 0 {
		t.Errorf("at the end: %q, %+v", notice, s)
	}
}

func TestACallThatCannotWaitForItsSessionSaysSo(t *testing.T) {
	w, e := guarded(t)
	c := shellCall(w, "ls")
	c.Session = "s"
	other := session.Open(w.Env.Places(), c.Session, c.Time, time.Now())
	defer other.Close()
	noticed := hook.JudgeStored(e, engine.Request{Call: c, Deadline: time.Now().Add(5 * time.Second)}).Verdict.Notices
	w.Expect(strings.Join(noticed, "\n"), "could not wait")
}
