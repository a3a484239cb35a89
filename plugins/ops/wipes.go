package main

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/disks"
	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/plugins/internal/paths"
	"github.com/hookhost/hookhost/plugins/internal/pattern"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// The part of the rule infra that is about wiping a tree or a disk at another place.

// spareFolders hold what the system or a package manager makes again.
var spareFolders = glob.List{
	"/{tmp,var/tmp,private/tmp,dev/shm,run,var/run,var/cache,var/lib/apt/lists}/**",
	"/var/log/*/**",
	"**/releases/[0-9]*",
}

// These are as for [words.Match].
const (
	// spareNames are those of folders that a build or an install makes again.
	spareNames = "node_modules|bower_components|vendor|venv|.venv|__pycache__|.tox|.npm|.gradle|.m2|.terraform|" +
		"dist|build|_build|target|out|obj|coverage|.next|.nuxt|.output|.svelte-kit|.turbo|_work|logs"
	// spareWords, anywhere in a name, say the same.
	spareWords = testWords + "|cache|caches|build|builds"
	// spareFiles are single files and litter, though `rm -rf` is what removes them.
	spareFiles = "*.log|*.log.*|*.pid|*.lock|*.sock|*.pyc|*.tar|*.tar.*|*.tgz|*.zip|*.jar|*.war|*.deb|*.sh|*.txt"
	// spareCopies are what a deploy has set aside.
	spareCopies = "old|*.old|*-old|*_old|*.bak|*.prev|previous"
	// keptWords say that a folder holds what users or a database wrote.
	keptWords = "data|pgdata|db|database|uploads|storage|media|backup|backups"
)

// databaseFolders are where the usual images keep their data.
var databaseFolders = []string{
	"/var/lib/postgresql", "/var/lib/mysql", "/var/lib/mongodb", "/var/lib/redis", "/var/lib/clickhouse",
	"/var/lib/cassandra", "/var/lib/influxdb", "/var/lib/influxdb2", "/var/lib/rabbitmq", "/var/lib/kafka",
	"/var/lib/etcd", "/var/lib/elasticsearch", "/var/opt/mssql", "/usr/share/elasticsearch/data",
	"/usr/share/opensearch/data", "/cockroach/cockroach-data", "/bitnami", "/data",
}

func (s *settings) judgeWipes(call *sdk.Call, at site) {
	if s.allowed.covers(aimAt(at.Where)) {
		return
	}
	place := sdk.Remote(at).Place()
	there := " on " + describePlace(place)
	isHost := place.Kind == sdk.PlaceHost
	for _, cmd := range at.Commands {
		if isHost && disks.IsFormatted(cmd) {
			call.Report(ruleInfra, cmd.Subject()+" wipes a disk"+there+".", defaultRemedy)
		}
	}
	if isForTests(call, pattern.Syntax{}.UseOf(call, call.Commands[at.Command], nil)) {
		return
	}
	at.reportWrites(call, ruleInfra, func(w sdk.Write) (message, remedy string) {
		folder := withoutStar(w.Path)
		switch {
		case isHost && disks.IsOverwritten(w):
			return "overwrites the disk `" + w.Path + "`" + there, defaultRemedy
		case w.Op != sdk.OpDelete || !w.Recursive || w.Moved:
		case at.program(w) == "rsync":
			if isSystemOrHome(folder) || isDatabaseFolder(folder) {
				return "deletes all that its source lacks from `" + folder + "`" + there,
					"Copy into the application's own folder, and look first with `--dry-run`."
			}
		case w.Partial && picksFiles(at.Commands):
		case !isLocalContainer(place) && isSystemOrHome(withoutStar(w.IfEmpty)):
			return "removes `" + withoutStar(w.IfEmpty) + "`" + there + " if a variable is empty",
				`Write the variable as "${NAME:?}". One between double quotes is expanded here, and not there.`
		case s.isWorthKeeping(place, folder) || reachesOutsideProject(call, place, folder):
			return "removes `" + strings.ReplaceAll(folder, sdk.Unknown, "…") + "`" + there,
				"Move it aside instead, or ask the user."
		}
		return "", ""
	})
}

func describePlace(place sdk.Place) string {
	if place.Name == "" || !sdk.Known(place.Name) {
		return "another " + string(place.Kind)
	}
	return "the " + string(place.Kind) + " `" + place.Name + "`"
}

func isLocalContainer(place sdk.Place) bool {
	return place.Kind == sdk.PlaceContainer || place.Kind == sdk.PlaceImage
}

// picksFiles reports whether a partial removal goes by more than a file's type or depth.
func picksFiles(commands []sdk.Command) bool {
	const takesAll = "-type|-mindepth|-maxdepth|-depth|-xdev|-print|-print0|-delete|-exec|-f|-r|-rf"
	isTest := func(arg string) bool { return strings.HasPrefix(arg, "-") && !words.Match(takesAll, arg) }
	return !slices.ContainsFunc(commands, func(cmd sdk.Command) bool {
		return cmd.Name == "find" && !slices.ContainsFunc(cmd.Args, isTest)
	})
}

func (s *settings) isWorthKeeping(place sdk.Place, folder string) bool {
	switch {
	case place.Kind == sdk.PlaceImage:
		return slices.ContainsFunc(place.Mounts, func(text string) bool { return s.losesMount(readMount(text), folder) })
	case isSpare(folder):
		return false
	case place.Kind == sdk.PlaceContainer:
		isLost := func(text string) bool { return s.losesMount(readMount(text), folder) }
		return folder == "/" || isDatabaseFolder(folder) || slices.ContainsFunc(place.Mounts, isLost)
	case paths.StartsUnknown(folder):
		return hasWord(folder, keptWords)
	}
	// Of `rm -r /srv/releases/$old`, too little is known.
	return sdk.Known(path.Base(folder))
}

func isDatabaseFolder(folder string) bool {
	return slices.ContainsFunc(databaseFolders, func(data string) bool {
		// Any application may use /data, and mirror into a folder of its own there.
		isInside := paths.Below(data, folder) && (data != "/data" || hasWord(path.Base(folder), keptWords))
		return folder == data || isInside || paths.Below(folder, data)
	})
}

func isSpare(folder string) bool {
	isLeftover := words.Match(spareFiles+"|"+spareCopies, path.Base(folder)) && !hasWord(folder, keptWords)
	if isLeftover || spareFolders.Match(folder) {
		return true
	}
	parts := strings.Split(folder, "/")
	if words.Match("/home/*|/Users/*", folder) {
		parts = parts[3:] // a user may be called build or test
	}
	return slices.ContainsFunc(parts, func(name string) bool {
		return words.Match(spareNames, name) || hasWord(name, spareWords)
	})
}

// A mount is a volume, or a folder of the machine, that a container is given.
type mount struct {
	source, target string
	isReadOnly     bool
}

// readMount reads "data:/var/lib/data:ro", or "type=volume,src=data,dst=/var/lib/data".
func readMount(text string) mount {
	var m mount
	if !strings.Contains(text, "=") {
		source, rest, _ := strings.Cut(text, ":/")
		target, modes, _ := strings.Cut(rest, ":")
		return mount{source: source, target: path.Clean("/" + target), isReadOnly: rest == "" || hasWord(modes, "ro")}
	}
	for field := range strings.SplitSeq(text, ",") {
		switch key, value, _ := strings.Cut(field, "="); key {
		case "source", "src":
			m.source = value
		case "target", "destination", "dst":
			m.target = path.Clean(value)
		case "readonly", "ro":
			m.isReadOnly = value != "false"
		}
	}
	return m
}

// reachesOutsideProject reports whether a container's folder is a part of the machine that lies
// outside the project, as /host/etc is with `-v /:/host`. That is so only of a mounted home or root.
func reachesOutsideProject(call *sdk.Call, place sdk.Place, folder string) bool {
	return isLocalContainer(place) && slices.ContainsFunc(place.Mounts, func(text string) bool {
		m := readMount(text)
		inside, isInside := strings.CutPrefix(folder, m.target+"/")
		source := strings.TrimSuffix(m.source, "/")
		isVast := m.source != "" && paths.AtOrBelow(source, call.Home)
		return isVast && isInside && !m.isReadOnly && !isSpare("/"+inside) && !paths.Below(call.Root, source+"/"+inside)
	})
}

// losesMount reports whether removing a folder loses a mount's data. A part of a folder of the
// machine doesn't count, since that is how a build's files are removed when root owns them.
func (s *settings) losesMount(m mount, folder string) bool {
	isDisposable := m.source == "" || isSpare(path.Base(m.source)) || s.allowed.named[names].Match(m.source)
	if m.isReadOnly || isDisposable {
		return false
	}
	if folder == "/" || paths.AtOrBelow(folder, m.target) {
		return true
	}
	inside, isInside := strings.CutPrefix(folder, m.target+"/")
	isVolume := sdk.Known(m.source) && !strings.ContainsAny(m.source, `/\`) && m.source != "."
	return isInside && isVolume && !isSpare(inside)
}
