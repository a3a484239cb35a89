package manage

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/internal/engine"
	"github.com/hookhost/hookhost/internal/engine/session"
	"github.com/hookhost/hookhost/internal/engine/verdict"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
)

const (
	// maxExamples is how many of one plugin's are judged, over all its rules.
	maxExamples = 5000
	// longestQuote is where an example is cut in a message.
	longestQuote = 300
)

// checkExamples judges the examples of a plugin's rules, and adds what came of that to the report.
func (m Manager) checkExamples(p *project.Project, plugin *project.Plugin, rules []sdk.Rule, report *Report) {
	count := 0
	for _, rule := range rules {
		if rule.Examples != nil {
			count += len(rule.Examples.Held) + len(rule.Examples.Passed)
		}
	}
	switch {
	case count == 0:
		return
	case count > maxExamples:
		problem := fmt.Sprintf("`%s` is past the limit of %d examples", plugin.Name, maxExamples)
		report.Problems = append(report.Problems, problem)
		return
	case plugin.Allowed() != nil: // an example could name any file, so it is shown no facts yet
		warning := "the examples of `" + plugin.Name + "` were not judged, as " + project.ErrNoConsent.Error()
		report.Warnings = append(report.Warnings, warning)
		return
	}
	m.Progress("judging the examples of " + plugin.Name)
	bench := exampleBench{manager: m, project: p.Only(plugin), plugin: plugin, report: report}
	for _, rule := range rules {
		if rule.Examples != nil {
			bench.checkRule(rule)
		}
	}
}

// An exampleBench judges examples by one plugin alone.
type exampleBench struct {
	manager Manager
	project *project.Project
	plugin  *project.Plugin
	report  *Report
}

func (b exampleBench) checkRule(rule sdk.Rule) {
	if len(rule.Examples.Held)+len(rule.Examples.Passed) > sdk.MaxExamples {
		b.fail(rule, "", fmt.Sprintf("is past the limit of %d examples", sdk.MaxExamples))
		return
	}
	for _, example := range rule.Examples.Held {
		b.check(rule, example, true)
	}
	for _, example := range rule.Examples.Passed {
		b.check(rule, example, false)
	}
}

func (b exampleBench) check(rule sdk.Rule, example string, mustHold bool) {
	list := ".passed"
	if mustHold {
		list = ".held"
	}
	quoted := "`" + text.Clean(example, longestQuote) + "`"
	b.report.Examples++
	holds, err := b.holds(rule, example)
	switch {
	case err != nil:
		b.fail(rule, list, "has the example "+quoted+", which can't be judged: "+err.Error())
	case mustHold && !holds:
		b.fail(rule, list, "must hold "+quoted+", but lets it pass")
	case !mustHold && holds:
		b.fail(rule, list, "must pass "+quoted+", but holds it")
	}
}

// holds judges an example as the first call of a new session. No lift applies, and
// nothing is stored.
func (b exampleBench) holds(rule sdk.Rule, example string) (bool, error) {
	if len(example) > sdk.MaxExample {
		return false, errors.New("it is past the limit of " + text.Size(sdk.MaxExample))
	}
	c, err := call.FromExample(example)
	if err != nil {
		return false, err
	}
	c.Cwd = b.project.Root
	c.Env = b.manager.Env
	c.Time = time.Now()
	request := engine.Request{Call: c, Mode: engine.Backtest, Project: b.project}
	if c.Event != sdk.ChangeSet {
		request.Session = &session.Session{}
	}
	result := b.manager.Engine.Judge(request)
	if len(result.Failures) > 0 {
		return false, result.Failures[0]
	}
	isItsOwn := func(f verdict.Finding) bool { return f.Policy == b.plugin.Name && f.Rule == rule.ID }
	return slices.ContainsFunc(result.Verdict.Findings, isItsOwn), nil
}

// fail names the line of a list of examples, if they come from the config.
func (b exampleBench) fail(rule sdk.Rule, list, words string) {
	problem := text.Clean("`"+b.plugin.Name+"/"+rule.ID+"` "+words, longestFinding)
	if rule.Examples.Key != "" {
		problem = b.plugin.ProblemInConfig(rule.Examples.Key+list, problem)
	}
	b.report.Problems = append(b.report.Problems, problem)
}
