package compare

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// entriesOf spells each entry of a list or a table. One value alone is a list of one.
func entriesOf(value any) []string {
	var entries []string
	switch value := value.(type) {
	case nil:
	case []any:
		for _, entry := range value {
			entries = append(entries, encode(entry))
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			for _, entry := range entriesOf(value[name]) {
				entries = append(entries, encode(name)+" = "+entry)
			}
		}
	default:
		entries = append(entries, encode(value))
	}
	return entries
}

// shown spells a value for a person.
func shown(value any) string {
	if value == nil {
		return "unset"
	}
	return encode(value)
}

// encode returns JSON that is the same for equal values, since it sorts a table's keys.
func encode(value any) string {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // what can't be encoded is given to no plugin either
	return strings.TrimSpace(encoded.String())
}
