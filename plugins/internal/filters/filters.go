// Package filters foresees what the usual filters leave of a file, so that
// `cut -d= -f1 .env` is known to show no secret before it runs.
package filters

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/options"
)

const (
	// Passers print all that they are given.
	Passers = "cat tac nl less more bat batcat sort uniq column strings tee get-content gc type"
	// Encoders print all of it in another form.
	Encoders = "base64 base32 basenc xxd od hexdump hd rev uuencode"
	counters = "wc cmp md5 md5sum sha1sum sha256sum sha512sum shasum cksum b2sum"

	grepOptions options.Grammar = `e,regexp= i,ignore-case v,invert-match E,extended-regexp F,fixed-strings
		n,line-number h,no-filename H,with-filename s,no-messages r,R,recursive color? c,count q,quiet,silent
		l,files-with-matches L,files-without-match o,only-matching`
	cutOptions  options.Grammar = "d,delimiter= f,fields= s,only-delimited"
	sedOptions  options.Grammar = "e,expression= E,r,regexp-extended"
	awkOptions  options.Grammar = "F="
	headOptions options.Grammar = "n,lines="
)

// Printed returns what a pipeline prints of a text that its command at an index takes
// in, and whether that can be known.
func Printed(commands []sdk.Command, index int, text string) (string, bool) {
	isKnown := true
	for _, cmd := range pipeline(commands, index) {
		name := strings.ToLower(cmd.Name)
		switch {
		case words.Listed(counters, name):
			return "", true
		case words.Listed(Encoders, name):
			return text, isKnown // as good as shown
		case words.Listed(Passers, name):
			continue
		}
		// What an unknown filter leaves is taken to be all, for a later one to narrow.
		if left, ok := filter(cmd, text); ok {
			text = left
		} else {
			isKnown = false
		}
	}
	return text, isKnown
}

// Feeds reports whether one command's output reaches another through pipes.
func Feeds(commands []sdk.Command, from, to int) bool {
	reached := []int{from}
	for i := from; i < to; i++ {
		if slices.Contains(reached, i) {
			reached = append(reached, commands[i].PipedTo...)
		}
	}
	return slices.Contains(reached, to)
}

// pipeline returns the command at an index, and those that its output passes through.
func pipeline(commands []sdk.Command, index int) []sdk.Command {
	var stages []sdk.Command
	reached := []int{index}
	for i := index; i < len(commands); i++ {
		if !slices.Contains(reached, i) {
			continue
		}
		reached = append(reached, commands[i].PipedTo...)
		if !commands[i].Wraps {
			stages = append(stages, commands[i])
		}
	}
	return stages
}

func filter(cmd sdk.Command, text string) (string, bool) {
	switch cmd.Name {
	case "grep", "egrep", "rg":
		return grep(cmd.Args, text)
	case "cut":
		return cut(cmd.Args, text)
	case "sed", "gsed":
		return sed(cmd.Args, text)
	case "awk", "gawk", "mawk":
		return awk(cmd.Args, text)
	case "head":
		return head(cmd.Args, text)
	case "jq", "yq":
		listsKeys := func(arg string) bool { return words.Listed("keys keys[] keys_unsorted length", lastStage(arg)) }
		return "", slices.ContainsFunc(cmd.Args, listsKeys)
	}
	return "", false
}

func lastStage(program string) string {
	return strings.TrimSpace(program[strings.LastIndexByte(program, '|')+1:])
}

// parseFilter reads a filter's arguments, unless an option is not in the grammar.
func parseFilter(grammar options.Grammar, args []string) (options.Parsed, bool) {
	names := strings.NewReplacer(",", " ", "=", "", "?", "").Replace(string(grammar))
	parsed := grammar.Parse(args, options.Exact)
	isStrange := func(option options.Option) bool { return !words.Listed(names, option.Name) }
	return parsed, !slices.ContainsFunc(parsed.Options, isStrange)
}

// scripts returns the values of an option, or else the first operand.
func scripts(parsed options.Parsed, option string) []string {
	if parsed.Has(option) {
		return parsed.Values(option)
	}
	return parsed.Operands[:min(len(parsed.Operands), 1)]
}

func grep(args []string, text string) (string, bool) {
	parsed, isPlain := parseFilter(grepOptions, args)
	pattern := strings.Join(scripts(parsed, "regexp"), "|")
	switch {
	case parsed.Has("count quiet files-with-matches files-without-match"):
		return "", true
	case !isPlain:
		return "", false
	case parsed.Has("only-matching"):
		return "", matchesOnlyNames(pattern)
	}
	return MatchingLines(text, pattern, parsed.Has("ignore-case"), parsed.Has("invert-match"))
}

// matchesOnlyNames is true of patterns such as ^[A-Z_]+= and ^[^=]*.
func matchesOnlyNames(pattern string) bool {
	class, rest, isClass := strings.Cut(strings.TrimPrefix(pattern, "^["), "]")
	stopsAtSign := strings.HasPrefix(class, "^") == strings.Contains(class, "=")
	return strings.HasPrefix(pattern, "^[") && isClass && stopsAtSign && strings.Trim(rest, `*+\=`) == ""
}

// MatchingLines knows patterns that are plain words, with ^ and | at most.
func MatchingLines(text, pattern string, ignoresCase, isInverted bool) (string, bool) {
	pattern = strings.ReplaceAll(pattern, `\|`, "|")
	if strings.ContainsAny(pattern, `.*+?[](){}\$`) || !sdk.Known(pattern) {
		return "", false
	}
	if ignoresCase {
		pattern = strings.ToLower(pattern)
	}
	choices := strings.Split(strings.ReplaceAll(pattern, "^", "\n"), "|")
	return KeepLines(text, func(line string) bool {
		if ignoresCase {
			line = strings.ToLower(line)
		}
		line = "\n" + strings.TrimSuffix(line, "\n")
		return slices.ContainsFunc(choices, func(word string) bool { return strings.Contains(line, word) }) != isInverted
	}), true
}

func cut(args []string, text string) (string, bool) {
	parsed, isPlain := parseFilter(cutOptions, args)
	delimiter, _ := parsed.Last("delimiter")
	fields, _ := parsed.Last("fields")
	if !isPlain || delimiter == "" {
		return "", false
	}
	if fields == "1" {
		return before(text, delimiter), true
	}
	// In a file of settings, the rest of a line is its value.
	return text, delimiter == "=" && (fields == "2" || fields == "2-")
}

// sed knows a script that replaces all from the sign on, as s/=.*/=…/ does.
func sed(args []string, text string) (string, bool) {
	parsed, isPlain := parseFilter(sedOptions, args)
	all := scripts(parsed, "expression")
	if !isPlain || len(all) != 1 || len(all[0]) < len("s///") || all[0][0] != 's' {
		return "", false
	}
	parts := strings.Split(all[0], all[0][1:2])
	const partCount = 4 // s, the pattern, the replacement and the flags
	if len(parts) != partCount {
		return "", false
	}
	dropsValue := words.Listed("=.* =.*$ =.+ =.+$ =..*", parts[1]) && !strings.ContainsAny(parts[2], `&\`)
	return before(text, "="), dropsValue
}

func awk(args []string, text string) (string, bool) {
	parsed, isPlain := parseFilter(awkOptions, args)
	separator, _ := parsed.Last("F")
	if !isPlain || len(separator) != 1 || len(parsed.Operands) == 0 {
		return "", false
	}
	program := strings.ReplaceAll(parsed.Operands[0], " ", "")
	printsFirst := strings.HasSuffix(program, "{print$1}") && strings.Count(program, "{") == 1
	return before(text, separator), printsFirst
}

func head(args []string, text string) (string, bool) {
	count := "10"
	if len(args) > 0 && strings.HasPrefix(args[0], "-") && strings.Trim(args[0], "-0123456789") == "" {
		count = args[0][1:]
		args = args[1:]
	}
	parsed, isPlain := parseFilter(headOptions, args)
	if given, ok := parsed.Last("lines"); ok {
		count = given
	}
	limit, err := strconv.Atoi(count)
	lines := strings.SplitAfter(text, "\n")
	if !isPlain || err != nil || limit < 0 {
		return "", false
	}
	return strings.Join(lines[:min(limit, len(lines))], ""), true
}

// before cuts each line at a delimiter.
func before(text, delimiter string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i], _, _ = strings.Cut(line, delimiter)
	}
	return strings.Join(lines, "\n")
}

// KeepLines returns the lines of a text that are wanted.
func KeepLines(text string, keep func(line string) bool) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if keep(line) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
