package inline

import (
	"path"
	"slices"
	"strings"
)

// The bounds on reading one script. Past them, the effects so far stand.
const (
	// baseWork and workPerToken count the tokens that are looked at, so that a
	// function may be read again for each call.
	baseWork     = 50_000
	workPerToken = 8
	maxEffects   = 500
)

// argumentParsers are the modules that answer --help themselves, and then exit.
const argumentParsers = "argparse optparse click typer docopt fire commander yargs cac meow"

// A Script is a file of Python or JavaScript that is run as the main program.
type Script struct {
	Language Language
	// Path is absolute, with forward slashes.
	Path string
	Code string
	Args []string
}

// Effects returns, in order, the effects of the calls that the script surely
// reaches, so long as none of them fails.
func (s Script) Effects() []Effect {
	scan := newScanner(s.Language, s.Code)
	if !pairBrackets(scan.tokens) || s.onlyShowsHelp(scan) {
		return nil
	}
	s.predefine(scan.variables)
	return sureEffects(scan)
}

// sureEffects walks the tokens of a scanner, whose brackets are paired.
func sureEffects(scan *scanner) []Effect {
	scan.prints = true // each statement decides that for itself
	for _, name := range []string{"__name__", "require.main", "module"} {
		scan.variables[name] = stringValue("__main__")
	}
	w := walker{
		scanner: scan,
		changes: changesIn(scan.language, scan.tokens),
		work:    baseWork + workPerToken*len(scan.tokens),
	}
	w.run(parse(scan.language, scan.tokens))
	return w.found[:min(len(w.found), maxEffects)]
}

func (s Script) onlyShowsHelp(scan *scanner) bool {
	asksForHelp := slices.Contains(s.Args, "--help") || slices.Contains(s.Args, "-h")
	isLoaded := func(module string) bool { return scan.mentioned[module] }
	return asksForHelp && slices.ContainsFunc(strings.Fields(argumentParsers), isLoaded)
}

// predefine sets the variables by which a script knows where it is, and that it is the main one.
func (s Script) predefine(vars variables) {
	for _, name := range []string{"__file__", "__filename", "import.meta.filename", "import.meta.url"} {
		vars[name] = pathValue(s.Path)
	}
	for _, name := range []string{"__dirname", "import.meta.dirname", "import.meta.dir"} {
		vars[name] = pathValue(path.Dir(s.Path))
	}
	vars["import.meta.main"] = vars["true"]
	vars["module.parent"] = vars["null"]
}

// tellingEffects leaves out of one statement's effects what a program does as a
// matter of course. Loading its settings shows them to nobody, and nor does calling
// an API. So a read counts only if the statement prints or sends it, and a request
// only if it sends a file.
func tellingEffects(effects []Effect, prints bool) []Effect {
	has := func(action Action) bool {
		return slices.ContainsFunc(effects, func(e Effect) bool { return e.Action == action })
	}
	sendsFile := has(Read) && has(Fetch)
	var telling []Effect
	for _, e := range effects {
		if e.Action == Read && !prints {
			e.Action = Load
		}
		if sendsFile || (e.Action != Load && e.Action != Fetch) {
			telling = append(telling, e)
		}
	}
	return telling
}
