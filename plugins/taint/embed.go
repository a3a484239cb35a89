package main

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/filters"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/secret"
)

// The policy "secrets" tells a credential by its shape. One with no shape of its own
// can be told only by where it came from, which is what this file does.

// findEmbedded reports a call that puts a secret where git would keep it.
func (w *walk) findEmbedded() {
	const remedy = "Keep it in a file that git ignores, or in the environment, and refer to it by name."
	m := recall(w.call)
	for _, write := range w.call.Writes {
		// A secret path is the place for one, and "secrets" holds a commit of it.
		if !write.Tracked || write.Op != sdk.OpWrite || w.settings.isPrivate(w.settings.credentialPaths, write.Path) {
			continue
		}
		where := " to `" + write.Path + "`, which git would track."
		if m.holdsGenerated(write.Added) && !m.holdsGenerated(write.Removed) {
			w.report("embed", write.Path, "This call writes the value of a secret that the session read"+where, remedy)
		} else if printer, isSaved := w.printerInto(write); isSaved {
			w.report("embed", write.Path, "`"+commandName(printer)+"` writes a secret"+where, remedy)
		}
	}
	for _, cmd := range w.call.Commands {
		if cmd.Git.Commits() && m.holdsGenerated(cmd.Args) {
			w.report("embed", "", "`git commit` has the value of a secret that this session read in its message.",
				"Leave it out of the message.")
		}
	}
}

// holdsGenerated reports whether some lines have a remembered value that a machine made.
// A password that a person typed may well be a local one that the project shares.
func (m memory) holdsGenerated(lines []string) bool {
	if len(m.fingerprints) == 0 {
		return false
	}
	text := bothEnds(strings.Join(lines, "\n"))
	if !m.isIn(text) {
		return false
	}
	pieces := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'`<>(),;:@", r) })
	pieces = slices.DeleteFunc(pieces, func(word string) bool {
		value := strings.TrimRight(word, "=")
		return !secret.IsGenerated(value[strings.LastIndexByte(value, '=')+1:])
	})
	return m.isIn(strings.Join(pieces, "\n"))
}

// printerInto returns the secret manager whose whole output a write saves.
func (w *walk) printerInto(write sdk.Write) (sdk.Command, bool) {
	commands := w.call.Commands
	if write.Command == sdk.ByTool || !savesOutput(commands[write.Command], write.Path) {
		return sdk.Command{}, false
	}
	for i := write.Command; i >= 0; i-- {
		if p, isPrinter := printerOf(commands[i]); isPrinter && !p.printsSettings {
			return commands[i], true
		}
		passesOn := words.Listed(filters.Passers+" "+filters.Encoders, commands[i].Name)
		if !passesOn || i == 0 || !slices.Contains(commands[i-1].PipedTo, i) {
			break
		}
	}
	return sdk.Command{}, false
}

// savesOutput reports whether a file gets a command's standard output, and not just its errors.
func savesOutput(cmd sdk.Command, file string) bool {
	_, target, _ := strings.Cut(strings.ReplaceAll(cmd.Text, "2>", ""), ">")
	target, _, _ = strings.Cut(strings.TrimLeft(target, `> "'`), " ")
	return cmd.Name == "tee" || path.Base(strings.Trim(target, `"'`)) == path.Base(file)
}
