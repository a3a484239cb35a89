package main

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/filters"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// A secretFile is what is at a secret path.
type secretFile struct {
	text   string
	values []string
	// isRead says that text is all of it, and that values are all of its secrets.
	isRead   bool
	isAbsent bool
	// isKeyStore says that it is binary, so its secrets are no text.
	isKeyStore bool
}

func (w *walk) open(name string) secretFile {
	if strings.HasPrefix(name, "/proc/") { // by now that is another process's, or none
		return secretFile{}
	}
	text, isCut, err := w.call.ReadNamed(name)
	if err != nil {
		return secretFile{isAbsent: errors.Is(err, sdk.ErrMissing)}
	}
	if strings.ContainsAny(text, "\x00\uFFFD") {
		isArchive := strings.HasPrefix(text, "PK") // such as a presentation called talk.key
		return secretFile{isRead: true, isKeyStore: !isArchive}
	}
	return secretFile{text: text, values: valuesIn(name, text), isRead: !isCut && sdk.Known(text)}
}

func (f secretFile) mayHoldSecret() bool {
	return len(f.values) > 0 || f.isKeyStore || (!f.isRead && !f.isAbsent)
}

// standsForSeveral is true of a glob, and of a folder of secrets such as ~/.ssh.
func (s *settings) standsForSeveral(name string) bool {
	isFolder := s.isSecret(name+"/a") && !s.isSecret(path.Dir(name)+"/a")
	return isFolder || strings.ContainsAny(name, "*?"+sdk.Unknown)
}

func (w *walk) read(read sdk.Read) {
	if !w.settings.isSecret(read.Path, read.Link) {
		return
	}
	name := "`" + read.Path + "`"
	w.report("secret-read", read.Path, w.call.Subject(read.Command)+" reads the secret "+name+".",
		"Ask the user for what you need from it.")
	file := w.open(read.Path)
	if file.isAbsent && w.settings.standsForSeveral(read.Path) {
		file.isAbsent = false
	}
	e := w.exposureOf(file, read)
	e.name = name

	staysUnseen := read.Use == sdk.UseLoad || (read.Use == sdk.UseCopy && w.settings.isSecret(read.To))
	switch {
	case staysUnseen && e.chance != unlikely:
		w.loaded = e
	case staysUnseen:
	case read.Use == sdk.UseCopy && e.chance != unlikely:
		// Nothing will tell when the copy is read.
		e.chance = certain
		e.isMasked = false
		w.expose(e)
	case read.Use == sdk.UseShow:
		w.expose(e)
	}
}

// exposureOf foresees what a read shows of a file's secrets.
func (w *walk) exposureOf(file secretFile, read sdk.Read) exposure {
	e := exposure{values: file.values, find: credentialsIn, isMasked: true}
	if !file.isRead {
		e.find = w.inOutput(func(output string) []string { return valuesIn(read.Path, output) })
	}
	if !file.mayHoldSecret() {
		return e
	}
	left, isKnown := w.leftOf(file.text, read)
	shown := shownOf(file.values, left)
	switch {
	case file.isKeyStore && isKnown:
		e.chance = certain
	case !file.isRead || file.isKeyStore:
		e.chance = likely
	case len(shown) == 0:
		e.isMasked = !isKnown
	case isKnown:
		e.chance = certain
		e.values = shown
	default:
		e.chance = likely
	}
	return e
}

// leftOf returns what a read prints of a file's text, and whether that can be known.
func (w *walk) leftOf(text string, read sdk.Read) (string, bool) {
	if read.Command != sdk.ByTool {
		return filters.Printed(w.call.Commands, read.Command, text)
	}
	if w.call.Tool.Kind != sdk.KindSearch {
		return text, true
	}
	// A search may show lines around those that match, so only its output can tell.
	fields := w.inputFields()
	isPattern := func(field sdk.Field) bool { return field.Key == "pattern" }
	isPlain := func(field sdk.Field) bool { return words.Listed("pattern path output_mode -n", field.Key) }
	at := slices.IndexFunc(fields, isPattern)
	if at < 0 || len(slices.DeleteFunc(slices.Clone(fields), isPlain)) > 0 {
		return text, false
	}
	if left, ok := filters.MatchingLines(text, fields[at].Value, true, false); ok {
		return left, false
	}
	return text, false
}

// lookElsewhere notes the secrets that the line may print on other hosts and in containers.
func (w *walk) lookElsewhere() {
	for _, remote := range w.call.Remote {
		starter := w.call.Commands[remote.Command]
		for _, read := range remote.Reads {
			if read.Use != sdk.UseShow || !w.settings.isSecret(read.Path) {
				continue
			}
			find := func(output string) []string { return valuesIn(read.Path, output) }
			e := exposure{name: "`" + path.Base(read.Path) + "` through `" + starter.Name + "`", find: w.inOutput(find)}
			if printsAll(remote.Commands, read.Command) && w.isShown(starter) {
				e.chance = likely
			}
			w.expose(e)
		}
		for _, cmd := range remote.Commands {
			w.runPrinter(cmd, w.isShown(starter) && w.isShown(cmd))
		}
	}
}

func printsAll(commands []sdk.Command, index int) bool {
	return index >= 0 && len(commands[index].PipedTo) == 0 && words.Listed(filters.Passers, commands[index].Name)
}
