package install

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/text/fault"
)

const subfolderIsUnguarded = "a session that starts in a subfolder is not guarded"

// gaps returns each way in which a hook that answers still misses something, with
// its remedy.
func (i inspection) gaps() []string {
	checks := []func() error{
		i.checkAllEvents,
		i.checkTakesHeredoc,
		i.checkSwitchesHere,
		i.checkSubfolders,
		i.checkPluginInSubfolders,
		i.checkState,
	}
	var gaps []string
	for _, check := range checks {
		if err := check(); err != nil {
			gaps = append(gaps, err.Error())
		}
	}
	return gaps
}

// checkAllEvents reports the events that have no entry, but for those without which
// calls are guarded all the same.
func (i inspection) checkAllEvents() error {
	var missing []string
	for _, event := range i.dialect.Events {
		if len(i.entriesFor(event)) == 0 && !event.IsOfTheTurn() {
			missing = append(missing, event.Name)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	cause := fmt.Sprintf("with no entry for %s, sessions are only partly followed", strings.Join(missing, ", "))
	return fault.New(cause, i.scope.runInstall(i.dialect))
}

func (i inspection) checkTakesHeredoc() error {
	isUngrouped := func(entry harness.Entry) bool { return startsWithSearchPath(entry.Line) }
	if !i.dialect.AppendsHeredoc || !slices.ContainsFunc(i.entries, isUngrouped) {
		return nil
	}
	cause := "its line gets no payload where " + i.dialect.Title + " appends that as a heredoc"
	return fault.New(cause, i.scope.runInstall(i.dialect))
}

// checkSwitchesHere reports settings of the present folder that turn off a hook which
// runs at the root.
func (i inspection) checkSwitchesHere() error {
	isStandInsJob := i.dialect.SubfolderGap != nil && !i.scope.User
	if i.scope.Dir == "" || isStandInsJob {
		return nil
	}
	in := i.installation()
	in.Start = i.scope.Dir
	return i.dialect.CheckSwitches(in)
}

func (i inspection) checkSubfolders() error {
	if !i.scope.needsStandIn(i.dialect) {
		return nil
	}
	scope, exists := i.scope.standInScope(i.dialect)
	if !exists {
		return fault.New(subfolderIsUnguarded, "run `hookhost init`, since the project needs a lock for that")
	}
	standIn, err := scope.inspect(i.dialect)
	if err == nil && len(standIn.entries) == 0 {
		return fault.New(subfolderIsUnguarded, scope.runInstall(i.dialect))
	}
	if err == nil {
		err = cmp.Or(standIn.firstDefect(), standIn.checkAllEvents())
	}
	if err != nil {
		return fmt.Errorf("%s: %w", subfolderIsUnguarded, err)
	}
	return nil
}

func (i inspection) checkState() error {
	if CheckStateFolder(i.scope.Env) != nil {
		return errors.New("the state folder can't be written, so sessions are not followed")
	}
	return nil
}
