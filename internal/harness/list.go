package harness

import (
	"fmt"
	"strings"
	"sync"

	"github.com/hookhost/hookhost/internal/text/fault"
)

// dialects is built on first use: every hook would pay for a package init.
var dialects struct {
	once sync.Once
	list []*Dialect
}

// All returns every dialect, in order of name.
func All() []*Dialect {
	dialects.once.Do(func() {
		dialects.list = []*Dialect{
			amp(),
			antigravity(),
			claude(),
			cline(),
			codex(),
			copilot(),
			crush(),
			cursor(),
			droid(),
			gemini(),
			goose(),
			grok(),
			openCode(),
			pi(),
			qwen(),
			vsCode(),
			windsurf(),
		}
	})
	return dialects.list
}

// Names returns what --harness takes.
func Names() []string {
	var names []string
	for _, d := range All() {
		names = append(names, d.Name)
	}
	return names
}

// Named returns a harness's dialect.
func Named(name string) (*Dialect, error) {
	for _, d := range All() {
		if d.Name == name {
			return d, nil
		}
	}
	return nil, fault.New(fmt.Sprintf("%.40q is no harness", name), "--harness takes "+strings.Join(Names(), ", "))
}

// Uncovered is a harness that hookhost can't guard.
type Uncovered struct {
	Name string `json:"name"`
	Why  string `json:"why"`
}

// NotCovered lists the harnesses that people ask about and that have no dialect.
func NotCovered() []Uncovered {
	return []Uncovered{
		{Name: "Kiro", Why: "its tools' arguments are not confirmed"},
		{Name: "DeepSeek harness", Why: "it runs hooks only through an opt-in plugin"},
	}
}
