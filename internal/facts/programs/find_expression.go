package programs

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/internal/text"
)

// A findExpression is what matters of find's arguments.
type findExpression struct {
	starts   []string
	tests    []findTest
	minDepth int
	maxDepth int
	// isFiltered says that a test picks by something other than type.
	isFiltered bool
	// isOpaque says that the matches can't be worked out from the tests.
	isOpaque bool

	deletes   bool
	commands  []findCommand
	separator string // of the names that it prints
}

type findTest struct {
	name      string
	value     string
	isNegated bool
}

// A findCommand is an -exec, or one of its kin.
type findCommand struct {
	argv []string
	// takesAll says that it ends in "+", and isInDir that it is an -execdir.
	takesAll bool
	isInDir  bool
}

// otherFindValues are the further tests and actions that take a value.
const otherFindValues = `-ipath -regex -iregex -xtype -size -perm -user -group -uid -gid -links -mtime -atime -ctime
	-mmin -amin -cmin -newer -newermt -samefile -inum -lname -fstype -regextype -printf -fprint
	-iwholename -ilname`

// findArguments are the arguments that are still to be read.
type findArguments []string

// next takes the next argument, or returns "" if there is none.
func (a *findArguments) next() string {
	if len(*a) == 0 {
		return ""
	}
	word := (*a)[0]
	*a = (*a)[1:]
	return word
}

// command takes the words of an -exec, and the word that ends them.
func (a *findArguments) command() findCommand {
	var command findCommand
	for len(*a) > 0 {
		word := a.next()
		followsHole := len(command.argv) > 0 && command.argv[len(command.argv)-1] == "{}"
		command.takesAll = word == "+" && followsHole
		if word == ";" || command.takesAll {
			break
		}
		command.argv = append(command.argv, word)
	}
	return command
}

func parseFind(args findArguments) findExpression {
	e := findExpression{maxDepth: math.MaxInt, separator: "\n"}
	for len(args) > 0 && text.Listed("-H -L -P -E -x -s", args[0]) {
		args.next()
	}
	for len(args) > 0 && !strings.HasPrefix(args[0], "-") && args[0] != "(" && args[0] != "!" {
		e.starts = append(e.starts, args.next())
	}
	if e.starts == nil {
		e.starts = []string{"."}
	}
	isNegated := false
	for len(args) > 0 {
		word := args.next()
		negates := word == "!" || word == "-not"
		if !negates {
			e.add(word, isNegated, &args)
		}
		isNegated = negates
	}
	return e
}

// add reads one test or action.
func (e *findExpression) add(word string, isNegated bool, args *findArguments) {
	switch word {
	case "-exec", "-execdir", "-ok", "-okdir":
		command := args.command()
		command.isInDir = strings.HasSuffix(word, "dir")
		e.commands = append(e.commands, command)
	case "-maxdepth":
		e.maxDepth, _ = strconv.Atoi(args.next())
	case "-mindepth":
		e.minDepth, _ = strconv.Atoi(args.next())
	case "-delete":
		e.deletes = true
	case "-print0":
		e.separator = "\x00"
	case "-print", "-depth", "-xdev", "-a", "-and", "-prune", "-quit":
	case "-name", "-iname", "-path", "-wholename", "-type":
		test := findTest{name: word, value: args.next(), isNegated: isNegated}
		e.tests = append(e.tests, test)
		if word != "-type" && test.value != "*" {
			e.isFiltered = true
		}
	default:
		e.isFiltered = true
		e.isOpaque = true
		if text.Listed(otherFindValues, word) {
			args.next()
		}
	}
}

func (e findExpression) accepts(name string, isDir bool, depth int) bool {
	rejects := func(t findTest) bool { return t.matches(name, isDir) == t.isNegated }
	return depth >= e.minDepth && !slices.ContainsFunc(e.tests, rejects)
}

func (t findTest) matches(name string, isDir bool) bool {
	subject, glob := path.Base(name), t.value
	switch t.name {
	case "-type":
		return (t.value == "d") == isDir
	case "-iname":
		subject = strings.ToLower(subject)
		glob = strings.ToLower(glob)
	case "-path", "-wholename": // here "*" matches a slash too, so the slashes are hidden
		subject = strings.ReplaceAll(name, "/", "\x01")
		glob = strings.ReplaceAll(glob, "/", "\x01")
	}
	matched, _ := path.Match(glob, subject)
	return matched
}
