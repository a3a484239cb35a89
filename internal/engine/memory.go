package engine

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/hookhost/hookhost/internal/facts"
	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/lock"
	"github.com/hookhost/hookhost/internal/session"
	"github.com/hookhost/hookhost/internal/verdict"
	"github.com/hookhost/hookhost/sdk"
)

// What a session remembers from one call to the next, other than labels.

// redeliveryTime is how long after a call its twin may arrive.
const redeliveryTime = 30 * time.Second

func hashOf(parts ...any) string {
	text, _ := json.Marshal(parts)
	return lock.Hash(text)[:24]
}

// fingerprint is the same for one call, whichever entry delivers it and in
// whatever words, and before it runs as after.
func fingerprint(call *facts.Call) string {
	if summary := call.Summary(); summary != "" {
		return hashOf(call.Tool.Kind, summary, call.Edits)
	}
	return hashOf(call.Tool.Kind, call.Args, call.Message)
}

// restore gives a session that is new here, or whose file is damaged, the
// labels of its past: that is how a fork inherits. It returns a notice.
func (e *Engine) restore(call *facts.Call, s *session.Session, damage error) string {
	if s.Replayed || call.Event != sdk.Before && damage == nil {
		return ""
	}
	places, seen := call.Env.Places(), map[string]bool{call.Session: true, "": true}
	inherit := func(id string) {
		if !seen[id] {
			seen[id] = true
			s.Labels.Inherit(session.Peek(places, id).Labels)
		}
	}
	inherit(call.Parent)
	replay := func(past *facts.Call) {
		past.Env, past.Time = call.Env, call.Time
		e.Judge(past, Setting{Session: s, Past: true})
	}
	var open []*facts.Call
	_, err := harness.ReadTranscript(call.Transcript, func(past *facts.Call, outcome harness.Outcome) {
		if inherit(past.Session); outcome == harness.Ran {
			replay(past)
		} else if outcome == harness.Open {
			open = append(open, past)
		}
	})
	// Those that wait beside the present call have not run yet.
	if !slices.ContainsFunc(open, func(past *facts.Call) bool { return past.ID == call.ID || fingerprint(past) == fingerprint(call) }) {
		for _, past := range open {
			replay(past)
		}
	}
	switch s.Replayed = true; {
	case damage == nil:
		return ""
	case err == nil:
		return "this session's state " + damage.Error() + "; its labels were rebuilt from the transcript, and its lifts are gone"
	}
	s.Lost = true
	return "this session's state " + damage.Error() + ", so what it read earlier no longer fences it; start a new session"
}

// redelivered returns the answer to a call that was already judged: through
// the harness's other entry, or by a resident that died before it replied.
func redelivered(s *session.Session, call *facts.Call, ticket string) (verdict.Verdict, bool) {
	twin := ""
	if call.Entry != "" && len(s.Recent) > 0 {
		twin = string(call.Event) + fingerprint(call)
	}
	for i, recent := range s.Recent {
		switch {
		case call.Time.Sub(recent.Time).Abs() > redeliveryTime:
		case ticket != "" && recent.Call == ticket:
			return recent.Verdict, true
		case recent.Call == twin && recent.Entry != call.Entry && call.Event == sdk.Before:
			if s.Recent = slices.Delete(s.Recent, i, i+1); recent.Verdict.Decision == sdk.Deny {
				return recent.Verdict, true
			}
			return verdict.Verdict{}, true
		}
	}
	return verdict.Verdict{}, false
}

func remember(s *session.Session, call *facts.Call, ticket string, v verdict.Verdict) {
	s.Recent = slices.DeleteFunc(s.Recent, func(r session.Recent) bool { return call.Time.Sub(r.Time).Abs() > redeliveryTime })
	if call.Event != sdk.Before {
		return
	}
	v.Findings = v.Findings[:min(len(v.Findings), 50)]
	if ticket != "" {
		s.Recent = session.Append(s.Recent, session.Recent{Call: ticket, Time: call.Time, Verdict: v})
	}
	if call.Entry != "" {
		s.Recent = session.Append(s.Recent, session.Recent{Call: string(call.Event) + fingerprint(call), Entry: call.Entry, Time: call.Time, Verdict: v})
	}
}

// sayOnce drops the notices that the session has had, and holds a message over
// until the harness can show it.
func sayOnce(s *session.Session, call *facts.Call, v *verdict.Verdict) {
	if call.Event != facts.Prompted {
		v.Notices = slices.DeleteFunc(slices.Clone(v.Notices), func(notice string) bool { return !s.FirstTime(notice) })
	}
	if !call.Mute || v.Holds() {
		v.Notices, s.Pending = append(s.Pending, v.Notices...), nil
	} else if text := v.Text(); text != "" {
		for line := range strings.SplitSeq(text, "\n") {
			s.Pending = session.Append(s.Pending, strings.TrimPrefix(line, "notice: "))
		}
	}
}

func noteAsked(s *session.Session, call *facts.Call, v verdict.Verdict) {
	asked := session.Asked{Call: fingerprint(call)}
	for _, f := range v.Findings {
		if f.Stands() && f.Stance == sdk.Ask && !slices.Contains(asked.Rules, f.Name()) {
			asked.Rules = append(asked.Rules, f.Name())
		}
	}
	takeAsked(s, call)
	s.Asked = session.Append(s.Asked, asked)
}

// takeAsked returns the rules that asked about a call, and forgets them.
func takeAsked(s *session.Session, call *facts.Call) []string {
	if len(s.Asked) == 0 {
		return nil
	}
	key := fingerprint(call)
	i := slices.IndexFunc(s.Asked, func(asked session.Asked) bool { return asked.Call == key })
	if i < 0 {
		return nil
	}
	rules := s.Asked[i].Rules
	s.Asked = slices.Delete(s.Asked, i, i+1)
	return rules
}

// noteQuestions works out whether an answer came filled in. Only the call as
// the agent made it can tell: the harness puts the user's answer in the same place.
func noteQuestions(s *session.Session, call *facts.Call) {
	for i, q := range call.Content.Questions {
		hash := hashOf(q.Text)
		if call.Event == sdk.Before {
			s.Questions = session.Append(s.Questions, session.Question{Hash: hash, Prefilled: q.Prefilled})
			continue
		}
		same := func(earlier session.Question) bool { return earlier.Hash == hash }
		if slices.ContainsFunc(s.Questions, same) {
			call.Content.Questions[i].Prefilled = slices.Contains(s.Questions, session.Question{Hash: hash, Prefilled: true})
			s.Questions = slices.DeleteFunc(s.Questions, same)
		}
	}
}
