package inline

import (
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

// variables holds, by name, the value that each variable was last given.
type variables map[string]value

// newVariables returns those that any code begins with. A name may have dots in it.
func newVariables() variables {
	vars := variables{
		"sys.executable":   stringValue("python3"),
		"process.execPath": stringValue("node"),
		"process.env.HOME": pathValue("~"),
		"Dir.home":         pathValue("~"),
	}
	for _, name := range []string{"True", "true"} {
		vars[name] = stringValue("true")
	}
	for _, name := range []string{"False", "false", "None", "null", "undefined"} {
		vars[name] = value{words: []string{sdk.Unknown}, isFalse: true}
	}
	return vars
}

// evaluate works out an expression that is made of literals, variables, "+",
// Path's "/" and the functions that callResult knows. Any other is unknown.
func (vars variables) evaluate(tokens []token) value {
	if rest, isSpread := cutSpread(tokens); isSpread {
		spread := vars.evaluate(rest)
		if !spread.isList {
			spread = unknownValue()
		}
		spread.isSpread = true
		return spread
	}
	var result value
	separator := ""
	for len(tokens) > 0 {
		term, rest := vars.cutTerm(tokens)
		result = result.joinedWith(separator, term)
		switch {
		case len(rest) == 0 || rest[0].kind == stringToken:
			// Strings that stand side by side are one string.
			separator = ""
			tokens = rest
		case len(rest) == 2 && rest[0].isWord("as"): // TypeScript's `as const`
			return result
		case rest[0].value == "+":
			separator = ""
			tokens = rest[1:]
		case rest[0].value == "/":
			separator = "/"
			tokens = rest[1:]
		case rest[0].value == "%":
			return formatted(result.text(), "%s", "%", vars.evaluate(rest[1:]).elements())
		default:
			return unknownValue()
		}
	}
	return result
}

// cutTerm evaluates what stands before the first operator: a string, a list, a
// variable or a call, with the methods that are called on it.
func (vars variables) cutTerm(tokens []token) (term value, rest []token) {
	variable, length := vars.lookUp(tokens)
	switch first := tokens[0]; {
	case first.kind == stringToken:
		term = vars.interpolate(first)
		rest = tokens[1:]
	case first.value == "[" || first.value == "(":
		var items []value
		items, rest = vars.cutList(tokens)
		term = listValue(items)
		closer := len(tokens) - len(rest) - 1
		isTuple := closer > 0 && tokens[closer-1].is(",") // as ("git",) is
		if first.value == "(" && len(items) == 1 && !isTuple {
			term = items[0] // these brackets only group
		}
	case variable.isSet():
		term = variable
		rest = tokens[length:]
	default:
		// This is a function or a module, which is read as a member of nothing known.
		term, rest = vars.cutMember(unknownValue(), tokens)
	}
	for len(rest) > 1 && rest[0].is(".") {
		term, rest = vars.cutMember(term, rest[1:])
	}
	return term, rest
}

// lookUp returns the variable that tokens begin with, and how many of them name it.
func (vars variables) lookUp(tokens []token) (variable value, length int) {
	const maxLength = 5 // as in process.env.HOME
	name := tokens[0].value
	variable, length = vars[name], 1
	for end := 3; end <= min(len(tokens), maxLength) && tokens[end-2].is("."); end += 2 {
		name += "." + tokens[end-1].value
		if vars[name].isSet() {
			variable, length = vars[name], end
		}
	}
	return variable, length
}

// interpolate fills the holes of a string.
func (vars variables) interpolate(t token) value {
	pieces := strings.Split(t.value, sdk.Unknown)
	if len(pieces) != len(t.holes)+1 || len(t.holes) > maxHoles {
		return stringValue(t.value)
	}
	filled := stringValue(pieces[0])
	for i, hole := range t.holes {
		filled = stringValue(filled.text() + vars.evaluate(hole).text() + pieces[i+1])
	}
	return filled
}

// cutSpread returns what follows the "*" of *args, or the dots of ...args.
func cutSpread(tokens []token) (rest []token, isSpread bool) {
	for _, spread := range []string{"*", "..."} {
		if hasSymbols(tokens, spread) && !hasSymbols(tokens[len(spread):], spread) {
			return tokens[len(spread):], true
		}
	}
	return tokens, false
}

// cutMember evaluates the "name" or "name(arguments)" after a receiver's dot.
func (vars variables) cutMember(receiver value, tokens []token) (result value, rest []token) {
	name := tokens[0].value
	rest = tokens[1:]
	isIndexed := len(rest) > 2 && rest[0].is("[") && rest[2].is("]")
	isPerlsEnvironment := name == "$ENV" && len(rest) > 2 && rest[0].is("{") && rest[2].is("}")
	if isIndexed || isPerlsEnvironment {
		return element(receiver, name, rest[1].value), rest[3:]
	}
	if !startsWith(rest, "(") {
		return property(receiver, name), rest
	}
	args, rest := vars.cutList(rest)
	return callResult(receiver, name, args), rest
}

// cutList evaluates the items in the bracket that tokens starts with.
func (vars variables) cutList(tokens []token) (values []value, rest []token) {
	items, rest := cutBracket(tokens)
	for _, item := range items {
		if len(item) == 0 {
			continue
		}
		v := vars.evaluate(item)
		if v.isSpread && v.isList {
			values = append(values, v.items...)
		} else {
			values = append(values, v)
		}
	}
	return values, rest
}
