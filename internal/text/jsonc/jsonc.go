// Package jsonc reads JSON that may have comments and trailing commas.
package jsonc

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"
)

// maxContainers is how many lists and objects such a text may have. hujson recurses
// without a limit, and an overflow of the stack would end the process.
const maxContainers = 100_000

// IsPastLimit reports whether a text has too many lists and objects to be given to hujson.
func IsPastLimit(data []byte) bool {
	return bytes.Count(data, []byte("["))+bytes.Count(data, []byte("{")) > maxContainers
}

// Standard returns a text as plain JSON. One that is damaged, or past the limit, stays as it is.
func Standard(data []byte) []byte {
	if IsPastLimit(data) {
		return data
	}
	ended := slices.Concat(data, []byte("\n")) // hujson wants a last comment to end
	standard, err := hujson.Standardize(ended)
	if err != nil {
		return data
	}
	return standard
}
