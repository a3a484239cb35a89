package programs

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/bash"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/options"
)

// identifyGit returns a process's words, with "git" for a link to git or a copy
// of it, and `git push` for git-push.
func identifyGit(p *effect.Process) []string {
	name := p.Name()
	if verb, ok := strings.CutPrefix(name, "git-"); ok {
		if git.IsVerb(verb) {
			return slices.Concat([]string{"git", verb}, p.Args())
		}
		return p.Argv
	}
	if name == "git" || !strings.Contains(p.Argv[0], "/") || !mark.Known(p.Argv[0]) {
		return p.Argv
	}
	if file := p.Resolve(p.Original(p.Argv[0])); path.Base(file) == "git" {
		return slices.Concat([]string{file}, p.Args())
	}
	return p.Argv
}

func parseGit(p *effect.Process, args []string) *git.Command {
	readFile := func(path string) string {
		source, _ := p.Source(path)
		return mark.Public(source)
	}
	around := git.Surroundings{
		Dir:         mark.Public(p.Dir),
		Ambient:     p.Ambient(),
		Env:         effect.PublicWords(p.Env),
		ReadFile:    readFile,
		Written:     p.Written,
		FollowLinks: p.Abs,
		Store:       &p.Recorder().GitStore,
	}
	return git.Parse(effect.PublicWords(args), around, p.State.Git)
}

// runGit records a git command, and follows it into what it runs in turn.
func runGit(p *effect.Process) effect.Outcome {
	if p.IsElsewhere() { // its aliases and its refs can't be read
		p.Print(mark.Unknown + "\n")
		return p.Done()
	}
	g := parseGit(p, p.Args())
	p.SetGit(g)
	p.NoteGit()
	p.Budget().Produce(len(g.Config), 0)
	if !sdk.Known(g.Verb) || g.Publishes() {
		p.DependsOn(p.Args()...)
	}
	if !sdk.Known(g.Verb) {
		tryLikelyVerb(p)
	}
	if !g.Has("help", "dry-run") {
		gitFiles(p.In(g.Dir), g)
	}
	p.State.Git = g.After()
	for _, run := range g.Runs {
		shell := p.Indirect().In(run.Dir)
		shell.Env = slices.Concat(p.Env, run.Env)
		p.Absorb(bash.Line(shell, run.Line, run.Args))
	}
	output, isListing := listedFiles(p, g)
	if !isListing {
		output = cmp.Or(gitOutput(g), mark.Unknown) + "\n"
	}
	p.Print(output)
	return p.Done()
}

// tryLikelyVerb reads `git $FLAGS push` as it is if the inherited variables are empty.
func tryLikelyVerb(p *effect.Process) {
	var args []string
	for _, arg := range p.Args() {
		if arg != mark.Blank {
			args = append(args, mark.IfEmpty(arg))
		}
	}
	if verb := parseGit(p, args).Verb; verb != "" && sdk.Known(verb) {
		p.Start(p.Child(slices.Concat([]string{"git"}, args)))
	}
}

// gitFiles records what a verb does to files in the work tree.
func gitFiles(p *effect.Process, g *git.Command) {
	switch g.Verb {
	case "rm":
		if !g.Has("cached") {
			removes{alwaysRecursive: g.Has("r")}.record(p.Harmless(), options.Parsed{Operands: g.Paths})
		}
	case "mv":
		moveFiles(p, options.Parsed{Operands: g.Paths})
	case "clone":
		gitClones(p, g)
	case "checkout", "restore":
		gitRestores(p, g)
	case "apply", "am":
		gitApplies(p, g)
	case "config":
		sets := len(g.Operands) > 1 || g.Has("unset")
		if file, ok := g.Option("file"); ok && sets && !g.Has("get", "get-all", "get-regexp") {
			p.Harmless().Overwrite(file)
		}
	case "show", "cat-file", "diff", "blame", "grep", "log":
		gitShows(p, g)
	}
}

// gitClones notes the folder that `git clone URL [DIR]` makes. That is no write, since
// git refuses a folder that has anything in it.
func gitClones(p *effect.Process, g *git.Command) {
	if len(g.Operands) > 0 {
		dir := strings.TrimSuffix(path.Base(g.Operands[0]), ".git")
		if len(g.Operands) > 1 {
			dir = g.Operands[1]
		}
		p.Acting(effect.Act{Kind: effect.MakesDir, Path: dir})
	}
}

func gitRestores(p *effect.Process, g *git.Command) {
	if g.Has("staged") && !g.Has("worktree") {
		return
	}
	for _, path := range g.Paths {
		p.Change(path, sdk.OpRestore)
	}
}

func gitApplies(p *effect.Process, g *git.Command) {
	if g.Has("check", "stat", "numstat", "summary", "cached") && !g.Has("apply") {
		return
	}
	strip := 1
	if value, ok := g.Parsed.Last("p"); ok {
		strip, _ = strconv.Atoi(value)
	}
	dir, _ := g.Option("directory")
	applyDiffs(p, g.Operands, p.Abs(dir), strip)
}

// gitShows records the files whose content a verb prints.
func gitShows(p *effect.Process, g *git.Command) {
	onlyLists := g.Has("stat", "name-only", "name-status", "quiet", "files-with-matches", "count")
	if onlyLists || (g.Verb == "log" && !g.Has("patch")) {
		return
	}
	operands := g.Operands
	startsWithPattern := g.Verb == "grep" && !g.Has("e", "f")
	if startsWithPattern && len(operands) > 0 {
		operands = operands[1:]
	}
	for _, operand := range operands {
		if _, path, isInCommit := strings.Cut(operand, ":"); isInCommit {
			p.Show(path)
		} else if p.Exists(p.Abs(operand)) {
			p.Show(operand)
		}
	}
}

// gitOutput answers the questions with which scripts find their bearings. It
// returns "" for any other command.
func gitOutput(g *git.Command) string {
	switch strings.Join(slices.Concat([]string{g.Verb}, g.Args), " ") {
	case "rev-parse --show-toplevel":
		return g.Repo().WorkTree
	case "rev-parse --git-dir", "rev-parse --absolute-git-dir":
		return g.Repo().GitDir
	case "rev-parse --abbrev-ref HEAD", "branch --show-current", "symbolic-ref --short HEAD":
		return g.Branch
	}
	return ""
}

// checkOutPullRequest notes that `gh pr checkout` switches to an unknown branch.
func checkOutPullRequest(p *effect.Process, args options.Parsed) {
	if len(args.Operands) > 1 && args.Operands[0] == "pr" && args.Operands[1] == "checkout" {
		p.State.Git = p.State.Git.LoseBranch(p.Dir)
	}
}
