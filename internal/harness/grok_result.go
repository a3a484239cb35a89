package harness

import (
	"encoding/json"
	"maps"

	"github.com/hookhost/hookhost/sdk"
)

// In Grok a tool's result is an object, whose "type" says which members it has. Grok
// takes a masked one back only in the same shape.

const (
	// grokCommandText is what the model reads of a command's result.
	grokCommandText = "output_for_prompt"
	// grokSearchBytes is what it reads of a search's, as a list of numbers.
	grokSearchBytes = "stdout"
)

// readGrokResult completes the call of a tool that has run.
func readGrokResult(x *Exchange) {
	c := x.Call
	result := asObject(x.payload["toolResult"])
	c.ShowsJobs = x.args.texts("task_ids", "task_id")
	if x.payload.flag("toolResultTruncated") {
		c.Redacts = false // it came as cut text, which Grok would not take back
	}
	if numbers, isList := result[grokSearchBytes].([]any); isList {
		x.response = withMember(result, grokSearchBytes, textOfBytes(numbers))
		c.Content.Output = flatten(x.response)
	}

	wasSentToBackground := x.args.flag("background", "is_background") || c.Tool.Name == "monitor"
	switch {
	case result.text("type") == "SubagentCompleted":
		noteSubagentResult(c, result.text("output"))
	case result.text("type") == "BackgroundTaskStarted":
		x.noteStartedInBackground(result.text("task_id"))
	case c.Tool.Kind == sdk.KindShell && wasSentToBackground:
		noteBackground(c, "")
	case result.number("exit_code") != 0 || result.flag("timed_out"):
		c.Succeeded = false
	}
}

// maskedGrokResult puts a masked output back into the shape of the tool's result.
func maskedGrokResult(x *Exchange, output any) any {
	result := asObject(x.payload["toolResult"])
	if result.has(grokCommandText) {
		withoutRawBytes := withMember(result, "output", []any{})
		return withMember(withoutRawBytes, grokCommandText, output)
	}
	if _, isList := result[grokSearchBytes].([]any); isList {
		search := asObject(output)
		return withMember(search, grokSearchBytes, bytesOfText(search.text(grokSearchBytes)))
	}
	return output
}

// withMember returns a copy of an object in which a key has a value.
func withMember(members map[string]any, key string, value any) map[string]any {
	members = maps.Clone(members)
	members[key] = value
	return members
}

// textOfBytes reads [104, 105] as "hi".
func textOfBytes(numbers []any) string {
	text := make([]byte, len(numbers))
	for i, item := range numbers {
		number, _ := item.(json.Number)
		value, _ := number.Int64()
		text[i] = byte(value)
	}
	return string(text)
}

// bytesOfText is the reverse of textOfBytes. A []byte would be encoded as base64.
func bytesOfText(text string) []int {
	numbers := make([]int, len(text))
	for i := range numbers {
		numbers[i] = int(text[i])
	}
	return numbers
}
