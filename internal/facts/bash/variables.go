package bash

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/text"
)

// ownVariables are those that a shell sets itself, to something that can't be known.
const ownVariables = "$ ! ? - _ # SRANDOM PPID BASHPID UID EUID SECONDS LINENO OSTYPE EPOCHSECONDS"

// variable returns a variable or a parameter as an expansion sees it.
func (sh shell) variable(w *world, name string) expand.Variable {
	if e, ok := w.table[variableKey(name)]; ok {
		return e.Variable
	}
	params := w.params()
	if n, err := strconv.Atoi(name); err == nil {
		return positional(params, n)
	}
	// The expander asks for "HOME name" to expand ~name.
	isOthersHome := strings.HasPrefix(name, "HOME ")
	switch {
	case name == "@" || name == "*":
		return listValue(append([]string{}, params...))
	case name == "#" && isKnown(listValue(params)):
		return stringValue(strconv.Itoa(len(params)))
	case name == "?" && w.status == effect.Succeeded:
		return stringValue("0")
	case name == "PWD":
		return stringValue(w.dir)
	case name == "IFS":
		return stringValue(" \t\n")
	case name == "SHELL" || name == "BASH":
		return stringValue("/bin/bash")
	case strings.HasPrefix(name, "HOME :"): // but for bash a colon ends the name, as in ~:/mnt
		return stringValue(sh.variable(w, "HOME").String() + strings.TrimPrefix(name, "HOME "))
	case text.Listed(ownVariables, name) || isOthersHome:
		return stringValue(mark.Unknown)
	}
	return stringValue(sh.line.InheritedVariable(name))
}

// positional returns $0, $1 and so on.
func positional(params []string, n int) expand.Variable {
	switch {
	case n <= 0:
		return stringValue("bash")
	case n <= len(params):
		return stringValue(params[n-1])
	case !isKnown(listValue(params)):
		return stringValue(mark.Unknown)
	}
	return expand.Variable{}
}

// isKnown reports whether a value holds no mark.
func isKnown(v expand.Variable) bool {
	isUnknown := func(s string) bool { return !mark.Known(s) }
	return mark.Known(v.Str) &&
		!slices.ContainsFunc(v.List, isUnknown) &&
		!slices.ContainsFunc(slices.Collect(maps.Values(v.Map)), isUnknown)
}

// isSurelyUnset reports whether neither the line nor the harness sets a variable.
func (sh shell) isSurelyUnset(w *world, name string) bool {
	_, isInherited := sh.line.Ambient.Lookup(name)
	_, isSet := w.table[variableKey(name)]
	return !isSet && !isInherited && !w.has(anySetKey) && sh.variable(w, name).Str == mark.Blank
}

// assign gives a variable a value, and keeps its attributes.
func (sh shell) assign(w *world, name string, v expand.Variable) {
	if reference := w.table[variableKey(name)]; reference.Kind == expand.NameRef && v.Kind != expand.NameRef {
		name = reference.Str
	}
	if w.has(key{readonlyKind, name}) {
		return
	}
	old, isDeclared := w.table[variableKey(name)]
	_, isInherited := sh.line.Ambient.Lookup(name)
	wasExported := old.Exported || (isInherited && !isDeclared)
	v.Exported = v.Exported || wasExported || w.hasOption(allExport)

	const bytesPerElement, bytesPerCopiedEntry = 16, 8
	sh.line.Budget.Produce(0, len(v.Str)+bytesPerElement*(len(v.List)+len(v.Map)))
	if w.isShared {
		sh.line.Budget.Produce(0, bytesPerCopiedEntry*len(w.table))
	}
	w.put(variableKey(name), entry{Variable: v})
}

// assignedValue returns the value that NAME=… gives its variable.
func (sh shell) assignedValue(w *world, a *syntax.Assign) expand.Variable {
	defer sh.line.Unseen(sh.line.Position())
	old := sh.variable(w, a.Name.Value)
	if a.Array != nil {
		return sh.arrayValue(w, old, a)
	}
	value := sh.expand(w, a.Value, expand.AssignValue)
	switch {
	case a.Index != nil:
		return sh.withElement(w, old, a.Index, value)
	case a.Append:
		return stringValue(old.String() + value)
	}
	return stringValue(value)
}

// arrayValue returns the value of NAME=(…).
func (sh shell) arrayValue(w *world, old expand.Variable, a *syntax.Assign) expand.Variable {
	var list []string
	if a.Append {
		list = slices.Clone(old.List)
	}
	pairs := map[string]string{}
	for _, element := range a.Array.Elems {
		if index, ok := element.Index.(*syntax.Word); ok {
			pairs[sh.literal(w, index)] = sh.literal(w, element.Value)
		}
		if element.Value != nil {
			list = append(list, sh.words(w, element.Value)...)
		}
	}
	if old.Kind == expand.Associative {
		return expand.Variable{Set: true, Kind: expand.Associative, Map: pairs}
	}
	return listValue(list)
}

// withElement returns an array after NAME[index]=value.
func (sh shell) withElement(w *world, old expand.Variable, index syntax.ArithmExpr, value string) expand.Variable {
	if word, ok := index.(*syntax.Word); ok && old.Kind == expand.Associative {
		pairs := map[string]string{}
		maps.Copy(pairs, old.Map)
		pairs[sh.literal(w, word)] = value
		return expand.Variable{Set: true, Kind: expand.Associative, Map: pairs}
	}
	i, ok := sh.number(w, index)
	if !ok || i < 0 {
		return listValue([]string{mark.Unknown})
	}
	list := slices.Clone(old.List)
	if i >= len(list) {
		return listValue(append(list, value))
	}
	list[i] = value
	return listValue(list)
}

func (b builtin) unset() result {
	parsed := b.parse("")
	for _, name := range parsed.Operands {
		_, isVariable := b.w.table[variableKey(name)]
		meansFunction := parsed.Has("f") || (!isVariable && !parsed.Has("v"))
		if meansFunction {
			b.w.remove(functionKey(name))
		}
		if !parsed.Has("f") && !b.w.has(key{readonlyKind, name}) {
			b.w.put(variableKey(name), entry{}) // which hides an inherited value
		}
	}
	return b.end(effect.Succeeded)
}
