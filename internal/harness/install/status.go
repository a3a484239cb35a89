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

// Check returns a harness's status over some scopes, its managed settings and its plugin.
// It runs the installed lines.
func Check(d *harness.Dialect, scopes ...Scope) Status {
	status := Status{
		Harness:    d.Name,
		State:      NotInstalled,
		Found:      slices.ContainsFunc(scopes, func(s Scope) bool { return s.isFound(d) }),
		Cannot:     inabilities(d),
		Proven:     d.ProvenWith != "",
		ProvenWith: d.ProvenWith,
	}
	if managed := scopes[0].AsManaged(); managed.hasManagedEntries(d) {
		status.include(d, managed)
	}
	// An administrator may well turn off every hook but the managed ones, or a plugin's.
	hasOtherGuard := status.State == Guarded || status.State == PartlyGuarded
	withPlugin := scopes
	if plugin, isActive := scopes[0].asPlugin(d); isActive {
		withPlugin = append(slices.Clone(scopes), plugin)
		hasOtherGuard = hasOtherGuard || !plugin.isSwitchedOff(d)
	}
	for _, s := range withPlugin {
		if !hasOtherGuard || !s.isSwitchedOff(d) {
			status.include(d, s)
		}
	}
	if status.State == NotInstalled && status.Found {
		status.Detail = adviceWithoutEntries(d, scopes)
	}
	return status
}

// include checks a scope, and shows it if its state outranks those so far.
func (status *Status) include(d *harness.Dialect, s Scope) {
	if state, detail := s.check(d); state.outranks(status.State) {
		status.State = state
		status.File = s.File(d)
		status.Detail = detail
	}
}

// adviceWithoutEntries is the detail of a harness that is found and has no entries, or "".
func adviceWithoutEntries(d *harness.Dialect, scopes []Scope) string {
	remedy := scopes[0].runInstall(d)
	if lender := installedLender(d, scopes); lender != nil {
		const format = "%s is judged through the entries of %s, if it is set to run those; for its own, %s"
		return fmt.Sprintf(format, d.Title, lender.Title, remedy)
	}
	if scopes[0].IsLocked() { // so the project is meant to be guarded
		return d.Title + " is here and its calls are not judged; " + remedy
	}
	return ""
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
