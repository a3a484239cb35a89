package hook

import (
	"time"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/internal/engine"
	"github.com/hookhost/hookhost/internal/engine/session"
)

var (
	SendInTime    = sendInTime
	DeadlineOf    = deadlineOf
	VerdictOnHung = verdictOnHung
	RestoreLabels = restoreLabels
)

// ReplayInAHurry reads as little of a history as it can.
func ReplayInAHurry(e *engine.Engine, present *call.Call, s *session.Session) {
	replayer{engine: e, present: present, session: s, stop: time.Now()}.replay()
}

func JudgeStored(e *engine.Engine, request engine.Request) engine.Result {
	return judgeStored(e, request, arrival{})
}
