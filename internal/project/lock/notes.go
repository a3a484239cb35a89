package lock

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
)

// A note is a comment below a pin that says what the pinned bytes hold, so that a diff of the
// lock can be reviewed. It is no key, since hookhost 0.1.0 refuses one that it doesn't know.
// Each begins with one of these:
const (
	ruleNote   = "rule: "   // rule: unsaved (ask, warn once saved)
	pluginNote = "plugin: " // plugin: team 1.2.0
	lockedNote = "locked: " // locked: rules/no-deploy
)

const (
	onceSaved = " once saved"
	firm      = "firm"
	// maxNote is the length at which a note is cut.
	maxNote = 200
)

// RuleNotes returns the notes of a plugin with some rules.
func RuleNotes(rules []sdk.Rule) []string {
	var notes []string
	for _, rule := range rules {
		traits := []string{string(rule.Stance)}
		if rule.WhenSaved != "" {
			traits = append(traits, string(rule.WhenSaved)+onceSaved)
		}
		if rule.Firm {
			traits = append(traits, firm)
		}
		notes = append(notes, note(ruleNote+rule.ID+" ("+strings.Join(traits, ", ")+")"))
	}
	return notes
}

// BundleNotes returns the notes of a bundle that pins some plugins, and locks some
// plugins or rules.
func BundleNotes(plugins Lock, locked []string) []string {
	var notes []string
	for _, pin := range plugins {
		notes = append(notes, note(pluginNote+pin.Name+" "+pin.Version))
	}
	for _, name := range locked {
		notes = append(notes, note(lockedNote+name))
	}
	return notes
}

// note keeps a stranger's words on one line, where they stay a comment.
func note(words string) string { return text.Clean(words, maxNote) }

// NotedRules returns the rules that a plugin's notes tell of.
func (p Pin) NotedRules() []sdk.Rule {
	var rules []sdk.Rule
	for _, line := range p.Notes {
		words, isRule := strings.CutPrefix(line, ruleNote)
		id, traits, hasTraits := strings.Cut(strings.TrimSuffix(words, ")"), " (")
		if !isRule || !hasTraits {
			continue
		}
		parts := strings.Split(traits, ", ")
		rule := sdk.Rule{ID: id, Stance: sdk.Stance(parts[0]), Firm: slices.Contains(parts, firm)}
		if len(parts) > 1 && strings.HasSuffix(parts[1], onceSaved) {
			rule.WhenSaved = sdk.Stance(strings.TrimSuffix(parts[1], onceSaved))
		}
		rules = append(rules, rule)
	}
	return rules
}

func (p Pin) formatNotes() string {
	var lines strings.Builder
	for _, words := range p.Notes {
		lines.WriteString("# " + note(words) + "\n")
	}
	return lines.String()
}

// ReadNotes gives each pin the notes in its table, from the text that was parsed. [Parse]
// leaves them out, since no verdict depends on them.
func (c Contents) ReadNotes(data []byte) {
	var pins Lock // those of the kind whose table is being read
	var notes []string
	name := ""
	endTable := func() {
		if at := slices.IndexFunc(pins, func(pin Pin) bool { return pin.Name == name }); at >= 0 {
			pins[at].Notes = notes
		}
		notes = nil
		name = ""
	}
	for line := range strings.Lines(string(disk.Text(data))) {
		code, comment, _ := strings.Cut(line, "#")
		code = bare(code)
		comment = strings.TrimSpace(comment)
		switch {
		case code == "[[plugin]]":
			endTable()
			pins = c.Pins
		case code == "[[bundle]]":
			endTable()
			pins = c.Bundles
		case strings.HasPrefix(code, "name="):
			name = strings.TrimPrefix(code, "name=")
		case code == "" && isNote(comment):
			notes = append(notes, comment)
		}
	}
	endTable()
}

// bare returns a line of TOML without its blanks and quotes.
func bare(code string) string {
	return strings.NewReplacer(`"`, "", "'", "").Replace(strings.Join(strings.Fields(code), ""))
}

func isNote(comment string) bool {
	begins := func(prefix string) bool { return strings.HasPrefix(comment, prefix) }
	return begins(ruleNote) || begins(pluginNote) || begins(lockedNote)
}
