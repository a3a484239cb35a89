package follow

import (
	"encoding/json"
	"strings"

	"github.com/tailscale/hujson"
)

// maxBrackets is how many lists and objects a file with comments may have. hujson recurses
// without a limit, and an overflow of the stack would end the process.
const maxBrackets = 10_000

// readJSON reads a file that may have comments and trailing commas, which turbo allows in
// its own and bun in a package.json. It reports whether there is such a file.
func readJSON(files Files, path string, into any) bool {
	source, ok := files.Source(path)
	data := []byte(source + "\n") // hujson wants a last comment to end
	if strings.Count(source, "[")+strings.Count(source, "{") <= maxBrackets {
		data, _ = hujson.Standardize(data) // what it can't read stays as it is
	}
	_ = json.Unmarshal(data, into) // a field of the wrong type leaves the rest good
	return ok
}
