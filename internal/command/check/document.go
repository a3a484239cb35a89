package check

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hookhost/hookhost/host"
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// document is the input of `check` without --diff, in the format that the tool
// Polydeukes defines. docs/ci.md describes it.
type document struct {
	// ToolCalls and Spawns are what is judged.
	ToolCalls []toolCall `json:"toolCalls"`
	Spawns    []spawn    `json:"subagentSpawns"`
	// Messages are only checked for their form. Those of Session can lift a policy.
	Messages []message `json:"userMessages"`
	Tools    *tools    `json:"tools"`
	Session  *history  `json:"session"`
}

type spawn struct {
	Kind string `json:"kind"`
}

// tools says what the tools of the calls do.
type tools struct {
	// Mutating names those that write a file, and Shell those that run a command.
	Mutating []string `json:"mutating"`
	Shell    []string `json:"shell"`
	// CommandArgs names the arguments that may hold the command.
	CommandArgs []string `json:"commandArgs"`
}

// history is what happened in the session before the calls that are judged.
type history struct {
	Messages  []message  `json:"userMessages"`
	ToolCalls []toolCall `json:"toolCalls"`
}

type message struct {
	Text string  `json:"text"`
	Time float64 `json:"timestampMs"`
}

type toolCall struct {
	Name      string         `json:"name"`
	Args      map[string]any `json:"args"`
	Succeeded bool           `json:"succeeded"`
	Change    *fileChange    `json:"fileChange"`
}

// The names of the calls that stand for a file in git's index.
const (
	stagedWrite  = "staged-write"
	stagedDelete = "staged-delete"
)

type fileChange struct {
	Kind string  `json:"kind"`
	Path string  `json:"path"`
	Pre  *string `json:"pre"`
	Post *string `json:"post"`
}

// The kinds of a fileChange.
const (
	created  = "create"
	modified = "modify"
	deleted  = "delete"
)

func parseDocument(data []byte) (document, error) {
	data = disk.Text(data)
	if len(bytes.TrimSpace(data)) == 0 {
		return document{}, fault.New("there is nothing on standard input",
			"pipe in a JSON document, or a diff with --diff")
	}
	// These tell a key that is null from one that is left out.
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(data, &keys); err != nil {
		return document{}, fault.Wrap(fmt.Errorf("the input is not a JSON object (%w)", err), "for a diff, pass --diff")
	}
	var doc document
	err := json.Unmarshal(data, &doc)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		const format = "the document's `%s` is malformed: it can't be a JSON %s"
		return document{}, fmt.Errorf(format, wrong.Field, wrong.Value)
	}
	return doc, doc.check(keys)
}

// check reports the first thing that the document lacks, or must not have.
func (d document) check(keys map[string]json.RawMessage) error {
	switch {
	case keys["world"] != nil:
		return fault.New("the document has a `world` key, and files are read only from the working tree", "remove it")
	case d.ToolCalls == nil:
		return errors.New("the document has no `toolCalls` list")
	case keys["tools"] != nil && !d.Tools.isComplete():
		return errors.New("the document's `tools` is malformed: " +
			"it needs the lists `mutating`, `shell` and `commandArgs`")
	case keys["session"] != nil && !d.Session.isComplete():
		return errors.New("the document's `session` is malformed: it needs the lists `userMessages` and `toolCalls`")
	}
	for i, t := range d.ToolCalls {
		if t.Name == "" {
			return fmt.Errorf("`toolCalls[%d]` has no `name`", i)
		}
		if t.Change != nil && !t.Change.isComplete() {
			return fmt.Errorf("`toolCalls[%d].fileChange` needs a `path`, and a `kind` of create, modify or delete", i)
		}
	}
	return nil
}

func (t *tools) isComplete() bool {
	if t == nil || t.Mutating == nil || t.Shell == nil || t.CommandArgs == nil {
		return false
	}
	return len(t.Shell) == 0 || len(t.CommandArgs) > 0
}

func (h *history) isComplete() bool {
	return h != nil && h.Messages != nil && h.ToolCalls != nil
}

func (c *fileChange) isComplete() bool {
	return c.Path != "" && slices.Contains([]string{created, modified, deleted}, c.Kind)
}

func (t *tools) isShell(name string) bool { return t != nil && slices.Contains(t.Shell, name) }

func (t *tools) mutates(name string) bool { return t != nil && slices.Contains(t.Mutating, name) }

func (t toolCall) isStaged() bool { return t.Name == stagedWrite || t.Name == stagedDelete }

// command returns, a line each, all the arguments that may hold a command.
func (t toolCall) command(keys []string) string {
	lines := ""
	for _, key := range keys {
		if line, ok := t.Args[key].(string); ok {
			lines += line + "\n"
		}
	}
	return lines
}

// fileChange returns what the call does to a file. Its Path is "" if it names none.
func (t toolCall) fileChange() host.FileChange {
	if c := t.Change; c != nil {
		return host.FileChange{
			Path:    c.Path,
			Creates: c.Kind == created,
			Deletes: c.Kind == deleted,
			Before:  c.Pre,
			After:   c.Post,
		}
	}
	change := host.FileChange{Deletes: t.Name == stagedDelete}
	for _, key := range []string{"file_path", "filePath", "notebook_path", "path"} {
		if path, ok := t.Args[key].(string); ok {
			change.Path = path
			break
		}
	}
	return change
}
