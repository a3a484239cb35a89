package programs

import (
	"regexp"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/sdk/options"
)

// grepOutput is the files that grep lists, or the lines that it picks from its input.
func grepOutput(p *effect.Process, args options.Parsed) (string, bool) {
	if args.Has("files-with-matches") {
		return matchingFiles(p, args)
	}
	return matchingLines(p, args)
}

// matchingLines is how `ls | grep -v keep | xargs rm` is seen. It is never empty, since the
// input may be a listing that earlier commands have added to, and a test may depend on that.
func matchingLines(p *effect.Process, args options.Parsed) (string, bool) {
	const understood optionNames = "regexp invert-match ignore-case fixed-strings extended-regexp"
	input := p.Scope.Stdin.Text
	readsFiles := len(shows{scriptFrom: "regexp"}.files(args)) > 0
	isShortAndKnown := input != "" && len(input) <= effect.MaxScript && mark.Known(input)
	if !isShortAndKnown || readsFiles || !understood.coverAll(args) {
		return "", false
	}
	pattern, ok := grepPattern(p.Name(), args)
	if !ok {
		return "", false
	}
	p.Budget().Produce(0, len(input))
	var output strings.Builder
	for line := range strings.Lines(input) {
		line = strings.TrimSuffix(line, "\n")
		if pattern.MatchString(line) != args.Has("invert-match") {
			output.WriteString(line + "\n")
		}
	}
	return output.String(), output.Len() > 0
}

// grepPattern compiles what grep looks for, if Go reads that as grep does.
func grepPattern(program string, args options.Parsed) (*regexp.Regexp, bool) {
	const maxPattern = 256
	patterns := args.Values("regexp")
	if patterns == nil && len(args.Operands) > 0 {
		patterns = args.Operands[:1]
	}
	var choices []string
	for _, pattern := range patterns {
		ok := true
		switch {
		case !mark.Known(pattern) || strings.Contains(pattern, "\n"):
			ok = false
		case args.Has("fixed-strings") || program == "fgrep":
			pattern = regexp.QuoteMeta(pattern)
		case args.Has("extended-regexp") || program == "egrep":
			ok = hasOnlyCommonSyntax(pattern)
		default:
			pattern, ok = asExtended(pattern)
		}
		if !ok {
			return nil, false
		}
		choices = append(choices, pattern)
	}
	expr := strings.Join(choices, "|")
	if len(choices) == 0 || len(expr) > maxPattern {
		return nil, false
	}
	if args.Has("ignore-case") {
		expr = "(?i)" + expr
	}
	compiled, err := regexp.Compile(expr)
	return compiled, err == nil
}

// hasOnlyCommonSyntax is false of an extended expression with a count, a flag, a backslash
// beside a bracket, or any escape but that of a dot or a slash.
func hasOnlyCommonSyntax(pattern string) bool {
	mayEscapeInBrackets := strings.Contains(pattern, "[") && strings.Contains(pattern, `\`)
	bare := strings.NewReplacer(`\.`, "", `\/`, "").Replace(pattern)
	return !mayEscapeInBrackets && !strings.ContainsAny(bare, `\{`) && !strings.Contains(bare, "(?")
}

// asExtended rewrites a basic expression that has no sign whose meaning differs, other than \|.
func asExtended(pattern string) (string, bool) {
	choices := strings.Split(pattern, `\|`)
	for _, choice := range choices {
		inner := strings.TrimSuffix(strings.TrimPrefix(choice, "^"), "$")
		if strings.ContainsAny(inner, "^$+?()|") || strings.HasPrefix(inner, "*") || !hasOnlyCommonSyntax(inner) {
			return "", false
		}
	}
	return strings.Join(choices, "|"), true
}
