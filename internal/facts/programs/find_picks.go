package programs

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk/options"
)

// A findTrial evaluates find's whole expression, operators and all, for one entry.
// A test that takes more than a name and a type, such as -mtime, may hold or not.
type findTrial struct {
	rest      findArguments
	name      string
	isDir     bool
	isSymlink bool
	// suppose, if set, answers the tests of what an entry is, and then no entry is needed.
	suppose func(test, value string) effect.Pick

	// These say whether the evaluation reaches each kind of action.
	removes     effect.Pick
	removesTree effect.Pick
	prunes      effect.Pick
}

// picks returns which files below a start the expression deletes, by -delete or
// by running rm on them or on a folder above them.
func (e findExpression) picks(start string, expression []string) func(string, bool) effect.Pick {
	return func(below string, isSymlink bool) effect.Pick {
		names := []string{start}
		if below != "." {
			names = append([]string{strings.TrimSuffix(start, "/")}, strings.Split(below, "/")...)
		}
		picked, reached := effect.Leaves, effect.Takes
		for depth := e.minDepth; depth < len(names) && depth <= e.maxDepth; depth++ {
			trial := findTrial{rest: expression, name: strings.Join(names[:depth+1], "/"), isDir: depth < len(names)-1}
			trial.isSymlink = isSymlink && !trial.isDir
			trial.either(reached)
			picked = max(picked, trial.removesTree)
			if !trial.isDir {
				picked = max(picked, trial.removes)
			}
			reached = min(reached, trial.prunes.Not())
		}
		return picked
	}
}

func (t *findTrial) isAt(words string) bool { return len(t.rest) > 0 && text.Listed(words, t.rest[0]) }

// either evaluates `A -o B`. Like the other steps, it is told whether find gets
// this far, and returns whether its part of the expression holds.
func (t *findTrial) either(reached effect.Pick) effect.Pick {
	holds := t.both(reached)
	for t.isAt("-o -or ,") {
		if t.rest.next() == "," {
			holds = effect.Leaves
		}
		holds = max(holds, t.both(min(reached, holds.Not())))
	}
	return holds
}

func (t *findTrial) both(reached effect.Pick) effect.Pick {
	holds := effect.Takes
	for len(t.rest) > 0 && !t.isAt("-o -or , )") {
		holds = min(holds, t.one(min(reached, holds)))
	}
	return holds
}

func (t *findTrial) one(reached effect.Pick) effect.Pick {
	word := t.rest.next()
	switch {
	case t.suppose == nil:
	case text.Listed("-name -iname -path -wholename -type", word):
		return t.suppose(word, t.rest.next())
	case word == "-empty":
		return t.suppose(word, "")
	}
	switch word {
	case "!", "-not":
		return t.one(reached).Not()
	case "(":
		holds := t.either(reached)
		t.rest.next()
		return holds
	case "-name", "-iname", "-path", "-wholename":
		return pickIf(findTest{name: word, value: t.rest.next()}.matches(t.name, t.isDir))
	case "-type":
		return pickIf(strings.Contains(t.rest.next(), t.typeLetter()))
	case "-empty", "-false": // what is empty has nothing to lose
		return effect.Leaves
	case "-delete":
		t.removes = max(t.removes, reached)
	case "-prune":
		t.prunes = max(t.prunes, reached)
	case "-exec", "-execdir", "-ok", "-okdir":
		return t.run(t.rest.command(), reached)
	case "-maxdepth", "-mindepth", "-printf", "-fprint", "-regextype":
		t.rest.next()
	case "-a", "-and", "-true", "-print", "-print0", "-ls", "-depth", "-xdev", "-mount":
	default:
		if text.Listed(otherFindValues, word) {
			t.rest.next()
		}
		return effect.MayTake
	}
	return effect.Takes
}

func (t *findTrial) run(command findCommand, reached effect.Pick) effect.Pick {
	if !command.removesWhatIsFound() {
		return effect.MayTake
	}
	t.removes = max(t.removes, reached)
	if removeOptions.Parse(command.argv[1:], options.GNU).Has("recursive") {
		t.removesTree = max(t.removesTree, reached)
	}
	return effect.Takes
}

func (t *findTrial) typeLetter() string {
	switch {
	case t.isDir:
		return "d"
	case t.isSymlink:
		return "l"
	}
	return "f"
}

func pickIf(holds bool) effect.Pick {
	if holds {
		return effect.Takes
	}
	return effect.Leaves
}

// removesWhatIsFound reports whether the command is rm, with "{}" as its one operand.
func (c findCommand) removesWhatIsFound() bool {
	if len(c.argv) == 0 || path.Base(c.argv[0]) != "rm" {
		return false
	}
	return slices.Equal(removeOptions.Parse(c.argv[1:], options.GNU).Operands, []string{"{}"})
}

// recordPicks records the acts of an expression that deletes.
func (e findExpression) recordPicks(p *effect.Process) {
	if !e.deletes && !slices.ContainsFunc(e.commands, findCommand.removesWhatIsFound) {
		return
	}
	for _, start := range e.starts {
		p.Acting(effect.Act{
			Kind:        effect.Removes,
			Path:        start,
			Recursive:   true,
			OnLink:      true,
			Picks:       e.picks(start, expressionIn(p.Args())),
			PicksRemade: e.remadeBelow(p, start) != nil,
		})
	}
}
