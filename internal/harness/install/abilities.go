package install

import (
	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/sdk"
)

// inabilities returns a word for each thing that a harness gives a hook no way to do.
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
