package manage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/project/store"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// ErrNoLock says that there is no lock yet.
var ErrNoLock error = &fault.Error{
	Cause:  errors.New("there is no " + lock.FileName + " here"),
	Remedy: "run `hookhost init`",
}

// readLock returns what can be understood of the lock.
func (m Manager) readLock() (lock.Contents, error) {
	if m.Dir() == "" {
		return lock.Contents{}, store.ErrNoHome
	}
	data, err := disk.Read(m.Path(), tomldoc.MaxFile)
	if disk.Absent(err) {
		return lock.Contents{}, ErrNoLock
	}
	if err != nil {
		return lock.Contents{}, err
	}
	contents, problems := lock.Parse(m.Path(), data)
	if len(problems) > 0 {
		return lock.Contents{}, fmt.Errorf("%s (mend it, or restore it from git)", problems[0])
	}
	contents.ReadNotes(data)
	return contents, nil
}

// lockEdit is a change to the lock.
type lockEdit struct {
	// change, if set, returns the pins that the lock is to have. It leaves its argument alone.
	change func(lock.Lock) (lock.Lock, error)
	// changeBundles, if set, does the same for the pins of bundles.
	changeBundles func(lock.Lock) (lock.Lock, error)
	// create allows there to be no lock yet.
	create bool
	// isUpdate has every change reviewed, and false notes mended. Otherwise only a pin that
	// takes the place of another is reviewed.
	isUpdate bool
}

func (e lockEdit) apply(contents lock.Contents) (lock.Contents, error) {
	var err error
	if e.change != nil {
		contents.Pins, err = e.change(contents.Pins)
	}
	if e.changeBundles != nil && err == nil {
		contents.Bundles, err = e.changeBundles(contents.Bundles)
	}
	return contents, err
}

// editLock changes the lock, while no other hookhost does.
func (m Manager) editLock(ctx context.Context, edit lockEdit) error {
	endTurn := m.takeTurn(ctx)
	defer endTurn()

	before, err := m.readLock()
	creating := edit.create && errors.Is(err, ErrNoLock)
	if err != nil && !creating {
		return err
	}
	if err := checkRewritable(before); err != nil {
		return err
	}
	if creating && m.IsOfProject() {
		// These run where there is no lock, and making one must lose none.
		before.Pins = project.BuiltinPins(builtin.Defaults())
	}

	after, err := edit.apply(before)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err != nil {
		return err
	}
	isSame := slices.EqualFunc(before.Pins, after.Pins, lock.Pin.Equal) &&
		slices.EqualFunc(before.Bundles, after.Bundles, lock.Pin.Equal)
	mendsNotes := isSame && edit.isUpdate && len(m.falseNotes(ctx, before)) > 0
	if isSame && !creating && !mendsNotes {
		return nil
	}
	if !isSame && (edit.isUpdate || replacesAPin(before, after)) {
		if err := m.review(ctx, before, after); err != nil {
			return err
		}
	}
	return m.write(m.Path(), m.withNotes(ctx, before, after, edit.isUpdate).Format())
}

// checkRewritable refuses a lock that holds more than its pins can say.
func checkRewritable(contents lock.Contents) error {
	if len(contents.UnknownKeys) == 0 {
		return nil
	}
	cause := fmt.Sprintf("%s Rewriting the lock would drop that key", contents.UnknownKeys[0])
	return fault.New(cause, "mend it, or upgrade hookhost")
}

const turnPollInterval = 20 * time.Millisecond

// takeTurn waits until no other hookhost is editing this lock. Where the user has
// no folder in which to take turns, it goes ahead.
func (m Manager) takeTurn(ctx context.Context) (endTurn func()) {
	state := m.Env.Places().State
	if state == "" {
		return func() {}
	}
	dir := state + "/locks/"
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return func() {}
	}
	turn := flock.New(dir+text.SHA256([]byte(m.Path()))[:32], flock.SetPermissions(disk.Private))
	_, _ = turn.TryLockContext(ctx, turnPollInterval)
	return func() { _ = turn.Close() }
}

// write writes a lock or a config.
func (m Manager) write(path string, data []byte) error {
	if m.User {
		return disk.Replace(path, data, disk.Private)
	}
	return disk.Replace(path, data, disk.Shared)
}

// checkPinned reports the first of names that the lock lacks.
func checkPinned(pins lock.Lock, names []string) error {
	for _, name := range names {
		if !pins.Has(name) {
			cause := fmt.Sprintf("the lock has no plugin called %.70q", name)
			return fault.New(cause, "`hookhost list` shows those that it has")
		}
	}
	return nil
}
