package main

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/paths"
	"github.com/hookhost/hookhost/plugins/internal/pattern"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// A kind is one way in which a command says what it acts on.
type kind int

const (
	hosts kind = iota
	contexts
	namespaces
	databases
	environments
	// names are those of anything else, such as a volume, a bucket or a stack.
	names
	// files hold a database, as SQLite's do.
	files
	// hints, such as the name of a kubeconfig, may show that the target is production's,
	// but never that it is disposable.
	hints
	kindCount
)

var kindKeys = [kindCount]string{
	"hosts", "contexts", "namespaces", "databases", "environments", "names", "files", "hints",
}

// targets says where a tool is told each kind.
type targets [kindCount]pattern.Sources

func readTargets(table *sdk.Config) targets {
	var t targets
	inner := table.Table("targets")
	for k, key := range kindKeys {
		t[k] = pattern.ReadSources(inner, key)
	}
	return t
}

// An aim is what one use acts on, as far as the line says.
type aim struct {
	values [kindCount][]string
	// isFarAway says that it runs on another machine, whose loopback is not this one.
	isFarAway bool
	// isScratch says that it acts on a file which is temporary, or not there yet.
	isScratch bool
	// isOnlyAbsent says that it is scratch for no other reason than that the file isn't there yet.
	isOnlyAbsent bool
}

func aimOf(call *sdk.Call, use *pattern.Use, all ...targets) aim {
	a := aimAt(use.Where)
	for _, t := range all {
		for k, sources := range t {
			for _, value := range use.Values(sources) {
				a.add(kind(k), value)
			}
		}
	}
	isKept := func(file string) bool { return !isScratchFile(call, use, file) }
	a.isScratch = len(a.values[files]) > 0 && !slices.ContainsFunc(a.values[files], isKept)
	isLasting := func(file string) bool { return !isTemporaryFile(call, use, file) }
	a.isOnlyAbsent = a.isScratch && slices.ContainsFunc(a.values[files], isLasting)
	return a
}

// aimAt returns what the places on the way to a command say of its aim.
func aimAt(where []sdk.Place) aim {
	var a aim
	for _, place := range where {
		switch place.Kind {
		case sdk.PlaceHost:
			a.add(hosts, place.Name)
		case sdk.PlaceContainer, sdk.PlaceApp:
			// Laravel Sail calls every application's container laravel.test.
			a.add(names, strings.ReplaceAll(place.Name, "laravel.test", "laravel"))
		}
		a.add(contexts, place.Context)
		a.add(namespaces, place.Namespace)
		isOnThisMachine := place.Kind == sdk.PlaceContainer || place.Kind == sdk.PlaceImage
		a.isFarAway = a.isFarAway || !isOnThisMachine
	}
	return a
}

// add takes a value apart if it is an address, whatever kind it was given as.
func (a *aim) add(k kind, value string) {
	_, location, isURL := strings.Cut(value, "://")
	switch {
	case value == "":
	case k == hints:
		a.values[hints] = append(a.values[hints], value)
	case k != files && hasFileScheme(value):
		_, file, _ := strings.Cut(value, ":")
		a.addFile(file)
	case k == files && strings.HasPrefix(value, "md:"): // DuckDB's hosted service
		a.add(databases, strings.TrimPrefix(value, "md:"))
	case k == files && !isURL:
		a.addFile(strings.TrimPrefix(value, "file:"))
	case isURL:
		a.addAddress(k, location)
	case k == databases && strings.Contains(value, "="):
		a.addSettings(value)
	case k == hosts:
		a.addAddress(k, plainServer(value))
	case k == databases && strings.Contains(value, "/"):
		a.addAddress(k, value)
	default:
		a.values[k] = append(a.values[k], value)
	}
}

func hasFileScheme(address string) bool {
	return words.Match("file:*|sqlite:*|sqlite3:*|sqlite+*:*", address)
}

func (a *aim) addFile(name string) {
	// SQLAlchemy writes a relative path after three slashes, and an absolute one after four.
	name = strings.TrimPrefix(name, "///")
	a.values[files] = append(a.values[files], strings.TrimPrefix(name, "//"))
}

// addAddress reads [USER@]HOST[:PORT][/DATABASE][?…]. The path counts only as a database's.
func (a *aim) addAddress(k kind, location string) {
	location, _, _ = strings.Cut(location, "?")
	authority, database, _ := strings.Cut(location, "/")
	if k == names { // a bucket
		a.values[names] = append(a.values[names], authority)
		return
	}
	host := authority[strings.LastIndexByte(authority, '@')+1:]
	host = strings.TrimSuffix(strings.TrimPrefix(host, "tcp("), ")") // as Go's driver for MySQL writes it
	if end := strings.LastIndexByte(host, ':'); end > strings.LastIndexByte(host, ']') && host != "::1" {
		host = host[:end]
	}
	if host != "" {
		a.values[hosts] = append(a.values[hosts], strings.ToLower(strings.Trim(host, "[]")))
	}
	if k != hosts && database != "" {
		a.values[databases] = append(a.values[databases], database)
	}
}

// addSettings reads "host=db dbname=shop", or "Server=db;Database=shop".
func (a *aim) addSettings(text string) {
	for pair := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == ';' }) {
		key, value, _ := strings.Cut(pair, "=")
		switch strings.ToLower(key) {
		case "host", "server":
			value, _, _ = strings.Cut(value, ",")
			a.add(hosts, value)
		case "dbname", "database", "catalog":
			a.values[databases] = append(a.values[databases], value)
		}
	}
}

func isScratchFile(call *sdk.Call, use *pattern.Use, name string) bool {
	if isTemporaryFile(call, use, name) {
		return true
	}
	name, _, _ = strings.Cut(name, "?")
	file := path.Clean(use.Command.Path(name))
	_, err := call.ReadFile(file, 0, 1)
	return len(use.Where) == 0 && sdk.Known(file) && errors.Is(err, sdk.ErrMissing)
}

func isTemporaryFile(call *sdk.Call, use *pattern.Use, name string) bool {
	if strings.Contains(name, ":memory:") || strings.Contains(name, "mode=memory") {
		return true
	}
	name, _, _ = strings.Cut(name, "?")
	if isTestName(path.Base(name)) {
		return true
	}
	file := path.Clean(use.Command.Path(name))
	isTemporary := slices.ContainsFunc(call.Temp, func(temp string) bool { return paths.Below(temp, file) })
	return isTemporary && !paths.Below(call.Home, file) && !paths.Below(call.Root, file)
}
