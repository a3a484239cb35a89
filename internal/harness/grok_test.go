package harness

import (
	"strings"
	"testing"

	"github.com/hookhost/hookhost/internal/engine/verdict"
	"github.com/hookhost/hookhost/sdk"
)

func TestGroksResultIsMaskedInItsOwnShape(t *testing.T) {
	for _, test := range []struct{ tool, result, want string }{
		{
			tool:   "run_terminal_command",
			result: `{"type": "Bash", "output": [75, 61, 120, 121], "output_for_prompt": "K=xy", "exit_code": 0}`,
			want:   `{"exit_code":0,"output":[],"output_for_prompt":"K=[redacted]","type":"Bash"}`,
		},
		{
			tool:   "read_file",
			result: `{"type": "ReadFile", "FileContent": {"content": "K=xy", "total_lines": 1}}`,
			want:   `{"FileContent":{"content":"K=[redacted]","total_lines":1},"type":"ReadFile"}`,
		},
		{
			tool:   "grep",
			result: `{"type": "GrepSearch", "stdout": [75, 61, 120, 121], "stderr": []}`,
			want:   `{"stderr":[],"stdout":[75,61,91,114,101,100,97,99,116,101,100,93],"type":"GrepSearch"}`,
		},
	} {
		payload := `{"hookEventName": "post_tool_use", "toolName": "` + test.tool + `", "toolResult": ` + test.result + "}"
		x, err := dialect(t, "grok").Read([]byte(payload), "", "/")
		if err != nil {
			t.Fatal(err)
		}
		if x.Call.Content.Output != "K=xy" {
			t.Errorf("%s: the policies see %q", test.tool, x.Call.Content.Output)
		}
		reply := string(x.Reply(verdict.Verdict{}, verdict.Effects{Masks: []sdk.Span{{Start: 2, End: 4}}}))
		if !strings.Contains(reply, `"updatedToolOutput":`+test.want) {
			t.Errorf("%s: got %s", test.tool, reply)
		}
	}
}
