package check

import (
	"time"

	"github.com/hookhost/hookhost/host"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// clockSkew is how far in the future a message's time may be.
const clockSkew = time.Minute

// judgeDocument judges each call of a document, and its staged files as one change set.
func (c Checker) judgeDocument(data []byte, report *Report) error {
	doc, err := parseDocument(data)
	if err != nil {
		return err
	}
	judge := c.project().Judge
	if doc.Session != nil {
		judge = c.replay(doc, report.Root).Judge
	}
	var staged []host.FileChange
	for _, t := range doc.ToolCalls {
		if !t.isStaged() {
			report.Calls++
			if notice := whyUnclassified(t, doc.Tools); notice != "" {
				report.Verdict.Notice(notice)
			}
			report.add(judge(c.callOf(t, doc.Tools, report.Root)))
			continue
		}
		change := t.fileChange()
		if change.Path == "" {
			return fault.New("a `"+t.Name+"` call names no file", "give it a `fileChange`")
		}
		staged = append(staged, change)
	}
	for _, s := range doc.Spawns {
		report.add(judge(host.Call{Action: host.Subagent{Type: s.Kind}, Time: c.Time}))
	}
	report.Files = len(staged)
	report.add(judge(host.Call{Action: host.NewChangeSet(staged...), Dir: report.Root, Time: c.Time}))
	return nil
}

// replay returns a session with the lifts and the labels of a document's history.
func (c Checker) replay(doc document, root string) *host.DryRun {
	session := c.project().DryRun()
	for _, m := range doc.Session.Messages {
		sent := time.UnixMilli(int64(m.Time))
		// A lift with no time, or from the future, can't be shown to be fresh.
		if m.Time > 0 && sent.Before(c.Time.Add(clockSkew)) {
			session.Judge(host.Call{Action: host.Message{Text: m.Text}, Time: sent})
		}
	}
	for _, t := range doc.Session.ToolCalls {
		past := c.callOf(t, doc.Tools, root)
		session.Replay(past)
		past.After = &host.ToolResult{Succeeded: t.Succeeded}
		session.Replay(past)
	}
	return session
}

// callOf returns the call for a use of a tool. known may be nil. A file's path
// starts at root.
func (c Checker) callOf(t toolCall, known *tools, root string) host.Call {
	tool := host.Tool{Name: t.Name, Args: t.Args}
	dir := ""
	change := t.fileChange()
	writes := t.isStaged() || known.mutates(t.Name)
	switch {
	case known.isShell(t.Name):
		tool.Does = host.Shell{Command: t.command(known.CommandArgs), PowerShell: t.Name == "PowerShell"}
	case writes && change.Path != "":
		tool.Does = actionOf(change)
		dir = root
	}
	return host.Call{Action: tool, Dir: dir, Time: c.Time}
}

func actionOf(change host.FileChange) host.Action {
	if change.Deletes {
		return host.Delete{Path: change.Path, Before: change.Before}
	}
	return host.Write{Path: change.Path, Before: change.Before, Content: change.After}
}
