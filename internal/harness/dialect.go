// Package harness speaks each harness's dialect: what its payloads mean, how it
// is answered, and how hookhost is installed into it. What a harness can do, and
// its quirks, are fields of its [Dialect], so no other code tests its name.
//
// Some words that are used throughout:
//
//   - A payload is the JSON that a harness sends to the hook, and a reply is what
//     the hook prints.
//   - An entry is the place in a harness's settings that has it run the hook for
//     one event. Its line is the command line that it runs.
//   - A harness borrows from another, the lender, if it also runs the lender's
//     entries. Cursor runs those in Claude Code's settings, for example.
//
// To add a harness, write one file with a function that returns its [Dialect]
// (pi.go is a short one), and add that function to the list in list.go. The tests
// read its sample payloads from testdata/NAME.payloads.
package harness

import (
	"slices"
	"strings"
	"time"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/sdk"
)

// Dialect is all that hookhost knows of one harness.
type Dialect struct {
	Name  string // as in --harness, such as "claude"
	Title string // as people call it, such as "Claude Code"
	// ProvenWith is the version of the real program that test/e2e has run with. It is ""
	// if the dialect follows only its maker's documents or source.
	ProvenWith string

	// Asks says that the harness can put a call to the user.
	Asks bool
	// Redacts says that it lets a hook replace a tool's output.
	Redacts bool
	// ReportsSubagents says that it tells a hook what a finished subagent answered.
	ReportsSubagents bool
	// BriefsAgain says that the model can be given the brief again after a compaction.
	BriefsAgain bool
	// BlindSpot, if set, says which calls the harness shows to no hook, and what to do about it.
	BlindSpot string

	// Events are those that hookhost subscribes to. One of them is an sdk.Before.
	Events []Event
	// fields says where a payload keeps each thing.
	fields payloadFields
	// tools lists the harness's own tools. The first is its shell.
	tools []tool
	// arguments, if set, turns what was sent to a tool into the arguments that the tool reads.
	arguments func(input any) any
	// namespace, if set, may come right before the name of any of those.
	namespace string
	// mcpTool, if set, tells from a tool's name whether an MCP server offers it, and
	// returns the name without the server's. mcp__SERVER__TOOL is always understood.
	mcpTool func(name string) (bare string, isMCP bool)
	// teamwork is set if the harness tells its subagents' calls apart.
	teamwork *teamwork
	// refine, if set, completes a call with what is peculiar to the harness.
	refine func(x *Exchange)

	// reply returns the JSON value to print, or an [objection], or nil to print nothing.
	reply func(x *Exchange, a answer) any
	// userMessageKey is the key of a reply that the user sees and the model doesn't,
	// if the harness has one.
	userMessageKey string

	// borrows is set if the harness also runs another's entries.
	borrows *borrowing
	// repeatHold is set on a lender. It adds a denial or a question, in the lender's
	// shape, to a borrower's reply, since the borrower may heed either shape.
	repeatHold func(reply object, a answer)

	// transcripts is set if hookhost can read the harness's transcripts.
	transcripts *transcriptFormat
	// HistoryLag is how long after it starts a fork's transcript the harness may
	// still be writing the history into it. It is 0 if the history is there at once.
	HistoryLag time.Duration

	Setup
}

// Event is one of a harness's hook events.
type Event struct {
	Name string    // the harness's name for it, such as "PreToolUse"
	Is   sdk.Event // what it is to hookhost
	// Failed marks an event that is sent only when a tool has failed.
	Failed bool
	// Compacts marks an sdk.Start that only says that a compaction is coming. Its reply
	// tells the model nothing, so the brief goes with a later one.
	Compacts bool
	// InSomeVersions marks an event that not every supported version of the harness sends.
	InSomeVersions bool
}

// IsOfTheTurn reports whether the event is the start or the stop. Calls are guarded without those.
func (e Event) IsOfTheTurn() bool { return e.Is == sdk.Start || e.Is == sdk.Stop }

// HasTool reports whether the event is about a use of a tool, and so takes a matcher.
func (e Event) HasTool() bool { return call.TraitsOf(e.Is).HasTool }

// CanBlock reports whether a reply to the event can still prevent something.
func (e Event) CanBlock() bool { return call.TraitsOf(e.Is).CanBlock }

// borrowing says whose entries a harness runs besides its own.
type borrowing struct {
	// lender names the other harness. The borrower may use its names for tools.
	lender string
	// otherLenders name any further ones.
	otherLenders []string
	// sent reports whether a payload that reached a lender's entry is the borrower's.
	sent func(payload object) bool
}

// BorrowsFrom reports whether the harness also runs another's entries.
func (d *Dialect) BorrowsFrom(other *Dialect) bool {
	if d.borrows == nil {
		return false
	}
	return d.borrows.lender == other.Name || slices.Contains(d.borrows.otherLenders, other.Name)
}

// BeforeTool returns the event that the harness sends before it runs a tool.
func (d *Dialect) BeforeTool() Event {
	event, _ := d.firstEvent(sdk.Before)
	return event
}

// SendsBack reports whether a hook can keep the agent from ending its turn, in every version.
func (d *Dialect) SendsBack() bool {
	stop, found := d.firstEvent(sdk.Stop)
	return found && !stop.InSomeVersions
}

// Sends reports whether hookhost hears from the harness of a kind of event.
func (d *Dialect) Sends(is sdk.Event) bool {
	_, found := d.firstEvent(is)
	return found
}

// firstEvent returns the first of the harness's events that is of a kind.
func (d *Dialect) firstEvent(is sdk.Event) (Event, bool) {
	for _, event := range d.Events {
		if event.Is == is {
			return event, true
		}
	}
	return Event{}, false
}

// eventNamed returns the event with a name, in any letter case. "pre_tool_use" is also
// "PreToolUse".
func (d *Dialect) eventNamed(name string) (Event, bool) {
	joined := strings.ReplaceAll(name, "_", "")
	for _, event := range d.Events {
		if strings.EqualFold(event.Name, name) || strings.EqualFold(event.Name, joined) {
			return event, true
		}
	}
	return Event{}, false
}
