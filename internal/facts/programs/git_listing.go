package programs

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/options"
)

// lsFilesOptions are those with which git may be asked. For --modified it would run the
// repository's filters, and for --ignored it would need the user's config.
const lsFilesOptions options.Grammar = "z c,cached d,deleted o,others exclude-standard directory full-name"

// listedFiles is the output of `git ls-files`. It is how `git ls-files docs | xargs rm` is seen.
func listedFiles(p *effect.Process, g *git.Command) (string, bool) {
	if g.Verb != "ls-files" || !p.Scope.Captured || !isPlainGit(p, g) {
		return "", false
	}
	const understood optionNames = "z cached deleted others exclude-standard directory full-name"
	args := lsFilesOptions.Parse(g.Args, options.Exact)
	listsDependencies := args.Has("others") && !args.Has("exclude-standard")
	if !understood.coverAll(args) || listsDependencies {
		return "", false
	}
	output, ok := p.AskGit(g, slices.Concat([]string{"ls-files", "-z"}, g.Args))
	names := strings.FieldsFunc(output, func(r rune) bool { return r == 0 })
	// An earlier program may make files, and a test for those must not be decided against them.
	mayMakeFiles := func(name string) bool { return !text.Listed("git cd", name) }
	mayFill := len(names) == 0 && p.Recorder().HasListed(mayMakeFiles)
	if !ok || mayFill || len(names) > maxListedFiles {
		return "", false
	}
	separator := "\n"
	if args.Has("z") {
		separator = "\x00"
	}
	var listing strings.Builder
	for _, name := range names {
		listing.WriteString(mark.Plain(name) + separator)
	}
	return listing.String(), true
}

// maxListedFiles is as many as one save holds.
const maxListedFiles = 20_000

// isPlainGit reports whether all of a command is known, and no setting changes how git reads it.
func isPlainGit(p *effect.Process, g *git.Command) bool {
	isGitVariable := func(variable string) bool { return strings.HasPrefix(variable, "GIT_") }
	isObscure := func(arg string) bool { return !mark.Known(arg) || strings.HasSuffix(arg, "-pathspecs") }
	isSetUp := len(g.Config) > 0 || slices.ContainsFunc(p.Env, isGitVariable)
	return sdk.Known(g.Dir) && !isSetUp && !slices.ContainsFunc(p.Args(), isObscure)
}
