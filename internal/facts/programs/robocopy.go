package programs

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk/options"
)

// robocopy records `robocopy SOURCE DEST /MIR` as the rsync that does the same.
func robocopy(p *effect.Process, args options.Parsed) {
	if len(args.Operands) < 2 {
		return
	}
	has := func(switches string) bool {
		return slices.ContainsFunc(args.Operands[2:], func(arg string) bool {
			return text.Listed(switches, strings.ToLower(arg))
		})
	}
	if !has("/mir /purge") || has("/l") { // with /L it only lists
		return
	}
	asFolder := func(name string) string { return strings.ReplaceAll(name, `\`, "/") + "/" }
	twin := []string{"--recursive", "--delete", "--", asFolder(args.Operands[0]), asFolder(args.Operands[1])}
	synchronize(p, rsyncOptions.Parse(twin, options.Exact))
}
