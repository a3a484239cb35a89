package pattern

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// Sources name the places from which a use takes some values:
//
//	--host       the value of an option
//	$PGHOST      a variable that the line sets
//	#2  #2..     the second operand; that and all after it
//	last         the last operand
//	after:rm     the operands after the first "rm", wherever that stands
//	earlier:use  the NAME of a command `use NAME`, earlier in the call
//	.query       a field of a tool's input
//	input        all of a tool's input, as JSON
//	stdin        the standard input
//	url          the address of each HTTP request
//	body         the data that each HTTP request is given whole
//	sent:query   a field of each HTTP request, in its data or its address
//	file:--file  the text of each file that another source names
type Sources []string

const (
	filePrefix    = "file:"
	afterPrefix   = "after:"
	earlierPrefix = "earlier:"
	sentPrefix    = "sent:"
)

// ReadSources reads a list of them.
func ReadSources(table *sdk.Config, key string) Sources {
	sources := table.Strings(key)
	for _, source := range sources {
		place := strings.TrimPrefix(source, filePrefix)
		_, _, isOperand := operandRange(place)
		isOperand = isOperand || strings.HasPrefix(place, afterPrefix)
		isMarked := len(place) > 1 && strings.Contains("-$.", place[:1])
		isNamed := words.Match("last|stdin|input|url|body|"+sentPrefix+"*|"+earlierPrefix+"*", place)
		if !isOperand && !isMarked && !isNamed {
			table.Reject(key, "holds `"+source+"`, which is not such as --option, $NAME, #1, .field or stdin")
		}
	}
	return sources
}

// operandRange reads "#2" or "#2..", and returns the index of that operand.
func operandRange(source string) (index int, goesOn, ok bool) {
	number, isOperand := strings.CutPrefix(source, "#")
	number, goesOn = strings.CutSuffix(number, "..")
	position, err := strconv.Atoi(number)
	return position - 1, goesOn, isOperand && err == nil && position > 0
}

// Values returns what the sources give.
func (u *Use) Values(sources Sources) []string {
	var values []string
	for _, source := range sources {
		values = append(values, u.valuesFrom(source)...)
	}
	return values
}

func (u *Use) valuesFrom(source string) []string {
	if inner, ok := strings.CutPrefix(source, filePrefix); ok {
		var texts []string
		for _, name := range u.valuesFrom(inner) {
			texts = append(texts, u.File(name))
		}
		return texts
	}
	if markers, ok := strings.CutPrefix(source, afterPrefix); ok {
		return u.operandsAfter(markers)
	}
	if command, ok := strings.CutPrefix(source, earlierPrefix); ok {
		program, choosing, _ := strings.Cut(command, " ")
		return u.chosenEarlier(program, strings.Fields(choosing))
	}
	if source == "last" {
		return u.Operands()[max(len(u.Operands())-1, 0):]
	}
	if index, goesOn, ok := operandRange(source); ok {
		operands := u.Operands()[min(index, len(u.Operands())):]
		if goesOn {
			return operands
		}
		return operands[:min(1, len(operands))]
	}
	if key, ok := strings.CutPrefix(source, sentPrefix); ok {
		return u.sentValues(key)
	}
	if source == "body" {
		return u.bodies()
	}
	if source == "url" {
		return u.urls()
	}
	if source == "input" {
		return u.wholeInput()
	}
	switch source[0] {
	case '-':
		return u.valuesOf(source, true)
	case '.':
		return u.fieldValues(source[1:])
	case '$':
		if value, isSet := u.variable(source[1:]); isSet {
			return []string{value}
		}
		return nil
	}
	return []string{u.stdin()}
}

// operandsAfter takes alternatives as [words.Match] does.
func (u *Use) operandsAfter(markers string) []string {
	for i, operand := range u.Operands() {
		if words.Match(markers, operand) {
			return u.Operands()[i+1:]
		}
	}
	return nil
}

// chosenEarlier returns the operand after a program's verb, in the last such command before
// this one. A command that stands twice in the call gets both choices.
func (u *Use) chosenEarlier(program string, choosing verb) []string {
	// Each command of a call may ask, so only this many are searched.
	const mostCommands = 100
	commands := u.call.Commands[:min(len(u.call.Commands), mostCommands)]

	var chosen []string
	needsChoice := false
	for _, cmd := range slices.Backward(commands) {
		if isSameCommand(cmd, u.Command) {
			needsChoice = true
			continue
		}
		if !needsChoice || !words.Match(program, cmd.Name) {
			continue
		}
		operands := u.syntax.parse(cmd.Args).Operands
		if len(operands) > len(choosing) && choosing.begins(operands) {
			chosen = append(chosen, operands[len(choosing)])
			needsChoice = false
		}
	}
	return chosen
}

// texts is [Use.Values] for scripts, of which one such as @FILE or file://FILE is read.
func (u *Use) texts(sources Sources) []string {
	var texts []string
	for _, text := range u.Values(sources) {
		if text == sdk.Unknown {
			text = u.substitutedFile()
		}
		for _, prefix := range []string{"@", "file://"} {
			name, isFile := strings.CutPrefix(text, prefix)
			if isFile && !strings.ContainsAny(name, " \n") {
				text = u.File(name)
			}
		}
		if text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// File returns the text of a file that the command names, or its input for "-".
// It is "" if that can't be read, as a file at another place can't.
func (u *Use) File(name string) string {
	if name == "-" || name == "/dev/stdin" {
		return u.stdin()
	}
	if len(u.Where) > 0 {
		return ""
	}
	text, isCut, _ := u.call.ReadNamed(u.Command.Path(name))
	if isCut {
		return text + " " + sdk.Unknown
	}
	return text
}
