package compare

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/project/tomldoc"
	"github.com/hookhost/hookhost/sdk"
)

// valueComparison compares one plugin's own keys.
type valueComparison struct {
	changes *Changes
	plugin  string
	keys    []sdk.ConfigKey
	// rules are the ids whose coming and going is told as that of a rule.
	rules []string
}

// A place is where in a config a value is.
type place struct {
	// key is as a manifest has it, such as "rule.writes".
	key string
	// shown is as a person reads it, such as "rule[no-deploy].writes".
	shown string
}

func (p place) child(name string) place {
	if p.key == "" {
		return place{key: name, shown: name}
	}
	return place{key: p.key + "." + name, shown: p.shown + "." + name}
}

func (c *Changes) ofValues(plugin string, old, now run) {
	v := valueComparison{
		changes: c,
		plugin:  plugin,
		// The first description of a key counts, so that new code can't redefine it.
		keys:  slices.Concat(old.manifest.Keys, now.manifest.Keys),
		rules: ruleIDsOf([]run{old, now}),
	}
	v.tables(place{}, old.values, now.values)
}

func (v valueComparison) describe(at place) sdk.ConfigKey {
	if i := slices.IndexFunc(v.keys, func(key sdk.ConfigKey) bool { return key.Name == at.key }); i >= 0 {
		return v.keys[i]
	}
	return sdk.ConfigKey{}
}

func (v valueComparison) tables(at place, old, now map[string]any) {
	for _, name := range keysOfEither(old, now) {
		v.values(at.child(name), old[name], now[name])
	}
}

func (v valueComparison) values(at place, old, now any) {
	if encode(old) == encode(now) {
		return
	}
	key := v.describe(at)
	oldTable, wasTable := old.(map[string]any)
	table, isTable := now.(map[string]any)
	oldNumber, wasNumber := old.(float64)
	number, isNumber := now.(float64)
	areTables := (wasTable || old == nil) && (isTable || now == nil)
	switch {
	case areTables && key.Direction == "":
		v.tables(at, oldTable, table)
	case wasNumber && isNumber:
		v.add(effectOf(key.Direction, number > oldNumber), at, "%v -> %v", oldNumber, number)
	case wasNumber || isNumber: // only the plugin knows its default
		v.add(effectOfAnyChange(key.Direction), at, "%s -> %s", shown(old), shown(now))
	case isSwitch(old) && isSwitch(now):
		v.switches(at, old, now)
	case key.Direction == "":
		v.undescribed(at, old, now)
	default:
		old, now = v.namedTables(at, old, now)
		v.entries(at, entriesOf(old), entriesOf(now))
	}
}

func isSwitch(value any) bool {
	_, isBool := value.(bool)
	return isBool || value == nil
}

// switches takes a key with a direction for false while it is unset. Another's default is unknown.
func (v valueComparison) switches(at place, old, now any) {
	direction := v.describe(at).Direction
	wasOn, _ := old.(bool)
	isOn, _ := now.(bool)
	if direction == "" || wasOn != isOn {
		v.add(effectOf(direction, isOn), at, "%s -> %s", shown(old), shown(now))
	}
}

// namedTables compares the tables that two lists have under one id, and returns the other entries.
func (v valueComparison) namedTables(at place, old, now any) (oldRest, rest any) {
	oldTables, oldRest := splitByID(old)
	tables, rest := splitByID(now)
	direction := v.describe(at).Direction
	for _, id := range keysOfEither(oldTables, tables) {
		isNew := oldTables[id] == nil
		switch {
		case !isNew && tables[id] != nil:
			v.tables(place{key: at.key, shown: at.shown + "[" + id + "]"}, oldTables[id], tables[id])
		case direction == sdk.Tightens && slices.Contains(v.rules, id): // it is told as a rule
		case isNew:
			v.add(effectOf(direction, true), at, "gains %q", id)
		default:
			v.add(effectOf(direction, false), at, "loses %q", id)
		}
	}
	return oldRest, rest
}

func splitByID(value any) (tables map[string]map[string]any, rest any) {
	list, isList := value.([]any)
	if !isList {
		return nil, value
	}
	tables = map[string]map[string]any{}
	var others []any
	for _, entry := range list {
		id := tomldoc.IDOf(entry)
		table, isTable := entry.(map[string]any)
		if isTable && id != "" && tables[id] == nil {
			tables[id] = table
		} else {
			others = append(others, entry)
		}
	}
	return tables, others
}

func (v valueComparison) entries(at place, old, now []string) {
	key := v.describe(at)
	gained, lost := without(now, old), without(old, now)
	// Where none means all, the first entries leave less, and taking the last away leaves more.
	isTurned := key.EmptyIsAll && (len(old) == 0 || len(now) == 0)
	if len(gained) > 0 {
		v.add(effectOf(key.Direction, !isTurned), at, "gains %s", strings.Join(gained, ", "))
	}
	if len(lost) > 0 {
		v.add(effectOf(key.Direction, isTurned), at, "loses %s", strings.Join(lost, ", "))
	}
}

// undescribed takes nothing for granted of a list. Its order may matter, as that of
// arguments does, and an empty one may turn a default off.
func (v valueComparison) undescribed(at place, old, now any) {
	oldEntries, entries := entriesOf(old), entriesOf(now)
	hasOthers := len(without(entries, oldEntries))+len(without(oldEntries, entries)) > 0
	switch {
	case hasOthers:
		v.entries(at, oldEntries, entries)
	case !slices.Equal(oldEntries, entries) || old == nil || now == nil:
		v.add(Weakens, at, "%s -> %s", shown(old), shown(now))
	}
}

func (v valueComparison) add(effect Effect, at place, format string, args ...any) {
	if effect == Weakens && v.describe(at).Direction == "" {
		format += ", and the plugin doesn't say which way that cuts"
	}
	v.changes.Add(effect, OfConfig, v.plugin, "`%s` "+format, append([]any{at.shown}, args...)...)
}

// effectOf returns what more of a key does, or less.
func effectOf(direction sdk.Direction, isMore bool) Effect {
	if (direction == sdk.Tightens && isMore) || (direction == sdk.Loosens && !isMore) {
		return Tightens
	}
	return effectOfAnyChange(direction)
}

func effectOfAnyChange(direction sdk.Direction) Effect {
	if direction == sdk.Neutral {
		return Neutral
	}
	return Weakens
}
