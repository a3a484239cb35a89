package manage

import (
	"slices"

	"github.com/hookhost/hookhost/internal/command/compare"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/text"
)

// longestFinding is where a problem or a warning is cut. It may quote a lock.
const longestFinding = 4096

// Report is what Verify found. No list in it is nil.
type Report struct {
	OK       bool     `json:"ok"`
	Plugins  []string `json:"plugins"`
	Problems []string `json:"problems"`
	Warnings []string `json:"warnings"`
	// Examples is how many of the rules' examples were judged.
	Examples int `json:"examples,omitempty"`
	// Changes are those from the checkout that was named, if one was.
	Changes compare.Changes `json:"changes,omitzero"`
}

// fail adds a problem, unless the report has it.
func (r *Report) fail(problem string) { r.Problems = appendOnce(r.Problems, problem) }

// warn adds a warning, unless the report has it.
func (r *Report) warn(warning string) { r.Warnings = appendOnce(r.Warnings, warning) }

func appendOnce(list []string, entry string) []string {
	entry = text.Clean(entry, longestFinding)
	if slices.Contains(list, entry) {
		return list
	}
	return append(list, entry)
}

// addFlaws fails on each flaw but those that come of a lock being newer than this hookhost.
func (r *Report) addFlaws(flaws []project.Flaw) {
	for _, flaw := range flaws {
		if flaw.Newer {
			r.warn(flaw.Text)
		} else {
			r.fail(flaw.Text)
		}
	}
}
