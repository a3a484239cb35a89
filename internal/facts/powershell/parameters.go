package powershell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/text"
)

// The parameters of cmdlets. "a=b" makes a another name for b. One that isn't
// listed is taken to need a value.
const (
	commonSwitches = "recurse force append whatif confirm raw nonewline"
	valued         = `path literalpath=path lp=path pspath=path filepath=path value inputobject=value destination
		newname name uri source=uri outfile infile command argumentlist args=argumentlist workingdirectory itemtype
		type=itemtype target childpath pattern filter include exclude destinationpath`
	otherSwitches = `passthru verbose debug wait nonewwindow noclobber quiet simplematch casesensitive notmatch
		allmatches list file directory hidden usebasicparsing usedefaultcredentials skipcertificatecheck
		skiphttperrorcheck resume asbytestream notypeinformation container resolve parent leaf update`

	switches = commonSwitches + " " + otherSwitches
	// allParameters is in the order in which an abbreviation prefers them.
	allParameters = commonSwitches + " " + valued + " " + otherSwitches
)

// An argument is one word of a command, or several that commas join.
type argument struct {
	values []string
	// isParameter says that it is written as -Name.
	isParameter bool
}

func flatten(args []argument) []string {
	var words []string
	for _, arg := range args {
		words = append(words, arg.values...)
	}
	return words
}

// parameters are a cmdlet's values, by their full names in lower case.
type parameters map[string][]string

func (p parameters) given(name string) bool { return p[name] != nil }

// isOn reports whether a switch is given, and not as -Name:$false.
func (p parameters) isOn(name string) bool {
	return p.given(name) && !slices.Equal(p[name], []string{"false"})
}

func (p parameters) text(name string) string { return strings.Join(p[name], " ") }

// fullName returns the parameter that a name or an abbreviation stands for.
func fullName(written string) string {
	abbreviated := ""
	for entry := range strings.FieldsSeq(allParameters) {
		spelling, standsFor, _ := strings.Cut(entry, "=")
		name := cmp.Or(standsFor, spelling)
		if spelling == written {
			return name
		}
		if abbreviated == "" && strings.HasPrefix(spelling, written) {
			abbreviated = name
		}
	}
	return cmp.Or(abbreviated, written)
}

// A parameterLookup finds a parameter by what is written for it, in lower case.
type parameterLookup func(written string) (name string, isSwitch bool)

func cmdletParameter(written string) (name string, isSwitch bool) {
	name = fullName(written)
	return name, text.Listed(switches, name)
}

// bind names a cmdlet's arguments. positional lists the parameters that take the
// bare ones, in order. If it lists just one, that takes them all, and so does one that ends in "...".
func bind(args []argument, positional string) parameters {
	bound, bare := bindNamed(args, cmdletParameter)
	names := strings.Fields(positional)
	for _, name := range names {
		name, takesRest := strings.CutSuffix(name, "...")
		if bound.given(name) || len(bare) == 0 {
			continue
		}
		bound[name] = bare[0].values
		if takesRest || len(names) == 1 {
			bound[name] = flatten(bare)
		}
		bare = bare[1:]
	}
	return bound
}

// bindNamed reads -Name, -Name value and -Name:value, and returns the rest.
func bindNamed(args []argument, lookUp parameterLookup) (bound parameters, bare []argument) {
	bound = parameters{}
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if !arg.isParameter {
			bare = append(bare, arg)
			continue
		}
		written, attached, hasColon := strings.Cut(arg.values[0][1:], ":")
		name, isSwitch := lookUp(strings.ToLower(written))
		takesNext := hasColon || !isSwitch
		switch {
		case attached != "":
			bound[name] = slices.Concat([]string{attached}, arg.values[1:])
		case takesNext && len(args) > 0 && !args[0].isParameter:
			bound[name] = args[0].values
			args = args[1:]
		default:
			bound[name] = []string{"true"}
		}
	}
	return bound, bare
}
