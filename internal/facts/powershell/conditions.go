package powershell

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/powershell/pwsh"
	"github.com/hookhost/hookhost/internal/text"
)

// A condition is decided only by $true, $false and settled parameters. Any other
// variable may have got its value in a branch that is not taken.

// keywordOf returns the keyword that a stage begins with, in lower case, or "".
func keywordOf(stage pwsh.Stage) string {
	if stage.Form != pwsh.Keyword {
		return ""
	}
	return strings.ToLower(stage.Words[0].Bare())
}

// A chain follows an if through its elseifs and its else, which are statements of their own.
type chain struct {
	// isTaken says that one of its branches so far surely runs.
	isTaken bool
	// mayBeTaken says that one of them may run.
	mayBeTaken bool
}

// enters says whether a statement runs: effect.Succeeded if it surely does, and
// effect.Failed if it is a branch that is ruled out.
func (ps *interpreter) enters(statement pwsh.Pipeline, c *chain) effect.Status {
	stage := statement.Stages[0]
	keyword := keywordOf(stage)
	if keyword != "elseif" && keyword != "else" {
		*c = chain{}
	}
	status := effect.Succeeded
	switch {
	case c.isTaken:
		return effect.Failed
	case statement.Assigns != "":
		status = effect.Undecided
	case keyword == "if" || keyword == "elseif":
		status = ps.condition(stage.Words[1:min(len(stage.Words), 2)])
	case keyword != "else":
		return effect.Undecided
	}
	c.isTaken = status == effect.Succeeded
	if c.isTaken && c.mayBeTaken {
		status = effect.Undecided
	}
	c.mayBeTaken = c.mayBeTaken || status != effect.Failed
	return status
}

// leaves reports whether a branch ends in `return` or `exit`.
func leaves(branch pwsh.Stage) bool {
	block := branch.Words[len(branch.Words)-1].Parts[0].Block
	return len(block) > 0 && block[len(block)-1].Stages[0].Leaves
}

// condition decides tests that -and and -or join. Those two bind alike, from the left.
// Once a test is undecided so is the whole, since that test may run a command.
func (ps *interpreter) condition(words []pwsh.Word) effect.Status {
	isJoint := func(word pwsh.Word) bool { return text.Listed("-and -or", strings.ToLower(word.Bare())) }
	status := effect.Succeeded
	for joint := "-and"; status != effect.Undecided; {
		end := slices.IndexFunc(words, isJoint)
		if end < 0 {
			end = len(words)
		}
		if isNeeded := strings.EqualFold(joint, "-and") == (status == effect.Succeeded); isNeeded {
			status = ps.test(words[:end])
		}
		if end == len(words) {
			break
		}
		joint = words[end].Bare()
		words = words[end+1:]
	}
	return status
}

// test decides `$a`, `-not $a`, `$a -eq 'text'` and `$a -ne 'text'`.
func (ps *interpreter) test(words []pwsh.Word) effect.Status {
	const comparison = 3
	switch {
	case len(words) == 1:
		return ps.truth(words[0])
	case len(words) == 2 && (strings.EqualFold(words[0].Bare(), "-not") || words[0].Bare() == "!"):
		return ps.truth(words[1]).Not()
	case len(words) != comparison:
		return effect.Undecided
	}
	value, isSettled := ps.settledValue(words[0])
	literal, isLiteral := literalOf(words[2])
	if !isSettled || !isLiteral || !words[2].Quoted {
		return effect.Undecided
	}
	switch strings.ToLower(words[1].Bare()) {
	case "-eq":
		return effect.StatusOf(strings.EqualFold(value, literal))
	case "-ne":
		return effect.StatusOf(!strings.EqualFold(value, literal))
	}
	return effect.Undecided
}

func (ps *interpreter) truth(word pwsh.Word) effect.Status {
	if len(word.Parts) == 2 && word.Parts[0].Text == "!" && !word.Quoted {
		return ps.truth(pwsh.Word{Parts: word.Parts[1:]}).Not()
	}
	if inner := inBrackets(word); inner != nil {
		return ps.condition(inner)
	}
	value, isSettled := ps.settledValue(word)
	// As text these two are true, and as a boolean or a number they are not.
	if !isSettled || value == "false" || value == "0" {
		return effect.Undecided
	}
	return effect.StatusOf(value != "")
}

// inBrackets returns the words of the one expression in a word such as ($a -eq 'b'), or nil.
func inBrackets(word pwsh.Word) []pwsh.Word {
	group := word.Parts[0].Group
	if len(word.Parts) > 1 || word.Parts[0].Opaque || len(group) != 1 {
		return nil
	}
	stages := group[0].Stages
	if group[0].Assigns != "" || len(stages) > 1 || stages[0].Form != pwsh.Expression {
		return nil
	}
	return stages[0].Words
}

// settledValue returns the value of a word that is just a settled variable.
func (ps *interpreter) settledValue(word pwsh.Word) (value string, isSettled bool) {
	part := word.Parts[0]
	switch {
	case len(word.Parts) > 1 || word.Quoted || part.Opaque:
		return "", false
	case part.Variable == "true":
		return "true", true
	case part.Variable == "false":
		return "", true
	}
	value, isSettled = ps.settled[part.Variable]
	return value, isSettled
}

func literalOf(word pwsh.Word) (text string, isLiteral bool) {
	part := word.Parts[0]
	return part.Text, len(word.Parts) == 1 && part.Variable == "" && part.Group == nil && part.Block == nil
}

// chosenCases returns the blocks that `switch ($name) { … }` runs, if that can be decided.
func (ps *interpreter) chosenCases(words []pwsh.Word) (chosen []pwsh.Word, isDecided bool) {
	const plainSwitch = 3 // one with an option, such as -Regex, has more words
	if len(words) != plainSwitch || len(inBrackets(words[1])) != 1 {
		return nil, false
	}
	value, isSettled := ps.settledValue(inBrackets(words[1])[0])
	var cases []pwsh.Word
	for _, statement := range words[2].Parts[0].Block {
		cases = append(cases, statement.Stages[0].Words...)
	}
	if !isSettled || len(cases)%2 != 0 {
		return nil, false
	}
	var otherwise []pwsh.Word
	for pair := range slices.Chunk(cases, 2) {
		label, isLiteral := literalOf(pair[0])
		switch {
		case !isLiteral || pair[1].Parts[0].Block == nil:
			return nil, false
		case strings.EqualFold(pair[0].Bare(), "default"):
			otherwise = pair[1:]
		case strings.EqualFold(label, value):
			chosen = append(chosen, pair[1])
		}
	}
	if chosen == nil {
		return otherwise, true
	}
	return chosen, true
}
