package install

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/project"
)

// This file closes a [harness.SubfolderGap] with a stand-in.

const standInFlag = " --subfolders"

func isStandIn(entry harness.Entry) bool { return strings.Contains(entry.Line, standInFlag) }

// IsLocked reports whether the project has a lock.
func (s Scope) IsLocked() bool { return project.Find(s.Root).Locked }

// as returns the same project's scope for another owner, or for a stand-in.
func (s Scope) as(user, standIn bool) Scope {
	s.User = user
	s.standIn = standIn
	s.managed = false
	s.plugin = nil
	return s
}

// standInScope returns where a project's stand-in goes. There is no such place if it
// would be the home and the project has no lock, since it would judge nothing there.
func (s Scope) standInScope(d *harness.Dialect) (scope Scope, exists bool) {
	if d.LocalFile(s.Root, s.Env) != "" {
		return s.as(false, true), true
	}
	home := s.as(true, true)
	return home, s.IsLocked() && home.File(d) != ""
}

// needsStandIn is false where the harness has no gap, or the user's or an
// administrator's entries, which run everywhere, close it.
func (s Scope) needsStandIn(d *harness.Dialect) bool {
	if s.User || d.SubfolderGap == nil || s.hasManagedEntries(d) {
		return false
	}
	usersFile, _ := readIfThere(s.as(true, false).File(d))
	hasUsersEntries := d.RunsHook(string(usersFile)) && !bytes.Contains(usersFile, []byte(standInFlag))
	return !hasUsersEntries
}

// StandIn is the changes that would close one harness's subfolder gap.
type StandIn struct {
	Dialect *harness.Dialect
	// Scope is the one to apply them with. If it is the user's, they are in the home.
	Scope Scope
	// Changes is empty if there is nothing to do. Its first is to the file of hooks.
	Changes []Change
}

// PlanStandIn works out how to guard the sessions that start in a subfolder of the
// project. It writes nothing.
func (s Scope) PlanStandIn(d *harness.Dialect) (StandIn, error) {
	scope, exists := s.standInScope(d)
	planned := StandIn{Dialect: d, Scope: scope}
	if !exists || !s.needsStandIn(d) {
		return planned, nil
	}
	change, err := scope.Install(d)
	if err != nil || !change.Changes() {
		return planned, err
	}
	planned.Changes = []Change{change}
	if !scope.User && change.Before == nil {
		planned.Changes = append(planned.Changes, s.planExclusion(d, true)...)
	}
	return planned, nil
}

// UninstallStandIn works out how to take out the stand-in that is in the project. One
// in the home stays, since it serves other projects too, and is silent in this one.
func (s Scope) UninstallStandIn(d *harness.Dialect) ([]Change, error) {
	local := s.as(false, true)
	if s.User || local.File(d) == "" || !disk.Within(s.Root, local.File(d)) {
		return nil, nil
	}
	change, err := local.Uninstall(d)
	if err != nil || !change.Changes() {
		return nil, err
	}
	if change.Removes() {
		return append([]Change{change}, s.planExclusion(d, false)...), nil
	}
	return []Change{change}, nil
}

// planExclusion has git ignore a harness's local file in this clone, or takes that back.
func (s Scope) planExclusion(d *harness.Dialect, excluded bool) []Change {
	change, err := unchanged(d, git.Find(s.Root).CommonDir+"/info/exclude", changesExclusion)
	if err != nil {
		return nil // git will show the file as untracked, which does no harm
	}
	lines := []byte("\n# Added by hookhost\n/" + d.SubfolderGap.LocalFile + "\n")
	switch isThere := bytes.Contains(change.Before, lines); {
	case excluded && !isThere:
		change.After = slices.Concat(change.Before, lines)
	case !excluded && isThere:
		before, after, _ := bytes.Cut(change.Before, lines)
		if len(before) > 0 && len(after) > 0 && !bytes.HasSuffix(before, []byte("\n")) {
			after = slices.Concat([]byte("\n"), after)
		}
		change.After = append(slices.Clone(before), after...)
	}
	return []Change{change}
}
