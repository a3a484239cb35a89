package author

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/host"
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/engine"
	"github.com/hookhost/hookhost/internal/engine/sandbox"
	"github.com/hookhost/hookhost/internal/engine/verdict"
	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/sdk"
)

// Bench runs cases against a module, each in a scratch project with a scratch
// home. Only the compile cache is the user's.
type Bench struct {
	// Engine names the binary in whose workers the module runs.
	Engine   *engine.Engine
	Env      environ.Env
	Module   []byte
	Manifest sdk.Manifest
	// Traces has Run return all that the plugin was shown, and all that it said.
	Traces bool
}

// unrouted is the kind of a record with the facts of a call that the plugin wasn't shown.
const unrouted = "unrouted"

// Run returns why a case fails, or nil.
func (b Bench) Run(c Case) ([]sandbox.Record, error) {
	dir, err := os.MkdirTemp("", "hookhost-test-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	p := newScratchProject(disk.Resolve(dir), b.Env)
	if err := p.setUp(c, b.Module, b.Manifest); err != nil {
		return nil, err
	}

	h := host.New(b.Engine.Binary())
	defer h.Close()
	run := &caseRun{project: p, session: h.Open(p.root, p.env).DryRun()}
	if b.Traces {
		run.traceFile = dir + "/trace"
		h.TraceTo(run.traceFile)
	}
	err = run.play(c)
	return run.trace, err
}

// caseRun is the session of one case.
type caseRun struct {
	project scratchProject
	session *host.DryRun

	// last is the call that was judged last.
	last host.Call
	// asked names the rules that asked about it.
	asked []string

	traceFile string
	trace     []sandbox.Record
}

func (r *caseRun) play(c Case) error {
	for _, line := range c.Earlier {
		r.judge(host.Call{Command: line})
		r.judge(host.Call{Command: line, After: &host.ToolResult{Succeeded: true}})
	}
	for i, step := range c.steps() {
		if err := r.take(step); err != nil {
			return c.inStep(i, err)
		}
	}
	return nil
}

func (r *caseRun) take(step Step) error {
	action, err := step.action()
	if err != nil {
		return err
	}
	call := host.Call{Action: action}
	if step.Dir != "" {
		call.Dir = disk.Join(r.project.root, step.Dir)
	}
	var approved []string
	if step.event() == sdk.After {
		if err := r.runTool(call, step); err != nil {
			return err
		}
		call.After = &host.ToolResult{Succeeded: !step.Failed, Output: orEmpty(step.Output)}
		if step.Approved {
			approved = r.asked
		}
	}

	v := r.judge(call, approved...)
	if step.User != "" {
		v.Notices = nil // they confirm a lift
	}
	if err := trouble(v); err != nil {
		return err
	}
	return step.compare(v, orEmpty(step.Output))
}

// runTool does what comes before the event `after` in a real session: the call is judged,
// unless the last step has done that, and then the files change.
func (r *caseRun) runTool(call host.Call, step Step) error {
	if !reflect.DeepEqual(call, r.last) {
		if err := trouble(r.judge(call)); err != nil {
			return err
		}
	}
	return r.project.carryOut(step)
}

// judge returns a verdict without the findings of any plugin that the system's folder adds.
func (r *caseRun) judge(call host.Call, approved ...string) host.Verdict {
	r.last = call
	call.WithFacts = r.traceFile != ""
	v := r.session.JudgeApproved(call, approved...)
	v.Findings = slices.DeleteFunc(v.Findings, func(f host.Finding) bool {
		return f.Policy != pinName && f.Policy != verdict.Host
	})
	r.asked = nil
	for _, f := range v.Findings {
		if f.Stance == sdk.Ask && f.Stands() {
			r.asked = append(r.asked, f.Name())
		}
	}
	if r.traceFile != "" {
		r.collectTrace(v)
	}
	return v
}

func (r *caseRun) collectTrace(v host.Verdict) {
	for _, record := range sandbox.TakeTrace(r.traceFile) {
		if record.Kind != sandbox.TracedConfig && record.Kind != sandbox.TracedManifest {
			r.trace = append(r.trace, record)
		}
	}
	if v.Facts != nil && !slices.Contains(v.Loaded, pinName) {
		facts, _ := json.Marshal(v.Facts)
		r.trace = append(r.trace, sandbox.Record{Kind: unrouted, Text: string(facts)})
	}
}

// ErrCouldNotJudge is in the error of a case in which the plugin crashed or gave no valid answer.
var ErrCouldNotJudge = errors.New("the plugin could not judge")

// trouble returns what went wrong in a call, without the remedies that are meant for a plugin's users.
func trouble(v host.Verdict) error {
	if len(v.Failures) > 0 {
		return fmt.Errorf("%w: %w", ErrCouldNotJudge, v.Failures[0])
	}
	if len(v.Notices) == 0 {
		return nil
	}
	return errors.New(strings.ReplaceAll(strings.Join(v.Notices, "; "), project.TellItsAuthor, ""))
}
