package main

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/harness/install"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// managedFlag adds --managed, which can't be given with any of the other flags.
func managedFlag(cmd *cobra.Command, others ...string) *bool {
	managed := cmd.Flags().Bool("managed", false, "work on the harnesses' managed settings, which apply to every user")
	for _, other := range others {
		cmd.MarkFlagsMutuallyExclusive("managed", other)
	}
	return managed
}

// installManaged takes every harness unless some are named, since the administrator's
// own home doesn't show which ones the users have. For the same reason it tries no line.
func (a *app) installManaged(names []string, dryRun bool) error {
	scope := a.scope(false).AsManaged()
	changes, without, err := a.planManaged(names, scope.InstallManaged)
	if err != nil {
		return err
	}
	if len(names) > 0 && len(without) > 0 {
		return fault.New(noManagedSettings(without), "have each user run `hookhost install --user` instead")
	}
	if dryRun {
		a.preview(changes)
	} else if err := a.applyManaged(scope, changes); err != nil {
		return err
	}
	for _, problem := range scope.CheckAccess(changes) {
		a.complain("warning", problem.Error())
	}
	if dryRun {
		return nil
	}
	for _, d := range dialectsOf(scope, changes) {
		if d.Managed.Loophole != "" {
			a.say("In %s, %s.", d.Title, d.Managed.Loophole)
		}
	}
	if len(without) > 0 {
		a.say("Left out, as %s. There, each user runs `hookhost install --user`.", noManagedSettings(without))
	}
	a.say("The hook is installed for every user. To try it, run `hookhost status` as one of them.")
	return nil
}

func (a *app) uninstallManaged(names []string, dryRun bool) error {
	scope := a.scope(false).AsManaged()
	changes, _, err := a.planManaged(names, scope.UninstallManaged)
	switch {
	case err != nil:
		return err
	case dryRun:
		a.preview(changes)
	case !slices.ContainsFunc(changes, install.Change.Changes):
		a.say("hookhost is not in the managed settings.")
	default:
		return a.applyManaged(scope, changes)
	}
	return nil
}

// planManaged is [plan] for managed settings. It also returns the titles of the harnesses that have none.
func (a *app) planManaged(
	names []string, step func(*harness.Dialect) ([]install.Change, error),
) (changes []install.Change, without []string, err error) {
	dialects, err := chosenDialects(harness.All(), names)
	if err != nil {
		return nil, nil, err
	}
	var errs []error
	for _, d := range dialects {
		if d.ManagedFile(a.env) == "" {
			without = append(without, d.Title)
			continue
		}
		planned, err := step(d)
		changes = append(changes, planned...)
		errs = append(errs, err)
	}
	return changes, without, errors.Join(errs...)
}

func (a *app) applyManaged(scope install.Scope, changes []install.Change) error {
	err := a.apply(scope, changes)
	if errors.Is(err, fs.ErrPermission) {
		return fault.Wrap(err, "run this as an administrator")
	}
	return err
}

func noManagedSettings(titles []string) string {
	return "hookhost writes no managed settings for " + strings.Join(titles, ", ")
}
