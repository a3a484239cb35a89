package facts

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/hookhost/hookhost/internal/facts/loss"
	"github.com/hookhost/hookhost/sdk"
)

// View is a call's facts as one project sees them. Its Facts are enough to
// route by; Complete adds what costs more.
type View struct {
	sdk.Facts
	sheet *Sheet
	// writes holds the sheet's own write for each of Facts.Writes.
	writes []Write
	// lost is nil until it is asked for.
	lost *loss.Report
}

// View returns the facts for the project at root, with the writes that keep
// accepts. keep may add to a write.
func (s *Sheet) View(root string, keep func(*sdk.Write) bool) *View {
	makeRelative := func(paths ...*string) {
		for _, path := range paths {
			*path = Relative(root, *path)
		}
	}
	v := &View{sheet: s, Facts: sdk.Facts{
		Event:     s.Call.Event,
		Succeeded: s.Call.Succeeded,
		Abridged:  s.IsAbridged,
		Tool:      s.Call.Tool,
		Root:      root,
		Cwd:       Relative(root, s.paths.resolve(s.Call.Cwd)),
		Commands:  slices.Clone(s.Commands),
		Reads:     slices.Clone(s.Reads),
		URLs:      s.URLs,
		Unparsed:  s.Unparsed,
		Remote:    s.Remote,
	}}
	v.Flows = v.flows()
	v.suspect()
	for i := range v.Commands {
		makeRelative(&v.Commands[i].Dir)
	}
	for i := range v.Reads {
		read := &v.Reads[i]
		makeRelative(&read.Path, &read.Link, &read.To)
	}
	for _, write := range s.Writes {
		w := write.Write
		if keep(&w) {
			makeRelative(&w.Path, &w.Link, &w.IfEmpty, &w.Sweeps, &w.InForce)
			v.Writes = append(v.Writes, w)
			v.writes = append(v.writes, write)
		}
	}
	return v
}

// Wants names the costly or private facts that a plugin has asked for and may have.
type Wants struct {
	Content  bool
	Push     bool
	Digests  *sdk.Digests
	Remote   bool
	Losses   bool
	Rewrites bool
	// IsOwn, if set, tells by its absolute path a file that the session has made.
	IsOwn func(path string) bool
	// Stdin, if set, picks by name the programs whose input is wanted.
	Stdin func(program string) bool
	// Sends, if set, asks for the flows, and picks the files to list in a folder that is sent.
	Sends      func(path string) bool
	Commit     sdk.CommitParts
	Branch     bool
	Tracked    bool
	Attributes []string

	// Confined keeps from the plugin what is on disk outside the project.
	Confined bool
	// Deadline, if set, is when to give up on the digests.
	Deadline time.Time
}

// ForAPerson is what `explain` shows: no content, and nothing that takes running git.
var ForAPerson = Wants{Push: true, Remote: true, Sends: func(string) bool { return false }}

// Complete returns the facts for one plugin. It must not run concurrently.
func (v *View) Complete(wants Wants) sdk.Facts {
	f := v.Facts
	env := v.sheet.Call.Env
	f.Home = v.sheet.paths.resolve(env.Home())
	for _, dir := range env.Temp() {
		f.Temp = append(f.Temp, v.sheet.paths.resolve(dir))
	}
	f.Commands = v.commandsFor(wants)
	f.Writes = v.writesFor(wants)
	v.addCommits(f.Commands, wants)
	v.addGitTraits(f.Writes, wants)
	v.addBranches(&f, wants)
	f.Flows = v.flowsFor(wants)
	f.Losses = v.lossesFor(wants)
	v.placeRemovals(f.Writes, wants)
	f.Rewrites = v.rewritesFor(wants)
	stdin := &stdinReader{view: v, wants: wants}
	stdin.addTo(f.Commands, v.sheet.line.Sights)
	f.Remote = v.remoteFor(wants, stdin)
	if wants.Content {
		f.Content = v.content()
	}
	return f
}

// commandsFor returns the commands, with as much of each push as is wanted.
func (v *View) commandsFor(wants Wants) []sdk.Command {
	commands := slices.Clone(v.Commands)
	for i, command := range commands {
		if command.Git == nil || command.Git.Push == nil {
			continue
		}
		git := *command.Git
		if wants.Digests != nil {
			git.Push = v.sheet.line.Git[i].Digests(*wants.Digests, wants.Deadline)
		} else if !wants.Push {
			git.Push = nil
		}
		commands[i].Git = &git
	}
	return commands
}

func (v *View) remoteFor(wants Wants, stdin *stdinReader) []sdk.Remote {
	if !wants.Remote {
		return nil
	}
	remotes := slices.Clone(v.Remote)
	for i := range remotes {
		remotes[i].Commands = slices.Clone(remotes[i].Commands)
		stdin.addTo(remotes[i].Commands, v.sheet.line.Remote[i].Sights)
	}
	return remotes
}

func (v *View) content() *sdk.Content {
	c := v.sheet.Call
	content := c.Content
	if input, err := json.Marshal(c.Args); err == nil && c.Args != nil {
		content.Input = string(input)
	}
	return &content
}

// Targets returns, sorted, the absolute paths that the call writes.
func (v *View) Targets() []string {
	var paths []string
	for _, write := range v.writes {
		paths = append(paths, write.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
