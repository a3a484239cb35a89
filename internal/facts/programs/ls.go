package programs

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk/options"
)

const lsOptions options.Grammar = "1 a,all A,almost-all d,directory"

// listedNames is the output of ls where it prints only names: those of one folder's
// entries, or its operands. It is how `ls | xargs rm` is seen.
func listedNames(p *effect.Process, args options.Parsed) (string, bool) {
	isOther := func(o options.Option) bool { return !text.Listed("1 all almost-all directory", o.Name) }
	// Once the line has changed a file, the disk may not be what ls finds.
	if slices.ContainsFunc(args.Options, isOther) || p.HasWritten() {
		return "", false
	}
	names := args.Operands
	if len(names) == 0 {
		names = []string{"."}
	}
	isMissing := func(name string) bool { return !mark.Known(p.Abs(name)) || !p.Exists(p.Abs(name)) }
	if slices.ContainsFunc(names, isMissing) {
		return "", false
	}
	if !args.Has("directory") && slices.ContainsFunc(names, p.IsDir) {
		if len(names) > 1 { // which prints headings too
			return "", false
		}
		names = entriesOf(p, names[0], args.Has("all almost-all"))
	}
	return strings.Join(names, "\n") + "\n", len(names) > 0
}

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
