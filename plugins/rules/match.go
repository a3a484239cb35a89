package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
)

// command is the conditions that one parsed command must meet together.
type command struct {
	programs                 glob.List
	args, flags, unlessFlags []string
}

func (c command) matches(cmd sdk.Command) bool {
	has := func(flag string) bool { return hasFlag(cmd, flag) }
	return c.programs.Match(cmd.Name) && cmd.Is(cmd.Name, c.args...) &&
		(c.flags == nil || slices.ContainsFunc(c.flags, has)) && !slices.ContainsFunc(c.unlessFlags, has)
}

// hasFlag finds a flag alone, with a value after "=", or as a letter in a bundle.
func hasFlag(cmd sdk.Command, flag string) bool {
	args := cmd.Args
	if git := cmd.Git; git != nil {
		if name, long := strings.CutPrefix(flag, "--"); long && !strings.Contains(name, "=") {
			return git.Has(name) || slices.Contains(args[:max(len(args)-len(git.Args), 0)], flag)
		}
		args = git.Args
	}
	for _, arg := range args {
		bundle := len(flag) == 2 && len(arg) > 2 && len(arg) <= 6 && arg[0] == '-' && arg[1] != '-' && !strings.ContainsAny(arg, "= ")
		switch {
		case arg == "--":
			return false
		case arg == flag, strings.HasPrefix(arg, flag+"="), bundle && strings.Contains(arg, flag[1:]):
			return true
		}
	}
	return false
}

func (r rule) judge(call *sdk.Call) {
	switch {
	case call.Event == sdk.After,
		r.tools != nil && !r.tools.Match(call.Tool.Name, call.Tool.Bare),
		r.unlessRan != nil && !call.InSession,
		r.unlessChanged != nil && (call.Event != sdk.ChangeSet || slices.ContainsFunc(call.Writes, r.unlessChanged.Reaches)):
		return
	}
	// what is the most telling of the things that matched.
	what, at := call.Subject(sdk.ByTool), len(call.Commands)
	if r.hosts != nil {
		i := slices.IndexFunc(call.URLs, func(url sdk.URL) bool { return r.hosts.Match(url.Host) })
		if i < 0 {
			return
		}
		what = "`" + call.URLs[i].Host + "`"
	}
	if r.reads != nil {
		i := slices.IndexFunc(call.Reads, func(read sdk.Read) bool { return r.reads.Match(read.Path, read.Link) })
		if i < 0 {
			return
		}
		what = "`" + call.Reads[i].Path + "`"
	}
	if r.command.programs != nil {
		at = -1
		for i, cmd := range call.Commands {
			if at < 0 && r.command.matches(cmd) && !r.hasRun(call, i) {
				at, what = i, strings.TrimSuffix(cmd.Subject(), ", which")
			}
		}
	}
	if at < 0 || r.hasRun(call, at) {
		return
	}
	if !r.aboutWrites() {
		call.Report(r.ID, what+": "+r.Description, r.remedy)
	}
	for _, w := range call.Writes {
		if r.aboutWrites() && (r.writes == nil || r.writes.Reaches(w)) && anyLine(r.adds, w.Added) && anyLine(r.removes, w.Removed) {
			call.ReportFile(r.ID, w.Path, "`"+w.Path+"`: "+r.Description, r.remedy)
		}
	}
}

func anyLine(re *regexp.Regexp, lines []string) bool {
	return re == nil || slices.ContainsFunc(lines, re.MatchString)
}
