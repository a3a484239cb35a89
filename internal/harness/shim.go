package harness

import (
	"embed"
	"strings"
)

// OpenCode and Pi load JavaScript. Their shims send a payload in Claude Code's
// shape, and act on the reply below.

//go:embed shims
var shims embed.FS

// ShimLine begins the line of a shim that holds the hook's command line.
const ShimLine = "const line = "

func shim(name string) func(line string) string {
	return func(line string) string {
		common, _ := shims.ReadFile("shims/common.js")
		own, _ := shims.ReadFile("shims/" + name + ".js")
		return strings.Replace(string(common), ShimLine+`""`, ShimLine+string(Encode(line)), 1) + "\n" + string(own)
	}
}

func replyShim(_ *Exchange, a answer) any {
	reply := object{}
	switch {
	case a.deny:
		return object{"decision": "deny", "reason": a.text}
	case a.ask:
		return object{"decision": "ask", "reason": a.text}
	case a.text != "":
		reply["message"] = a.text
	}
	if a.output != nil {
		reply["output"] = a.output
	}
	return unlessEmpty(reply)
}
