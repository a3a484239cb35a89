package compare

import (
	"encoding/json"
	"slices"

	"github.com/hookhost/hookhost/sdk"
)

// requests are the fields of a route that only ask for facts. Every other is a condition.
var requests = []string{"content", "push", "digests", "stdin", "branch", "tracked", "attributes"}

// ofRoutes compares the calls that a plugin is shown.
func (c *Changes) ofRoutes(plugin string, old, now []sdk.Route) {
	for _, route := range old {
		if !isCovered(route, now) {
			c.Add(Weakens, OfRoute, plugin, "it loses the route %s", encode(route))
		}
	}
	for _, route := range now {
		if !isCovered(route, old) {
			c.Add(Tightens, OfRoute, plugin, "it gains the route %s", encode(route))
		}
	}
}

func isCovered(route sdk.Route, by []sdk.Route) bool {
	narrow := fieldsOf(route)
	return slices.ContainsFunc(by, func(other sdk.Route) bool { return covers(fieldsOf(other), narrow) })
}

// covers reports whether one route describes every call that another does, and asks for as much.
func covers(wide, narrow map[string][]string) bool {
	if len(wide["remote"]) != len(narrow["remote"]) { // it changes what the other conditions are about
		return false
	}
	for _, field := range keysOfEither(wide, narrow) {
		isRequest := slices.Contains(requests, field)
		if !isRequest && len(wide[field]) == 0 {
			continue
		}
		addsCondition := !isRequest && len(narrow[field]) == 0
		if addsCondition || len(without(narrow[field], wide[field])) > 0 {
			return false
		}
	}
	return true
}

// fieldsOf returns the entries of each field that is set, by its name in the ABI.
func fieldsOf(route sdk.Route) map[string][]string {
	if len(route.Events) == 0 {
		route.Events = []sdk.Event{sdk.Before}
	}
	var values map[string]any
	_ = json.Unmarshal([]byte(encode(route)), &values) // it has just been encoded
	fields := map[string][]string{}
	for name, value := range values {
		fields[name] = entriesOf(value)
		if _, isTable := value.(map[string]any); isTable { // an empty one counts too
			fields[name] = append(fields[name], "{}")
		}
	}
	return fields
}
