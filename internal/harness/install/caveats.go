package install

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

// caveats returns what else to know of a harness whose hook answers.
func (i inspection) caveats() []string {
	caveats := []string{
		i.caveatOfPlugin(),
		i.dialect.BlindSpot,
		i.caveatOfVersion(),
		i.caveatOfForcePush(),
		i.caveatOfTheTurn(),
		i.caveatOfSubfolders(),
		i.caveatOfTrust(),
	}
	return slices.DeleteFunc(caveats, func(caveat string) bool { return caveat == "" })
}

func (i inspection) caveatOfForcePush() string {
	if i.probe().aPolicyMindsForcePush() {
		return ""
	}
	return "the hook answers, but the lock, the config or a lift lets a force-push through"
}

func (i inspection) caveatOfTrust() string {
	trust := i.dialect.Trust
	if i.scope.User || trust == nil || trust.Conclusive {
		return ""
	}
	return "if you have not yet, " + trust.Step
}

// caveatOfTheTurn says what is lost with no entry for the start or the stop, which 0.1.0
// didn't install.
func (i inspection) caveatOfTheTurn() string {
	var missing, lost []string
	for _, event := range i.dialect.Events {
		if !event.IsOfTheTurn() || len(i.entriesFor(event)) > 0 {
			continue
		}
		missing = append(missing, event.Name)
		switch {
		case event.Is == sdk.Stop:
			lost = append(lost, "no check at the end of a turn")
		case !event.Compacts:
			lost = append(lost, "no brief")
		case len(lost) == 0:
			lost = append(lost, "no brief after a compaction")
		}
	}
	if len(missing) == 0 {
		return ""
	}
	return fmt.Sprintf("with no entry for %s, there is %s; %s",
		strings.Join(missing, ", "), strings.Join(lost, " and "), i.scope.runInstall(i.dialect))
}

// caveatOfSubfolders is caveatOfTheTurn for the stand-in.
func (i inspection) caveatOfSubfolders() string {
	if !i.scope.needsStandIn(i.dialect) || i.caveatOfTheTurn() != "" {
		return ""
	}
	scope, exists := i.scope.standInScope(i.dialect)
	if !exists {
		return ""
	}
	standIn, _ := scope.inspect(i.dialect) // an error is a gap
	if len(standIn.entries) == 0 || standIn.caveatOfTheTurn() == "" {
		return ""
	}
	return "in a subfolder, " + standIn.caveatOfTheTurn()
}
