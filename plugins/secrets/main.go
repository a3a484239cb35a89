// Secrets is the built-in policy that keeps credentials out of git.
package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
)

const (
	writeRemedy  = "Keep it in a file that git ignores, or in the environment, and refer to it by name."
	commitRemedy = "Leave it out of the commit, and have git ignore the file or refer to the secret by name."
)

var policy = sdk.Policy{
	Name:      "secrets",
	Doc:       "Credentials stay out of git.",
	Stateless: true,
	Grants:    []string{sdk.GrantContent, sdk.GrantNamed, sdk.GrantContext},
	Rules: []sdk.Rule{
		{
			ID:          "write",
			Stance:      sdk.Ask,
			Description: "Writing a credential to a file that git would track",
			BriefLead:   "credentials in",
			Brief:       "tracked files",
		},
		{
			ID:          "commit",
			Stance:      sdk.Ask,
			Description: "A commit that would hold a credential, or a secret file",
			BriefLead:   "credentials in",
			Brief:       "commits",
		},
	},
	Routes: []sdk.Route{
		{Ops: []sdk.Op{sdk.OpWrite}, Content: true, Tracked: true},
		{Commit: &sdk.CommitParts{Message: true, Lines: true}},
		{Events: []sdk.Event{sdk.ChangeSet}, Content: true},
	},
	Keys: []sdk.ConfigKey{
		{Name: "allow_paths", Direction: sdk.Loosens, Description: "Globs of files that may hold credentials"},
		{Name: "secret_paths", Direction: sdk.Tightens, Description: "Globs of further secret files"},
	},
	Configure: func(p *sdk.Policy, config *sdk.Config) {
		s := settings{
			allowed:     glob.Paths(config, "allow_paths"),
			secretPaths: glob.Anywhere(glob.Read(config, "secret_paths")...),
		}
		p.Judge = s.judge
	},
}

type settings struct {
	allowed glob.List
	// secretPaths are a team's own files that are never to be committed.
	secretPaths glob.List
}

func (s settings) judge(call *sdk.Call) error {
	for _, w := range call.Writes {
		switch {
		case w.Op != sdk.OpWrite || w.Dir || s.allowed.Match(w.Path):
		case call.Event == sdk.ChangeSet:
			s.judgeCommitted(call, call.Subject(sdk.ByTool)+" adds ", w.Path, newLines(w))
		case w.Tracked:
			judgeWrite(call, w)
		}
	}
	for _, cmd := range call.Commands {
		if cmd.Git != nil && cmd.Git.Commit != nil {
			s.judgeCommit(call, cmd)
		}
	}
	return nil
}

// newLines leaves out the lines that a write only moves.
func newLines(w sdk.Write) []string {
	const mostCompared = 200
	if len(w.Removed) == 0 || len(w.Removed) > mostCompared {
		return w.Added
	}
	return slices.DeleteFunc(slices.Clone(w.Added), func(line string) bool {
		return !strings.HasPrefix(line, "-----") && slices.Contains(w.Removed, line)
	})
}

func judgeWrite(call *sdk.Call, w sdk.Write) {
	kind, isFound := credentialIn(w.Path, strings.Join(newLines(w), "\n"))
	hasAllLines := len(w.Added) > 0 && sdk.Known(strings.Join(w.Added, ""))
	if !isFound && !hasAllLines && w.Command != sdk.ByTool {
		kind, isFound = credentialOnItsWay(call, w)
	}
	if isFound {
		message := masked(call.Subject(w.Command)) + " writes " + kind + " to `" + w.Path + "`, which git would track."
		call.ReportFile("write", w.Path, message, writeRemedy)
	}
}

func (s settings) judgeCommit(call *sdk.Call, cmd sdk.Command) {
	action := masked(cmd.Subject()) + " would commit "
	if kind, isFound := credentialIn("", cmd.Git.Commit.Message); isFound {
		call.Report("commit", action+kind+" in its message.", "Leave it out of the message.")
	}
	for _, file := range cmd.Git.Commit.Files {
		if file.Status != sdk.FileDeleted && !s.allowed.Match(file.Path) {
			s.judgeCommitted(call, action, file.Path, file.Added)
		}
	}
}

func (s settings) judgeCommitted(call *sdk.Call, action, path string, added []string) {
	text := strings.Join(added, "\n")
	if s.secretPaths.Match(path) || isSecretFile(path, text) {
		call.ReportFile("commit", path, action+"the secret file `"+path+"`.", commitRemedy)
	} else if kind, isFound := credentialIn(path, text); isFound {
		call.ReportFile("commit", path, action+kind+" in `"+path+"`.", commitRemedy)
	}
}

func init() { sdk.Register(policy) }
func main() {}
