package compare

import (
	"maps"
	"slices"
)

// union returns each entry of either list once, in order.
func union(a, b []string) []string {
	var all []string
	seen := map[string]bool{}
	for _, entry := range slices.Concat(a, b) {
		if !seen[entry] {
			all = append(all, entry)
		}
		seen[entry] = true
	}
	return all
}

// without returns the entries of a list that another lacks.
func without(list, other []string) []string {
	known := map[string]bool{}
	for _, entry := range other {
		known[entry] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(entry string) bool { return known[entry] })
}

// keysOfEither returns the first table's keys, sorted, and then those that only the second has.
func keysOfEither[V any](a, b map[string]V) []string {
	return union(slices.Sorted(maps.Keys(a)), slices.Sorted(maps.Keys(b)))
}
