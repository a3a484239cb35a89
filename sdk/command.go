package sdk

import (
	"slices"
	"strings"
)

// Unknown stands, inside a word or a path, for text that can't be known
// without running something.
const Unknown = "\uFFFC"

// Known reports whether all of a word is known.
func Known(word string) bool { return !strings.Contains(word, Unknown) }

// Command is one program that a command line would run. A wrapper such as
// sudo and the program that it starts are a Command each.
type Command struct {
	Name string   `json:"name"` // without its folder or ".exe"
	Args []string `json:"args,omitempty"`
	// Env holds NAME=value for each variable that the line sets for it.
	Env []string `json:"env,omitempty"`
	Dir string   `json:"dir"`
	// Input is the first line of its standard input, if the line gives that.
	Input string `json:"input,omitempty"`
	// Text is the command as it was written, shortened to fit a message.
	Text string `json:"text"`
	// Via is the chain of scripts that leads to it, outermost first.
	Via []string `json:"via,omitempty"`
	// Stored says that one of those scripts was on disk before the call.
	Stored bool `json:"stored,omitempty"`
	// Wraps says that it starts another command, which follows it in the list.
	Wraps bool `json:"wraps,omitempty"`
	// PipedTo indexes the commands that read its output through a pipe.
	PipedTo []int `json:"piped_to,omitempty"`
	// Gates says that each later command whose index is below it runs only if
	// this one succeeds.
	Gates int `json:"gates,omitempty"`
	// Decisive says that the whole line succeeds only if this command does.
	Decisive bool `json:"decisive,omitempty"`
	// RunsDownload says that it runs text from the network as a program.
	RunsDownload bool `json:"runs_download,omitempty"`
	Git          *Git `json:"git,omitempty"`
}

// Is reports whether the command is the program name and has these words
// among its arguments, in this order. For git they are matched after global
// options and aliases, and the first must be the verb.
func (c Command) Is(name string, words ...string) bool {
	if c.Name != name {
		return false
	}
	args := c.Args
	if c.Git != nil && len(words) > 0 && !strings.HasPrefix(words[0], "-") {
		if c.Git.Verb != words[0] {
			return false
		}
		args, words = c.Git.Args, words[1:]
	}
	for _, word := range words {
		i := slices.Index(args, word)
		if i < 0 {
			return false
		}
		args = args[i+1:]
	}
	return true
}

// Known reports whether the program, and for git its verb, can be known.
func (c Command) Known() bool {
	return Known(c.Name) && (c.Git == nil || Known(c.Git.Verb))
}

// Getenv returns a variable that the line sets for the command.
func (c Command) Getenv(name string) (string, bool) { return lastValue(c.Env, name) }

// Subject names the command as the subject of a message's first sentence:
// "`git push`", or "`npm run ship` runs `git push`, which".
func (c Command) Subject() string {
	if len(c.Via) == 0 {
		return "`" + c.Text + "`"
	}
	rest := append(slices.Clone(c.Via[1:]), c.Text)
	return "`" + c.Via[0] + "` runs `" + strings.Join(rest, "`, which runs `") + "`, which"
}

// Git is a git command line as git would read it.
type Git struct {
	Verb string   `json:"verb"` // after global options and aliases
	Args []string `json:"args,omitempty"`
	// Options holds "name" or "name=value" for each option in effect, by its
	// full long name, or by its letter if it has none. One that is turned off
	// is "no-name".
	Options  []string `json:"options,omitempty"`
	Operands []string `json:"operands,omitempty"`
	// Paths are the operands that the verb takes as paths in the work tree.
	Paths []string `json:"paths,omitempty"`
	// Config holds key=value for what the line itself sets, keys in lower case.
	Config []string `json:"config,omitempty"`
	// Branch is the branch that is checked out when it runs; "" if none is.
	Branch string `json:"branch,omitempty"`
	// DefaultBranch is that of the remote, if the repository records it.
	DefaultBranch string `json:"default_branch,omitempty"`
	// Push needs the grant facts:push and a route that asks for it.
	Push *Push `json:"push,omitempty"`
}

// Has reports whether any of these options is in effect.
func (g *Git) Has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := g.Option(name)
		return ok
	})
}

// Option returns the last value given to an option.
func (g *Git) Option(name string) (string, bool) { return lastValue(g.Options, name) }

// Setting returns a config value that the line sets. The key is in lower case.
func (g *Git) Setting(key string) (string, bool) { return lastValue(g.Config, key) }

// Publishes reports whether the command sends commits to another repository.
func (g *Git) Publishes() bool {
	if g == nil || g.Has("help", "dry-run") {
		return false
	}
	switch g.Verb {
	case "push", "send-pack", "http-push":
		return true
	case "subtree":
		return len(g.Operands) > 0 && g.Operands[0] == "push"
	}
	return false
}

// PublishingVerbs returns the verbs for which [Git.Publishes] can be true.
func PublishingVerbs() []string { return []string{"push", "send-pack", "http-push", "subtree"} }

// Push is where a push would go.
type Push struct {
	Remote string `json:"remote"` // a name, or a URL
	// Repository is the name of the repository. It comes with digests.
	Repository string `json:"repository,omitempty"`
	Refs       []Ref  `json:"refs,omitempty"`
}

// Ref is one ref that a push would move.
type Ref struct {
	Source string `json:"source,omitempty"` // "" for a deletion
	// Dest is a full name such as "refs/heads/main". It holds * or [Unknown]
	// when it stands for refs that can't be listed.
	Dest   string  `json:"dest"`
	Force  bool    `json:"force,omitempty"` // by a + refspec, or a mirror
	Digest *Digest `json:"digest,omitempty"`
}

// Branch returns the one branch that the ref creates or updates.
func (r Ref) Branch() (string, bool) {
	name, ok := strings.CutPrefix(r.Dest, "refs/heads/")
	return name, ok && r.Source != "" && Known(name) && !strings.Contains(name, "*")
}

// Digest identifies the content that a ref would publish, as a route's
// [Digests] asked. A value that can't be computed is empty.
type Digest struct {
	// Changed lists the paths that differ from the merge base with the
	// remote's default branch.
	Changed []string `json:"changed,omitempty"`
	// Pending says that an earlier command of the line may move the source, so
	// the other fields describe content that may not be what is pushed.
	Pending bool `json:"pending,omitempty"`
	// Uncommitted lists, when Pending, the excluded paths that differ from HEAD
	// in the index or the work tree.
	Uncommitted []string `json:"uncommitted,omitempty"`
	ContentID   string   `json:"content_id,omitempty"`
	PatchID     string   `json:"patch_id,omitempty"`
	Fingerprint string   `json:"fingerprint,omitempty"`
}

func lastValue(pairs []string, name string) (string, bool) {
	for _, pair := range slices.Backward(pairs) {
		if key, value, _ := strings.Cut(pair, "="); key == name {
			return value, true
		}
	}
	return "", false
}
