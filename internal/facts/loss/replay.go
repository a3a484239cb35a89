package loss

import (
	"cmp"
	"context"
	"slices"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/sdk"
)

// A replay is the model, part of the way through a call.
type replay struct {
	ctx  context.Context
	call Call

	// act is the one that is being replayed.
	act effect.Act
	// hasHarmAhead says that a later act may lose something. If none can, it doesn't
	// matter where this one puts content.
	hasHarmAhead bool
	// followsFiles says that this act or a later one may lose something.
	followsFiles bool
	// isGuess says that the act is taken to reach more than it may.
	isGuess bool
	// actDoubt is the first reason why the act couldn't be worked out.
	actDoubt sdk.Doubt

	ledger  ledger
	disk    survey
	madeDir map[string]bool
	// repos holds the nearest repository of each folder, which may be nil.
	repos map[string]*repository
	// histories holds each repository's refs and stashes by its common git folder.
	histories map[string]*history

	report Report
	losses map[int]*Loss
	// tracer is set if the replay is for a footprint, and not for the report.
	tracer *tracer
}

func newReplay(ctx context.Context, call Call) *replay {
	return &replay{
		ctx:       ctx,
		call:      call,
		ledger:    newLedger(),
		disk:      newSurvey(call),
		madeDir:   map[string]bool{},
		repos:     map[string]*repository{},
		histories: map[string]*history{},
		losses:    map[int]*Loss{},
	}
}

func (r *replay) run() *Report {
	lastHarm := r.call.lastHarm()
	last := lastHarm
	for i, act := range r.call.Acts {
		if r.call.mayRewrite(act) {
			last = max(last, i)
		}
	}
	for i, act := range r.call.Acts[:last+1] {
		r.act = act
		r.hasHarmAhead = i < lastHarm
		r.followsFiles = i <= lastHarm
		r.isGuess = false
		r.actDoubt = ""
		if !r.isLate() {
			r.replayAct()
			r.settle()
		}
		r.reportDoubt()
	}
	for _, loss := range r.report.Losses {
		slices.SortStableFunc(loss.Files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	}
	r.noteInheritance()
	return &r.report
}

func (r *replay) noteInheritance() {
	r.report.Inherits = map[string]bool{}
	isOld := func(c content) bool { return c.origin == onDisk || c.origin == inIndex }
	for at := range r.ledger.changes {
		if !at.isIndex && slices.ContainsFunc(r.now(at), isOld) {
			for name := range disk.Upward(at.path) {
				r.report.Inherits[name] = true
			}
		}
	}
}

func (r *replay) replayAct() {
	act := r.act
	switch {
	case act.Kind == effect.RunsGit:
		r.runGit()
	case !r.followsFiles:
	case act.Kind == effect.Patches:
		r.reversePatch()
	case act.Kind == effect.MakesDir:
		r.makeDir(r.resolve(act.Path, false))
	case act.Kind == effect.Copies || act.Kind == effect.Moves:
		r.transfer()
	case !sdk.Known(act.Path):
		r.touchUnknown(act.Path)
	case act.Kind == effect.Removes:
		r.remove(act.Path)
	case act.Kind == effect.Prunes:
		r.prune()
	default:
		r.write()
	}
}

func (r *replay) makeDir(path string) {
	for dir := range disk.Upward(path) {
		r.madeDir[dir] = true
	}
}

// isLate reports whether the time has run out, and if so notes that.
func (r *replay) isLate() bool {
	if r.ctx.Err() == nil {
		return false
	}
	r.doubt(sdk.DoubtTime)
	return true
}

func (r *replay) doubt(why sdk.Doubt) { r.actDoubt = cmp.Or(r.actDoubt, why) }

// reportDoubt marks the act's loss and its rewrite, if something couldn't be worked out.
func (r *replay) reportDoubt() {
	if r.actDoubt == "" {
		return
	}
	isGit := r.act.Kind == effect.RunsGit
	if r.followsFiles && (!isGit || r.call.mayHarm(r.act, nil)) {
		r.loss().Unknown = cmp.Or(r.loss().Unknown, r.actDoubt)
	}
	if r.call.mayRewrite(r.act) {
		r.doubtRewrite(r.actDoubt)
	}
}

// loss returns the loss of the present act's command, to add something to it.
func (r *replay) loss() *Loss {
	loss := r.losses[r.act.Command]
	if loss == nil {
		loss = &Loss{Command: r.act.Command}
		r.losses[r.act.Command] = loss
		r.report.Losses = append(r.report.Losses, loss)
	}
	loss.AtMost = loss.AtMost || r.isGuess
	return loss
}

// beforeTheCall stands for the command behind what was there already.
const beforeTheCall = sdk.ByTool - 1

// isSure reports whether a command has surely run by the time of the present act.
func (r *replay) isSure(command int) bool {
	return command == beforeTheCall || command == r.act.Command || r.act.After.Has(command)
}
