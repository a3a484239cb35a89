package main

import (
	"math"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
)

// walk goes through a call in order, so that a source early in a line fences
// the rest of it.
type walk struct {
	settings
	*sdk.Call
	quiet bool // the call has run: there is nothing to hold back or to label

	sources    map[string]string // by label
	lastSource int               // the order of the latest
	// loaded is a secret that this line took in without showing it.
	loaded      string
	showsSecret bool
}

func (w *walk) run() {
	reads, urls, writes := map[int][]sdk.Read{}, map[int][]sdk.URL{}, map[int][]sdk.Write{}
	for _, read := range w.Reads {
		reads[read.Command] = append(reads[read.Command], read)
	}
	for _, url := range w.URLs {
		urls[url.Command] = append(urls[url.Command], url)
	}
	for _, write := range w.Writes {
		writes[write.Command] = append(writes[write.Command], write)
	}
	for i := sdk.ByTool; i < len(w.Commands); i++ {
		for _, read := range reads[i] {
			w.read(read)
		}
		if i == sdk.ByTool {
			w.tool()
		} else {
			w.command(w.Commands[i])
		}
		for _, url := range urls[i] {
			w.reach(url)
		}
		for _, write := range writes[i] {
			w.write(write)
		}
	}
}

func (w *walk) label(key, source string) {
	if w.sources[key] != source || w.lastSource != math.MaxInt32 {
		if w.sources[key], w.lastSource = source, math.MaxInt32; !w.quiet {
			w.SetLabel(sdk.Label{Key: key, Value: source})
		}
	}
}

// hold reports a rule if the session has any of the labels, unless the user has
// approved that rule since the last source was read.
func (w *walk) hold(rule, path, does string, labels ...string) {
	if approval, ok := w.Label(approved + rule); w.quiet || ok && approval.Order > w.lastSource {
		return
	}
	for _, key := range labels {
		if source, ok := w.sources[key]; ok {
			w.ReportFile(rule, path, does+", and this session read "+source+".", "Start a new session for this, or ask the user to override.")
			return
		}
	}
}

func matches(list glob.List, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return list.Match(name, strings.ToLower(name)) })
}

func (w *walk) isSecret(paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return matches(w.secrets, path) && !matches(w.public, path) })
}

func (w *walk) read(read sdk.Read) {
	if !w.isSecret(read.Path, read.Link) {
		return
	}
	name := "`" + read.Path + "`"
	if !w.quiet {
		w.ReportFile("secret-read", read.Path, w.Subject(read.Command)+" reads the secret "+name+".", "Ask the user for what you need from it.")
	}
	if read.Use == sdk.UseLoad || read.Use == sdk.UseCopy && w.isSecret(read.To) {
		w.loaded = name
		return
	}
	w.label(secretRead, name)
	w.showsSecret = true
}

func (w *walk) tool() {
	name, subject := []string{w.Tool.Name, w.Tool.Bare}, w.Subject(sdk.ByTool)
	foreign := w.Tool.Kind == sdk.KindMCP || w.Tool.Kind == sdk.KindOther
	switch {
	case w.sourceTools.Match(name...):
		w.hold("leak", "", subject+" reaches the web", secretRead)
		w.label(untrusted, "the web through "+subject)
	case w.memories.Match(name...):
		w.hold("memory", "", subject+" saves what later sessions will trust", w.writeLabels()...)
	case foreign && glob.List(forgeTools).Match(w.Tool.Bare):
		w.hold("publish", "", subject+" writes to a forge", untrusted, secretRead)
	case foreign && !w.others.Match(name...) && !w.quiet:
		w.Report("undeclared", subject+" is a tool that no list in the config names.", "Ask the user to add it to `known_tools`.")
	}
}

func (w *walk) command(cmd sdk.Command) {
	if w.loaded != "" && printsEnvironment(cmd) {
		w.label(secretRead, w.loaded)
		w.showsSecret = true
	}
	if publishes(cmd) {
		w.hold("publish", "", cmd.Subject()+" publishes", untrusted, secretRead)
	}
}

func (w *walk) reach(url sdk.URL) {
	named := namesHost(w.untrustedHosts, url)
	if isLoopback(url.Host) && !named {
		return
	}
	place := "the web"
	if url.Host != "" && sdk.Known(url.Host) {
		place = url.Host
	}
	does := w.Subject(url.Command) + " reaches " + place
	if _, labelled := w.sources[secretRead]; w.loaded != "" && !labelled && !w.quiet {
		w.Report("leak", does+", and this line takes in "+w.loaded+".", "Ask the user to run it, or to override.")
	}
	w.hold("leak", "", does, secretRead)
	if url.Scheme != "ssh" && url.Scheme != "tcp" && (named || !namesHost(w.trusted, url)) {
		w.label(untrusted, page(url, place))
	}
}

func (w *walk) writeLabels() []string {
	if w.secretFencesWrites {
		return []string{untrusted, secretRead}
	}
	return []string{untrusted}
}

func (w *walk) write(write sdk.Write) {
	if len(w.sources) == 0 || strings.HasPrefix(write.Path, sdk.Unknown) {
		return
	}
	inProject := !strings.HasPrefix(write.Path, "/") && !strings.Contains(write.Path, ":/")
	does := w.Subject(write.Command) + " writes `" + write.Path + "`, "
	paths := []string{write.Path, write.Link}
	for _, f := range w.fences {
		if matches(f.anywhere, paths...) || inProject && matches(f.inProject, paths...) ||
			!write.Dir && matches(f.named, paths...) && !matches(glob.List{textEndings}, write.Path) ||
			f.rule == "credentials" && w.isSecret(paths...) {
			w.hold(f.rule, write.Path, does+f.what, w.writeLabels()...)
		}
	}
	if inProject && write.Exists && write.Op != sdk.OpMode && !write.Partial && !matches(w.docs, write.Path) {
		w.hold("code", write.Path, does+"an existing file of the project", w.writeLabels()...)
	}
}
