package install

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// firstDefect returns a reason why calls would go unjudged, with its remedy, or
// nil. Each check relies on those before it.
func (i inspection) firstDefect() error {
	checks := []func() error{
		i.checkEntryBeforeTools,
		i.checkShimIsListed,
		i.checkShimLoads,
		i.checkOffSwitches,
		i.checkBinary,
		i.checkLineAnswers,
		i.checkMatchers,
	}
	for _, check := range checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (i inspection) checkEntryBeforeTools() error {
	if len(i.entriesBeforeTools()) == 0 {
		return fault.New("it has no entry for "+i.dialect.BeforeTool().Name, i.scope.runInstall(i.dialect))
	}
	return nil
}

func (i inspection) checkOffSwitches() error { return i.dialect.CheckSwitches(i.installation()) }

// checkBinary reports an entry, for any event, that names a hookhost which is gone.
func (i inspection) checkBinary() error {
	for _, entry := range i.entries {
		if program := programOf(entry.Line); program != "" && !disk.Exists(disk.Resolve(program)) {
			cause := fmt.Sprintf("its line for %s starts %s, which is gone", entry.Event.Name, program)
			return fault.New(cause, i.scope.runInstall(i.dialect))
		}
	}
	return nil
}

func (i inspection) checkLineAnswers() error {
	if err := i.probe().checkAnswers(); err != nil {
		return fault.Wrap(err, i.scope.runInstall(i.dialect))
	}
	return nil
}

func (i inspection) checkMatchers() error {
	entries := i.entriesBeforeTools()
	var missed []string
	for _, tool := range i.dialect.ToolsToMatch() {
		runsForTool := func(entry harness.Entry) bool { return covers(entry.Matcher, tool) }
		if !slices.ContainsFunc(entries, runsForTool) {
			missed = append(missed, tool)
		}
	}
	if len(missed) > 0 {
		return fault.New("its matcher leaves out "+strings.Join(missed, ", "), "widen it to `.*`")
	}
	return nil
}

// covers reports whether a matcher picks a tool. "" and "*" pick all.
func covers(matcher, tool string) bool {
	if matcher == "" || slices.Contains(strings.Split(matcher, "|"), "*") {
		return true
	}
	matched, _ := regexp.MatchString("^(?:"+matcher+")$", tool)
	return matched
}
