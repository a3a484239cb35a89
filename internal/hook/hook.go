// Package hook turns a delivery from a harness into a reply. The engine does the
// judging. This package does the bookkeeping around it, in the call's session:
//
//	deadline.go    a call is answered in time
//	session.go     the steps, under the session's lock
//	redelivery.go  a call that arrives twice is judged once
//	replay.go      a session that is new here gets the labels of its history
//	asks.go        what was put to the user, by hookhost or by the agent
//	subagents.go   a subagent's calls count in the session of the agent that started it
//	reports.go     a subagent's labels reach its parent with its result
//	jobs.go        a background command's output is masked when a later tool shows it
//	unread.go      a call that can't be read is logged, and said once
//	context.go     text for the model waits for a reply that can carry it
//	log.go         what is logged
//	notices.go     each notice and warning is said once, when the harness can show it
package hook

import (
	"errors"
	"fmt"
	"time"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/engine"
	"github.com/hookhost/hookhost/internal/engine/verdict"
	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/hook/afteredit"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// Delivery is one run of the hook.
type Delivery struct {
	Flags   harness.Flags
	Payload []byte
	Env     environ.Env
	// Dir stands in for the folder, if the payload names none.
	Dir  string
	Time time.Time
	// Ticket is the same when a delivery is tried again after a resident died.
	Ticket string
}

// Reply answers a harness in its own dialect. Whatever goes wrong, it answers, and
// in time.
func Reply(e *engine.Engine, d Delivery) []byte {
	replied := make(chan []byte, 1)
	go SendReply(e, d, func(reply []byte) { replied <- reply })
	return <-replied
}

// SendReply is [Reply] on the caller's own goroutine, which saves waking a thread and
// growing a new stack. It calls send once, and in time. If the judging hangs, so does
// SendReply, and another goroutine calls send.
func SendReply(e *engine.Engine, d Delivery, send func(reply []byte)) {
	deadline := deadlineOf(d.Time)
	hung := func() []byte {
		exchange := d.Flags.Dialect.Skim(d.Payload, d.Flags.Event)
		return exchange.Reply(verdictOnHung(exchange.Call), verdict.Effects{})
	}
	sendInTime(deadline, func() []byte { return answer(e, d, deadline) }, hung, send)
}

func answer(e *engine.Engine, d Delivery, deadline time.Time) (reply []byte) {
	dialect := d.Flags.Dialect
	// Until the payload has been read, this exchange can at least word a reply.
	exchange := dialect.Skim(d.Payload, d.Flags.Event)
	defer func() {
		if p := recover(); p != nil {
			v := verdict.New()
			v.Notice(fmt.Sprintf("hookhost failed, and did not judge this call (%v); please report this", p))
			reply = exchange.Reply(v, verdict.Effects{})
		}
	}()
	read, err := dialect.Read(d.Payload, d.Flags.Event, d.Dir)
	if errors.Is(err, harness.ErrUnknown) {
		read = dialect.Unread(d.Payload, d.Flags.Event, d.Dir)
	}
	if d.isNeedless(read) {
		return exchange.Reply(verdict.New(), verdict.Effects{})
	}
	if read == nil {
		return exchange.Reply(verdictOnUnread(exchange.Call, err), verdict.Effects{})
	}
	if read.Refusal != nil {
		return read.Reply(verdictOnUnread(read.Call, read.Refusal), verdict.Effects{})
	}
	exchange = read
	c := exchange.Call
	c.Cwd = disk.Ungarble(c.Cwd)
	c.Env = d.Env
	c.Time = d.Time
	joinParentSession(c)
	giveUnreadASession(c)
	result := judgeStored(e, engine.Request{Call: c, Deadline: deadline}, arrivalOf(c, d))
	// By now the session is unlocked, so its other calls don't wait for the commands.
	result.Effects.Context = append(result.Effects.Context, afteredit.Run(result.Chores, c.Env, deadline)...)
	if c.DefersContext {
		deferContext(c, result.Effects.Context, deadline)
		result.Effects.Context = nil
	}
	return exchange.Reply(result.Verdict, result.Effects)
}

// verdictOnUnread denies a payload that is past a limit. Any other that can't be
// read has no facts, and so breaks no rule.
func verdictOnUnread(c *call.Call, err error) verdict.Verdict {
	if fault.IsPastLimit(err) && call.TraitsOf(c.Event).CanBlock {
		return verdict.Merge([]verdict.Finding{verdict.Refusal(err)}, nil)
	}
	return verdict.New()
}
