package install

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/text/fault"
	"github.com/hookhost/hookhost/sdk"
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

func inabilities(d *harness.Dialect) []string {
	abilities := []struct {
		word string
		has  bool
	}{
		{"ask", d.Asks},
		{"redact", d.Redacts},
		{"review", d.ReportsSubagents},
		{"isolate", d.KeepsSubagentsApart()},
		{"rebrief", d.BriefsAgain},
		{"send back", d.SendsBack()},
		{"brief", d.Sends(sdk.Start)},
		{"follow up", d.Sends(sdk.After)},
		{"take lifts", d.Sends(call.Prompted)},
	}
	cannot := []string{}
	for _, ability := range abilities {
		if !ability.has {
			cannot = append(cannot, ability.word)
		}
	}
	return cannot
}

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
	if len(i.entries) == 0 {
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
		Env:     s.Env,
		Entries: i.entries,
	}
	if !s.standIn {
		return in
	}
	in.Start = s.Root + "/any-subfolder"
	if s.Dir != "" && !i.dialect.IsHookedIn(s.Dir) {
		in.Start = s.Dir
	}
	return in
}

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

// caveats returns what else to know of a harness whose hook answers.
func (i inspection) caveats() []string {
	caveats := []string{
		i.dialect.BlindSpot,
		i.caveatOfVersion(),
		i.caveatOfForcePush(),
		i.caveatOfTheTurn(),
		i.caveatOfSubfolders(),
		i.caveatOfTrust(),
	}
	return slices.DeleteFunc(caveats, func(caveat string) bool { return caveat == "" })
}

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

func (i inspection) probe() probe {
	line := i.entriesBeforeTools()[0].Line
	return probe{scope: i.scope, dialect: i.dialect, line: line, start: i.installation().Start}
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
