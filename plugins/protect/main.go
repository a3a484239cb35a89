// Protect is the built-in policy that keeps an agent from lifting its own guard.
package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
)

var policy = sdk.Policy{
	Name:      "protect",
	Doc:       "Only a person changes hookhost's set-up, and the paths that a team protects.",
	Stateless: true,
	Grants:    []string{sdk.GrantContent, sdk.GrantContext},
	Rules: []sdk.Rule{
		{
			ID:     "self",
			Stance: sdk.Deny,
			Description: "Changing the lock, the config, a plugin, the binary or a harness's hooks, " +
				"turning hooks off, or lifting a policy",
			BriefLead: "edits to",
			Brief:     "hookhost's set-up",
		},
		{ID: "path", Stance: sdk.Deny, Description: "A write to a protected path"},
	},
	Routes: []sdk.Route{
		{InForce: true},
		{InForce: true, Writes: openCodeConfigs, Content: true},
		{Programs: append([]string{"hookhost"}, messengers...)},
		packageManagers.Route(strings.Split(ourPackage, "|")...),
		{Kinds: []sdk.Kind{sdk.KindAgent, sdk.KindOther, sdk.KindMCP}, Content: true},
		{Writes: startupFiles, Content: true},
	},
	Keys: []sdk.ConfigKey{
		{Name: "paths", Direction: sdk.Tightens, Description: "Globs of the paths that only a person changes"},
	},
	Configure: configure,
}

func configure(p *sdk.Policy, config *sdk.Config) {
	protected := glob.Paths(config, "paths")
	if len(protected) > 0 {
		p.SetBrief("path", "edits to", strings.Join(protected, ", "))
		p.Routes = append(p.Routes,
			sdk.Route{Events: []sdk.Event{sdk.Before, sdk.ChangeSet}, Writes: protected},
			// These may reach a protected path through a folder above it.
			sdk.Route{Writes: []string{"**"}, Ops: []sdk.Op{sdk.OpDelete, sdk.OpMode}},
		)
	}
	p.Judge = func(call *sdk.Call) error {
		for _, w := range call.Writes {
			judgeWrite(call, w, protected)
		}
		if call.Content != nil && isLift(call.Content.Prompt) {
			reportLift(call, call.Subject(sdk.ByTool))
		}
		for _, cmd := range call.Commands {
			judgeCommand(call, cmd)
		}
		return nil
	}
}

func judgeWrite(call *sdk.Call, w sdk.Write, protected glob.List) {
	const remedy = "Ask the user to make this change."
	// A change set is judged outside any session, so there is no guard for it to lift.
	inSession := call.Event != sdk.ChangeSet
	if inSession && w.InForce != "" && !sparesOpenCodesPlugins(call, w) {
		message := call.Subject(w.Command) + " changes `" + w.InForce + "`, which is part of the guard on this session."
		call.ReportFile("self", w.Path, message, remedy)
	}
	if inSession {
		judgeStartupFile(call, w)
	}
	if protected.Reaches(w) {
		call.ReportFile("path", w.Path, call.Subject(w.Command)+" touches `"+w.Path+"`, which is protected.", remedy)
	}
}

func judgeCommand(call *sdk.Call, cmd sdk.Command) {
	isOwnChange := cmd.Name == "hookhost" && changesSetUp(cmd.Args)
	if isOwnChange || removesOurPackage(cmd) {
		call.Report("self", cmd.Subject()+" changes the guard on this session.", "Ask the user to run it.")
	}
	if !slices.Contains(messengers, cmd.Name) {
		return
	}
	judgeSwitches(call, cmd)
	if slices.ContainsFunc(cmd.Args, isLiftArg) || isLift(cmd.Input) {
		reportLift(call, cmd.Subject())
	}
	if slices.ContainsFunc(cmd.Env, isLiftVariable) {
		call.Report("self", cmd.Subject()+" starts an agent with a policy lifted.", "Ask the user to run it.")
	}
}

func reportLift(call *sdk.Call, subject string) {
	call.Report("self", subject+" passes on `hookhost allow` as if the user had typed it.", "Ask the user to type it.")
}

func init() { sdk.Register(policy) }
func main() {}
