package follow

import (
	"encoding/json"

	"github.com/hookhost/hookhost/internal/text/jsonc"
)

// readJSON reads a file that may have comments and trailing commas, which turbo allows in
// its own and bun in a package.json. It reports whether there is such a file.
func readJSON(files Files, path string, into any) bool {
	source, ok := files.Source(path)
	_ = json.Unmarshal(jsonc.Standard([]byte(source)), into) // a field of the wrong type leaves the rest good
	return ok
}
