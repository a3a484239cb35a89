package install

import (
	"fmt"
	"slices"

	"github.com/hookhost/hookhost/internal/harness"
)

// State is how a harness stands.
type State string

// The states. Only Broken is a defect.
const (
	NotInstalled  State = "not installed"
	NeedsTrust    State = "needs trust"
	PartlyGuarded State = "partly guarded"
	Guarded       State = "guarded"
	Broken        State = "broken"
)

// outranks reports whether a state is the one to show, of two scopes' states: the
// better, unless one is broken.
func (s State) outranks(other State) bool {
	order := []State{NotInstalled, NeedsTrust, PartlyGuarded, Guarded, Broken}
	return slices.Index(order, s) > slices.Index(order, other)
}

// Status is one harness's row in `hookhost status`.
type Status struct {
	Harness string `json:"harness"`
	State   State  `json:"state"`
	File    string `json:"file,omitempty"`
	// Detail is the cause and the fix, or what else the user should know.
	Detail string `json:"detail,omitempty"`
	// Found says that the harness is on this machine, or used in the project.
	Found bool `json:"found"`
	// Cannot lists what the harness is unable to do, such as "ask".
	Cannot []string `json:"cannot"`
	// Proven says that hookhost is tested with the real program, in the version ProvenWith.
	// Otherwise it follows only the maker's documents.
	Proven     bool   `json:"proven"`
	ProvenWith string `json:"proven_with,omitempty"`
}

// Check returns a harness's status over some scopes, and its managed settings. It runs
// the installed lines.
func Check(d *harness.Dialect, scopes ...Scope) Status {
	status := Status{
		Harness:    d.Name,
		State:      NotInstalled,
		Cannot:     inabilities(d),
		Proven:     d.ProvenWith != "",
		ProvenWith: d.ProvenWith,
	}
	if managed := scopes[0].AsManaged(); managed.hasManagedEntries(d) {
		status.State, status.Detail = managed.check(d)
		status.File = managed.File(d)
	}
	isManaged := status.State == Guarded || status.State == PartlyGuarded
	for _, s := range scopes {
		state, detail := s.check(d)
		// An administrator may well turn off every hook but the managed ones.
		isSuperseded := isManaged && state == Broken && s.isSwitchedOff(d)
		if state.outranks(status.State) && !isSuperseded {
			status.State = state
			status.File = s.File(d)
			status.Detail = detail
		}
		status.Found = status.Found || s.isFound(d)
	}
	// A lock says that the project is meant to be guarded.
	if first := scopes[0]; status.State == NotInstalled && status.Found && first.IsLocked() {
		status.Detail = d.Title + " is here and its calls are not judged; " + first.runInstall(d)
	}
	if lender := installedLender(d, scopes); status.State == NotInstalled && status.Found && lender != nil {
		const format = "%s is judged through the entries of %s, if it is set to run those; for its own, %s"
		status.Detail = fmt.Sprintf(format, d.Title, lender.Title, scopes[0].runInstall(d))
	}
	return status
}

// installedLender returns a harness that has entries which another also runs, or nil.
func installedLender(borrower *harness.Dialect, scopes []Scope) *harness.Dialect {
	for _, lender := range harness.All() {
		hasEntries := func(s Scope) bool {
			entries, _ := s.Entries(lender) // the lender's own row reports an error
			return len(entries) > 0 && !slices.ContainsFunc(entries, isStandIn)
		}
		if borrower.BorrowsFrom(lender) && slices.ContainsFunc(scopes, hasEntries) {
			return lender
		}
	}
	return nil
}
