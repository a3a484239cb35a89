package project

import (
	"slices"

	"github.com/hookhost/hookhost/internal/text"
)

// maxFlaw is the length at which a flaw's text is cut.
const maxFlaw = 4096

// Flaw is something wrong with a project's files or with one of its plugins.
type Flaw struct {
	Text string
	// Tolerated says that it may be nobody's to mend on this machine, like a key
	// that a newer hookhost wrote. `sync` only warns of it.
	Tolerated bool
	// Newer says that the lock's versions show that a newer hookhost is the cause. Then
	// `verify` only warns too.
	Newer bool
}

// Examine lists the project's flaws, readying each plugin with prepare.
func (p *Project) Examine(prepare func(*Plugin) (*Ready, error)) []Flaw {
	flaws := p.signatureFlaws()
	for _, problem := range p.Problems {
		flaws = append(flaws, Flaw{
			Text:      problem.String(),
			Tolerated: p.MayBeNewer(problem),
			Newer:     slices.Contains(p.newer, problem),
		})
	}
	for _, plugin := range p.Plugins {
		ready, err := prepare(plugin)
		if err != nil {
			flaws = append(flaws, flawOfFailure(plugin, err))
			continue
		}
		for _, problem := range slices.Concat(ready.Notices, ready.PassedOver) {
			flaws = append(flaws, Flaw{Text: problem, Tolerated: true, Newer: true})
		}
		for _, problem := range ready.Problems {
			flaws = append(flaws, Flaw{Text: problem, Tolerated: slices.Contains(ready.tolerated, problem)})
		}
	}
	for i, flaw := range flaws { // it may quote a path, or a plugin's words
		flaws[i].Text = text.Clean(flaw.Text, maxFlaw)
	}
	// A plugin that runs with two configs would have its flaw listed twice.
	return slices.Compact(flaws)
}

// Faults returns the text of each flaw that can be told without compiling afresh.
func (p *Project) Faults() []string { return FlawTexts(p.Examine((*Plugin).Ready)) }

// FlawTexts returns the text of each flaw. The list is never nil.
func FlawTexts(flaws []Flaw) []string {
	texts := []string{}
	for _, flaw := range flaws {
		texts = append(texts, flaw.Text)
	}
	return texts
}
