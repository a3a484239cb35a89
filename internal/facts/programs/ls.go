package programs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/sdk/options"
)

const lsOptions options.Grammar = "1 a,all A,almost-all d,directory t S r,reverse"

// lsOrders are the options that change only the order of the names.
const lsOrders = "t S reverse"

// listedNames is the output of ls where it prints only names: those of one folder's
// entries, or its operands. It is how `ls | xargs rm` is seen.
func listedNames(p *effect.Process, args options.Parsed) (string, bool) {
	const understood optionNames = "1 all almost-all directory " + lsOrders
	// Once the line has changed a file, the disk may not be what ls finds.
	if !understood.coverAll(args) || p.HasWritten() {
		return "", false
	}
	names := args.Operands
	if len(names) == 0 {
		names = []string{"."}
	}
	isMissing := func(name string) bool { return !mark.Known(p.Abs(name)) || !p.Exists(p.Abs(name)) }
	if slices.ContainsFunc(names, isMissing) {
		return laterMatches(p, names)
	}
	dir := "."
	if !args.Has("directory") && slices.ContainsFunc(names, p.IsDir) {
		if len(names) > 1 { // which prints headings too
			return "", false
		}
		dir = names[0]
		names = entriesOf(p, dir, args.Has("all almost-all"))
	}
	if args.Has(lsOrders) && len(names) > 0 {
		return anyOf(p.In(p.Abs(dir)), names)
	}
	return strings.Join(names, "\n") + "\n", len(names) > 0
}

// laterMatches stands for what a glob such as *.tgz, which matches nothing now, may match
// once the programs before ls have run.
func laterMatches(p *effect.Process, operands []string) (string, bool) {
	dir, glob := path.Split(operands[0])
	ending, startsWithStar := strings.CutPrefix(glob, "*")
	isPlain := mark.Known(p.Abs(operands[0])) && !strings.ContainsAny(dir+ending, "*?[")
	if len(operands) > 1 || !isPlain || !startsWithStar || ending == "" || p.IsElsewhere() {
		return "", false
	}
	return cmp.Or(dir, "./") + mark.Unknown + ending + "\n", true
}

// someLines is the output of head and tail, where the input is one line or a list of files.
func someLines(p *effect.Process, args options.Parsed) (string, bool) {
	input, isWhole := onlyLine(p, args)
	if isWhole || firstOperand(args) != "" || args.Has("bytes") || !mark.Known(input) {
		return input, isWhole
	}
	return anyOf(p, strings.Split(strings.TrimSuffix(input, "\n"), "\n"))
}

// anyOf returns one line that stands for any of some files, if they are in one folder and of
// one kind. For old/a.sql and old/b.sql it is old/….sql, with a mark for the "…". That would
// hide a file that a policy knows by name, so there is no such line where one may be.
func anyOf(p *effect.Process, names []string) (string, bool) {
	dir, _ := path.Split(names[0])
	extension := path.Ext(names[0])
	if extension == "" || len(names) > maxAlike || holdsSettings(p, cmp.Or(dir, "./")) {
		return "", false
	}
	for _, name := range names {
		itsDir, _ := path.Split(name)
		isAlike := itsDir == dir && path.Ext(name) == extension
		if !isAlike || !p.Exists(p.Abs(name)) || p.IsDir(name) || p.IsWatched(p.Path(name)) {
			return "", false
		}
	}
	return cmp.Or(dir, "./") + mark.Unknown + extension + "\n", true
}

// holdsSettings is true of the top of a project, and of a hidden folder such as .claude.
func holdsSettings(p *effect.Process, dir string) bool {
	isTop := p.Exists(p.Abs(dir+".git")) || p.Exists(p.Abs(dir+"plugins.lock"))
	return isTop || strings.Contains(p.Path(dir), "/.")
}

// maxAlike is how many files [anyOf] looks at.
const maxAlike = 2_000

// entriesOf returns the names in a folder, or none if they are too many.
func entriesOf(p *effect.Process, dir string, withHidden bool) []string {
	listing := p.Listing()
	entries, _ := listing.ReadDir(p.Abs(dir))
	if listing.IsCut() || listing.IsFull(len(entries)) {
		return nil
	}
	var names []string
	for _, entry := range entries {
		if withHidden || !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, mark.Plain(entry.Name()))
		}
	}
	return names
}
