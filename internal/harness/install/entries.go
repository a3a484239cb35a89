package install

import (
	"encoding/json"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/text/fault"
	"github.com/hookhost/hookhost/internal/text/jsonc"
)

// Entries returns hookhost's entries in a harness's settings. A shim counts as one
// entry for each event.
func (s Scope) Entries(d *harness.Dialect) ([]harness.Entry, error) {
	file := s.File(d)
	if file == "" {
		return nil, nil
	}
	if d.RunsScripts {
		return s.scriptEntries(d)
	}
	content, err := readIfThere(file)
	if err != nil || content == nil {
		return nil, err
	}
	if d.Shim != nil {
		return s.shimEntries(d, content)
	}
	hooks, err := parseHooksFile(d, file, content)
	if err != nil {
		return nil, err
	}
	hooks.isAllOurs = s.plugin != nil
	var entries []harness.Entry
	for _, found := range hooks.find(d.Events...) {
		entries = append(entries, found.entry)
	}
	return entries, nil
}

func (s Scope) shimEntries(d *harness.Dialect, source []byte) ([]harness.Entry, error) {
	line := ourShimLine(d, source)
	isCurrent := isSameText(source, d.Shim(line))
	isReleased := line != "" && harness.IsReleasedShim(plainText(source))
	if !isCurrent && !isReleased {
		s.standIn = s.User && strings.Contains(line, standInFlag)
		return nil, fault.New(s.File(d)+" is not what this hookhost writes", s.runInstall(d))
	}
	var entries []harness.Entry
	for _, event := range d.Events {
		if isCurrent || !event.IsOfTheTurn() {
			entries = append(entries, harness.Entry{Event: event, Line: line})
		}
	}
	return entries, nil
}

// hooksFile is a JSON file of hooks, in the shape that [harness.Layout] shows.
type hooksFile struct {
	doc     *document
	dialect *harness.Dialect
	// isAllOurs says that the file is of hookhost's plugin, whose lines start a script.
	isAllOurs bool
}

// foundEntry is one of our entries, and the nodes around it, outermost first.
type foundEntry struct {
	entry harness.Entry

	list *hujson.Value // the event's
	item *hujson.Value // the entry's group, or the entry itself if it has none
	node *hujson.Value // the entry
	line *hujson.Value
}

// parseHooksFile also reports hooks that don't have the shape which the harness reads.
func parseHooksFile(d *harness.Dialect, path string, content []byte) (hooksFile, error) {
	doc, err := parseDocument(path, content)
	if err != nil {
		return hooksFile{}, err
	}
	f := hooksFile{doc: doc, dialect: d}
	if err := doc.expectObject(f.section(), "`"+d.Layout.Section+"`"); err != nil {
		return hooksFile{}, err
	}
	for _, event := range d.Events {
		if err := doc.expectList(f.list(event), "`"+event.Name+"`"); err != nil {
			return hooksFile{}, err
		}
	}
	return f, nil
}

// section returns the object that holds the events, or nil.
func (f hooksFile) section() *hujson.Value {
	if f.dialect.Layout.Section == "" {
		return f.doc.root
	}
	return member(f.doc.root, f.dialect.Layout.Section)
}

// list returns an event's list of items, or nil.
func (f hooksFile) list(event harness.Event) *hujson.Value { return member(f.section(), event.Name) }

func (f hooksFile) hasEntries() bool { return len(f.find(f.dialect.Events...)) > 0 }

// find returns our entries for some events.
func (f hooksFile) find(events ...harness.Event) []foundEntry {
	var found []foundEntry
	for _, event := range events {
		list := f.list(event)
		for itemIndex, item := range children(list) {
			for index, candidate := range entriesOfItem(item) {
				line := f.lineText(candidate.value)
				if !f.isAllOurs && !f.dialect.RunsHook(line) {
					continue
				}
				entry := harness.Entry{
					Event:   event,
					Line:    line,
					Matcher: stringOf(member(item.value, "matcher")),
					Item:    itemIndex,
					Index:   index,
					Fields:  f.fieldsOf(candidate.value),
				}
				found = append(found, foundEntry{
					entry: entry, list: list, item: item.value, node: candidate.value, line: f.lineOf(candidate.value),
				})
			}
		}
	}
	return found
}

// entriesOfItem returns those of a group, or else the item itself.
func entriesOfItem(item child) []child {
	if grouped := member(item.value, "hooks"); grouped != nil {
		return children(grouped)
	}
	return []child{item}
}

// lineOf returns the node that holds an entry's line, or nil.
func (f hooksFile) lineOf(entry *hujson.Value) *hujson.Value {
	line := member(entry, "command")
	if otherKey := f.dialect.Layout.OtherLineKey; line == nil && otherKey != "" {
		return member(entry, otherKey)
	}
	return line
}

func (f hooksFile) fieldsOf(entry *hujson.Value) map[string]any {
	source := f.doc.source[entry.StartOffset:entry.EndOffset]
	var fields map[string]any
	_ = json.Unmarshal(jsonc.Standard(source), &fields)
	return fields
}

// checkHidesNothing reports hooks of the user's that the missing entries would turn off.
func (f hooksFile) checkHidesNothing() error {
	hides := f.dialect.Layout.Hides
	for _, event := range f.dialect.Events {
		if hides == nil || f.list(event) != nil {
			continue
		}
		if err := hides(f.doc.path, event); err != nil {
			return err
		}
	}
	return nil
}

// addEntries gives each event an entry. It appends and never reorders, since a
// harness may trust an entry by its place.
func (f hooksFile) addEntries(s Scope) {
	if f.dialect.Layout.Versioned && member(f.doc.root, "version") == nil {
		f.doc.addMember(f.doc.root, "version", 1)
	}
	for _, event := range f.dialect.Events {
		line := s.line(f.dialect, event)
		present := f.find(event)
		if len(present) == 0 {
			f.addItem(event, s.newItem(f.dialect, event))
			continue
		}
		if program := f.programNode(present[0].node); program != nil {
			f.renewProgram(s, program)
			continue
		}
		// Only the line is renewed. The matcher and the rest may be the user's.
		if old := present[0]; !s.isAsGood(old.entry.Line, line) && isReplaceable(old.entry.Line) {
			f.doc.replace(old.line, line)
			f.renewPowerShellLine(event, line)
		}
	}
}

// renewPowerShellLine makes an entry's second line, if it has one, match its first.
func (f hooksFile) renewPowerShellLine(event harness.Event, line string) {
	key := f.dialect.Layout.PowerShellKey
	old := member(f.find(event)[0].node, key)
	if key == "" || !strings.HasPrefix(stringOf(old), "& ") { // only that form names a path
		return
	}
	for _, pair := range f.dialect.Layout.Item(line, event) {
		if pair.Key == key {
			f.doc.replace(old, pair.Value)
		}
	}
}

// addItem also adds the event's list, and the section, if they are missing.
func (f hooksFile) addItem(event harness.Event, item harness.Pairs) {
	newList := []harness.Pairs{item}
	switch {
	case f.list(event) != nil:
		f.doc.addElement(f.list(event), item)
	case f.section() != nil:
		f.doc.addMember(f.section(), event.Name, newList)
	default:
		f.doc.addMember(f.doc.root, f.dialect.Layout.Section, harness.Pairs{{Key: event.Name, Value: newList}})
	}
}

// removeEntries finds them anew after each removal, which makes all nodes stale.
func (f hooksFile) removeEntries() {
	for f.hasEntries() {
		f.removeEntry(f.find(f.dialect.Events...)[0])
	}
}

// removeEntry also removes the group, the list and the section, if they hold nothing else.
func (f hooksFile) removeEntry(found foundEntry) {
	grouped := member(found.item, "hooks")
	switch {
	case len(children(grouped)) > 1:
		f.doc.remove(grouped, found.node)
	case len(children(found.list)) > 1:
		f.doc.remove(found.list, found.item)
	case len(children(f.section())) > 1 || f.section() == f.doc.root:
		f.doc.remove(f.section(), found.list)
	default:
		f.doc.remove(f.doc.root, f.section())
	}
}

// isBare reports whether the file holds nothing of the user's, not even a comment.
func (f hooksFile) isBare() bool {
	rest := children(f.doc.root)
	onlyOurVersion := f.dialect.Layout.Versioned && len(rest) == 1 && rest[0].key == "version"
	return f.doc.root.IsStandard() && (len(rest) == 0 || onlyOurVersion)
}
