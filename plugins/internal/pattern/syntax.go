package pattern

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/options"
)

// A Syntax is how a program reads its arguments.
type Syntax struct {
	grammar options.Grammar
	// hasOneDash says that -force is one option, as in Go's package flag.
	hasOneDash bool
	// ignoresCase says that verbs and options' names may be in any case.
	ignoresCase bool
	// isOrdered says that the options end at the first operand.
	isOrdered bool
	// hasOnlyVerbs says that a word after the verbs is some option's value, as in `az cdn x --ops purge`.
	hasOnlyVerbs bool
	// isGuess says that the grammar may be wrong for the verb at hand. See [Syntax.Or].
	isGuess bool
	// scripts says where it takes code or requests from.
	scripts Sources
}

// ReadSyntax reads the keys options, style and scripts.
func ReadSyntax(table *sdk.Config) Syntax {
	s := Syntax{grammar: options.Grammar(table.String("options")), scripts: ReadSources(table, "scripts")}
	for _, style := range table.Strings("style") {
		switch style {
		case "one-dash":
			s.hasOneDash = true
		case "any-case":
			s.ignoresCase = true
		case "ordered":
			s.isOrdered = true
		case "only-verbs":
			s.hasOnlyVerbs = true
		default:
			table.Reject("style", "holds `"+style+"`, which is not one-dash, any-case, ordered or only-verbs")
		}
	}
	return s
}

// Grammar returns the options that the program is known to have.
func (s Syntax) Grammar() options.Grammar { return s.grammar }

// IsKnown reports whether anything is known of the program's options.
func (s Syntax) IsKnown() bool { return s.grammar != "" || s.hasOneDash }

func (s Syntax) parse(args []string) options.Parsed {
	style := options.Exact
	if s.isOrdered {
		style |= options.Ordered
	}
	if s.hasOneDash {
		style |= options.OneDash
	}
	if s.ignoresCase {
		args = s.lowerOptions(args)
	}
	parsed := s.grammar.Parse(args, style)
	if s.hasOnlyVerbs {
		parsed.Operands = beforeOptions(s.grammar.Parse(args, style|options.Ordered).Operands)
	}
	return parsed
}

func beforeOptions(args []string) []string {
	if at := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") }); at >= 0 {
		return args[:at]
	}
	return args
}

// lowerOptions puts each option's name in lower case. Letters and values are left alone.
func (s Syntax) lowerOptions(args []string) []string {
	args = slices.Clone(args)
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if !strings.HasPrefix(args[i], "-") || args[i] == "-" {
			continue
		}
		name, value, hasValue := strings.Cut(args[i], "=")
		if s.hasOneDash || strings.HasPrefix(name, "--") {
			name = strings.ToLower(name)
		}
		args[i] = name
		if hasValue {
			args[i] += "=" + value
		} else if _, needsValue := s.grammar.Lookup(strings.TrimLeft(name, "-")); needsValue {
			i++
		}
	}
	return args
}

// nameOf returns the grammar's name for a spelling such as "-n".
func (s Syntax) nameOf(spelling string) string {
	parsed := s.parse([]string{spelling})
	if len(parsed.Options) != 1 { // a word after one dash, which this program takes for letters
		return ""
	}
	return parsed.Options[0].Name
}
