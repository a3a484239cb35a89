package hook

import (
	"sync"
	"time"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/internal/engine/verdict"
	"github.com/hookhost/hookhost/sdk"
)

// A harness waits 30 s for the hook, and then runs the call unjudged.
const (
	// callTime is how long a call may take, from the start of its hook.
	callTime = 15 * time.Second
	// leastTime is what a call gets that has spent all that waiting for a resident.
	leastTime = time.Second
	// judgingTime is what is left when the wait for the session's turn stops.
	judgingTime = 5 * time.Second
	// grace is how long after the deadline a reply that is on its way may still come.
	grace = 500 * time.Millisecond
)

// deadlineOf returns when the answer to a call is due, whose hook started at a time.
func deadlineOf(started time.Time) time.Time {
	spent := time.Since(started)
	if spent < 0 || spent > time.Minute { // the clock has been set, or the machine has slept
		spent = 0
	}
	return time.Now().Add(max(callTime-spent, leastTime))
}

// sendInTime sends answer's reply, or else the fallback's just after the deadline.
// The engine keeps the deadline by itself; this is for whatever hangs around it,
// such as a file system that doesn't answer.
func sendInTime(deadline time.Time, answer, fallback func() []byte, send func(reply []byte)) {
	var first sync.Once
	timer := time.AfterFunc(time.Until(deadline)+grace, func() {
		first.Do(func() { send(fallback()) })
	})
	defer timer.Stop()
	reply := answer()
	first.Do(func() { send(reply) })
}

// verdictOnHung denies a call of which nothing is known by its deadline. It isn't
// put to the user, since a rule that nothing lifts may have matched.
func verdictOnHung(c *call.Call) verdict.Verdict {
	late := verdict.Lateness("hookhost had not finished")
	late.Stance = sdk.Deny
	if call.TraitsOf(c.Event).CanBlock {
		return verdict.Merge([]verdict.Finding{late}, nil)
	}
	v := verdict.New()
	v.Notice(late.Message)
	return v
}
