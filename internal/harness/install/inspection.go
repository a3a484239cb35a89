package install

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/harness"
)

// inspection is a look at the entries that one scope has for one harness.
type inspection struct {
	scope   Scope
	dialect *harness.Dialect
	entries []harness.Entry
}

func (s Scope) inspect(d *harness.Dialect) (inspection, error) {
	entries, err := s.Entries(d)
	return inspection{scope: s, dialect: d, entries: entries}, err
}

func (s Scope) check(d *harness.Dialect) (state State, detail string) {
	i, err := s.inspect(d)
	if err != nil {
		return Broken, err.Error()
	}
	if s.User && slices.ContainsFunc(i.entries, isStandIn) {
		return i.checkAsStandIn()
	}
	if len(i.entries) == 0 && s.plugin == nil {
		return NotInstalled, ""
	}
	if err := i.firstDefect(); err != nil {
		return Broken, err.Error()
	}
	if i.isTrustWithheld() {
		return NeedsTrust, d.Trust.Step
	}
	gaps := i.gaps()
	detail = strings.Join(slices.Concat(gaps, i.caveats()), "; also, ")
	if len(gaps) > 0 {
		return PartlyGuarded, detail
	}
	return Guarded, detail
}

// checkAsStandIn is for a stand-in in the home. It guards nothing by itself, but if its
// binary is gone it fails in every project.
func (i inspection) checkAsStandIn() (state State, detail string) {
	i.scope.standIn = true
	if err := i.checkBinary(); err != nil {
		return Broken, err.Error() + " in a project with a lock, or `hookhost uninstall --user`"
	}
	return NotInstalled, ""
}

// installation describes the entries for a session that would run them.
func (i inspection) installation() harness.Installation {
	s := i.scope
	in := harness.Installation{
		File:    s.File(i.dialect),
		Root:    s.Root,
		Start:   s.Root,
		User:    s.User,
		Managed: s.managed,
		Plugin:  s.plugin,
		Env:     s.Env,
		Entries: i.entries,
	}
	if !s.standIn {
		return in
	}
	in.Start = s.anySubfolder()
	if s.Dir != "" && !i.dialect.IsHookedIn(s.Dir) {
		in.Start = s.Dir
	}
	return in
}

// anySubfolder stands for the folders of the project that have no settings of their own.
func (s Scope) anySubfolder() string { return s.Root + "/any-subfolder" }

func (i inspection) entriesFor(event harness.Event) []harness.Entry {
	var entries []harness.Entry
	for _, entry := range i.entries {
		if entry.Event == event {
			entries = append(entries, entry)
		}
	}
	return entries
}

// entriesBeforeTools returns the entries that can hold a call.
func (i inspection) entriesBeforeTools() []harness.Entry { return i.entriesFor(i.dialect.BeforeTool()) }

func (i inspection) probe() probe {
	line := i.entriesBeforeTools()[0].Line
	return probe{scope: i.scope, dialect: i.dialect, line: line, start: i.installation().Start}
}

func (i inspection) isTrustWithheld() bool {
	trust := i.dialect.Trust
	if trust == nil || trust.Withheld == nil {
		return false
	}
	if i.scope.managed && !i.dialect.Managed.NeedsTrust {
		return false
	}
	if i.scope.User && !trust.BindsUser {
		return false
	}
	return trust.Withheld(i.installation())
}
