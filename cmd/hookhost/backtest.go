package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hookhost/hookhost/internal/command/backtest"
	"github.com/hookhost/hookhost/internal/command/manage"
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project"
)

func (a *app) backtestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backtest [TRANSCRIPT or FOLDER...]",
		Short: "Replay past Claude Code and Codex sessions through their projects' policies",
	}
	here := cmd.Flags().Bool("here", false, "only the calls that were made in this project")
	everywhere := cmd.Flags().Bool("everywhere", false, "judge every project's calls by this project's lock and config")
	profile := cmd.Flags().String("profile", "",
		"judge by this profile in place of each project's config: "+strings.Join(manage.Profiles(), ", ")+" or none")
	completeProfiles := cobra.FixedCompletions(manage.Profiles(), cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("profile", completeProfiles)
	examples := cmd.Flags().Int("examples", 3, "how many examples to show of each rule")
	since := sinceFlag(cmd)
	a.jsonFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		oldest, err := since()
		if err != nil {
			return err
		}
		tried, err := profileToTry(*profile)
		if err != nil {
			return err
		}
		found, err := backtest.Find(a.transcriptPaths(args))
		if err != nil {
			return err
		}
		test := backtest.Test{
			Engine:     a.engine,
			Project:    a.openProject(a.cwd).Location,
			Everywhere: *everywhere,
			Profile:    tried,
			Env:        a.env,
			Here:       *here,
			Since:      oldest,
			Examples:   *examples,
			Progress: func(transcript, transcripts, calls int) {
				a.progress(fmt.Sprintf("replaying transcript %d of %d: %d calls", transcript, transcripts, calls))
			},
		}
		report, err := test.Run(a.interruptible(), found)
		if err != nil {
			return err
		}
		if a.json {
			a.report(report)
		} else {
			a.showBacktest(report, *profile)
		}
		return nil
	}
	return cmd
}

// profileToTry returns nil if no profile is named.
func profileToTry(name string) (*project.Profile, error) {
	if name == "" {
		return nil, nil
	}
	profile, err := manage.ReadProfile(name)
	return &profile, err
}

// transcriptPaths returns the paths that were given, or else the harnesses' own folders.
func (a *app) transcriptPaths(args []string) []string {
	if len(args) == 0 {
		return backtest.Folders(a.env)
	}
	var paths []string
	for _, arg := range args {
		paths = append(paths, disk.Join(a.cwd, arg))
	}
	return paths
}

func (a *app) showBacktest(r backtest.Report, profile string) {
	a.warnAll(r.Notices)
	if r.Transcripts == 0 {
		a.say("No transcripts of Claude Code or Codex were found. Name a file or a folder of them.")
		return
	}
	a.say("%s in %s; %d would have been held. %s could not be read.\n",
		count(r.Calls, "call"), count(r.Transcripts, "transcript"), r.Held, count(r.Unreadable, "line"))
	rows := [][]string{{"RULE", "STANCE", "CALLS", "EXAMPLES"}}
	for _, rule := range r.Rules {
		rows = append(rows, backtestRows(rule)...)
	}
	a.table(rows)
	a.showBacktestProjects(r.Projects, profile)
}

func (a *app) showBacktestProjects(projects []*backtest.Project, profile string) {
	if len(projects) == 0 {
		return
	}
	rows := [][]string{{"PROJECT", "CALLS", "HELD", "JUDGED BY"}}
	for _, p := range projects {
		rows = append(rows, []string{p.Root, strconv.Itoa(p.Calls), strconv.Itoa(p.Held), judgedBy(p, profile)})
	}
	a.say("")
	a.table(rows)
}

// judgedBy says whose policies judged a project's calls. A profile takes the place
// of the config, but the plugins are still those of a lock.
func judgedBy(p *backtest.Project, profile string) string {
	whose := "its own"
	if p.JudgedAs != p.Root {
		whose = "this project's"
	}
	switch profile {
	case "":
		return whose + " policies"
	case "none":
		return whose + " plugins, with no config"
	}
	return whose + " plugins, with the profile " + profile
}

// backtestRows gives a rule with its first example, and a row below for each other one.
func backtestRows(rule *backtest.Rule) [][]string {
	head := []string{rule.Policy + "/" + rule.Rule, string(rule.Stance), strconv.Itoa(rule.Count)}
	if len(rule.Examples) == 0 {
		return [][]string{append(head, "")}
	}
	rows := [][]string{append(head, rule.Examples[0].Call)}
	for _, example := range rule.Examples[1:] {
		rows = append(rows, []string{"", "", "", example.Call})
	}
	return rows
}
