package programs

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk/options"
)

const fdOptions options.Grammar = `e,extension= t,type= d,max-depth= min-depth= exact-depth= E,exclude= S,size=
	changed-within= changed-before= o,owner= and= c,color= j,threads= max-results= batch-size= ignore-file=
	path-separator= format= C,base-directory= search-path= H,hidden u,unrestricted g,glob F,fixed-strings p,full-path`

// runFd reads `fd PATTERN PATH… -x rm` as the find that takes the same files, and also those
// that git ignores. Any other command is given one unknown file, since it would seem to
// change all of node_modules. What fd prints is unknown.
func runFd(p *effect.Process) effect.Outcome {
	at := slices.IndexFunc(p.Args(), func(arg string) bool { return text.Listed("-x --exec -X --exec-batch", arg) })
	if at < 0 {
		return p.Done()
	}
	command, later := p.Args()[at+1:], []string(nil)
	if end := slices.Index(command, ";"); end >= 0 {
		command, later = command[:end], command[end+1:]
	}
	args := fdOptions.Parse(slices.Concat(p.Args()[:at], later), options.GNU)
	if len(command) == 0 || asksForHelp(args) {
		return p.Done()
	}
	dir := p.Dir
	if base, ok := args.Last("base-directory"); ok {
		dir = p.Abs(base)
	}
	starts := slices.Concat(args.Operands[min(1, len(args.Operands)):], args.Values("search-path"))
	takesAll := text.Listed("-X --exec-batch", p.Args()[at])
	if len(starts) == 0 {
		starts = []string{"."}
	}
	command = withHole(command)
	find := p.In(dir)
	if path.Base(command[0]) != "rm" {
		find.Start(find.Child(fill(command, "{}", strings.TrimSuffix(starts[0], "/")+"/"+mark.Unknown)))
		return doneWithMany(p)
	}
	end := ";"
	if takesAll && command[len(command)-1] == "{}" {
		end = "+"
	}
	find.Argv = slices.Concat([]string{"find"}, starts, fdTests(args, starts), []string{"-exec"}, command, []string{end})
	return runFind(find)
}

// fdTests returns the tests of find that hold for all that fd picks.
func fdTests(args options.Parsed, starts []string) []string {
	tests := []string{"-mindepth", "1"}
	if len(starts) == 1 && !args.Has("hidden unrestricted") {
		top := strings.TrimSuffix(starts[0], "/")
		tests = append(tests, "!", "-path", top+"/.*", "!", "-path", top+"/*/.*")
	}
	if depth, ok := args.Last("max-depth exact-depth"); ok {
		tests = append(tests, "-maxdepth", depth)
	}
	if kinds := args.Values("type"); len(kinds) == 1 && text.Listed("f file d dir directory", kinds[0]) {
		tests = append(tests, "-type", kinds[0][:1])
	}
	extensions := args.Values("extension")
	if len(extensions) == 1 {
		tests = append(tests, "-iname", "*."+strings.TrimPrefix(extensions[0], "."))
	}
	glob, isGlob := fdGlob(args)
	if isGlob {
		tests = append(tests, "-iname", glob)
	}
	if !isGlob || len(extensions) > 1 || args.Has("exclude size changed-within changed-before owner and") {
		tests = append(tests, "-regex", "") // which is read as a test that may hold or not
	}
	return tests
}

// fdGlob returns fd's pattern as a glob of names, if it is simple enough for that.
func fdGlob(args options.Parsed) (string, bool) {
	pattern := firstOperand(args)
	switch {
	case pattern == "" || pattern == ".":
		return "*", true
	case args.Has("full-path") || !mark.Known(pattern):
		return "", false
	case args.Has("glob"):
		return pattern, !strings.Contains(pattern, "{")
	}
	name, isAtStart := strings.CutPrefix(pattern, "^")
	name, isAtEnd := strings.CutSuffix(name, "$")
	if !isLiteral(strings.ReplaceAll(name, `\.`, ".")) {
		return "", false
	}
	glob := strings.NewReplacer(`\.`, ".", ".", "?").Replace(name)
	if !isAtStart {
		glob = "*" + glob
	}
	if !isAtEnd {
		glob += "*"
	}
	return glob, true
}

// withHole returns fd's command with a "{}" for the file, which goes last unless the command
// has a placeholder. One for a part of the path is unknown.
func withHole(command []string) []string {
	words := command
	for _, part := range []string{"{/}", "{//}", "{.}", "{/.}"} {
		words = fill(words, part, mark.Unknown)
	}
	hasPlaceholder := !slices.Equal(words, command) || strings.Contains(strings.Join(words, " "), "{}")
	if hasPlaceholder {
		return words
	}
	return append(words, "{}")
}
