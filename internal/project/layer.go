package project

import (
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/bundle"
	"github.com/hookhost/hookhost/internal/project/config"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
)

// file is a lock or a config as it was read. Two are equal if it hasn't changed.
type file struct {
	path    string
	exists  bool
	content string
	// readError says why a file that exists has no content.
	readError string
}

func readFile(path string) file {
	data, err := disk.Read(path, tomldoc.MaxFile)
	f := file{path: path, exists: !disk.Absent(err), content: string(data)}
	if f.exists && err != nil {
		f.readError = err.Error()
	}
	return f
}

func (f file) unreadable() []tomldoc.Problem {
	return []tomldoc.Problem{{File: f.path, Text: "it can't be read: " + f.readError}}
}

// layerFiles are the two files of a [layer].
type layerFiles struct {
	dir    string
	lock   file
	config file
	// extends, if set, takes the place of the config's own.
	extends *[]string
}

// readLayerFiles finds no files where there is no folder, as for a user with no home.
func readLayerFiles(dir string) layerFiles {
	if dir == "" {
		return layerFiles{}
	}
	return layerFiles{
		dir:    dir,
		lock:   readFile(disk.Join(dir, lock.FileName)),
		config: readFile(disk.Join(dir, config.FileName)),
	}
}

// A layer is a lock and the config beside it, with the bundles that they bring in.
type layer struct {
	scope Scope
	dir   string
	// store is where its downloads are.
	store environ.Places
	// hasLockFile says that there is a plugins.lock in dir, readable or not.
	hasLockFile bool
	configPath  string
	// written is the config's own file alone.
	written config.Config
	// pins and config include those of the bundles.
	pins   lock.Lock
	config config.Config
	floors []floor

	bundlePins  lock.Lock
	bundles     []bundle.Opened
	bundlesRead []bundleRead

	// lockProblems make the lock no use, so that pins are the defaults.
	lockProblems []tomldoc.Problem
	// unknownKeys are in the lock, and were passed over.
	unknownKeys    []tomldoc.Problem
	bundleProblems []tomldoc.Problem
}

func parseLayer(scope Scope, files layerFiles, store environ.Places) *layer {
	contents, problems := parseLock(files.lock)
	written := parseConfig(files.config)
	if files.extends != nil {
		written.Extends = *files.extends
	}
	l := &layer{
		scope:        scope,
		dir:          files.dir,
		store:        store,
		hasLockFile:  files.lock.exists,
		configPath:   files.dir + "/" + config.FileName,
		written:      written,
		pins:         contents.Pins,
		config:       written,
		bundlePins:   contents.Bundles,
		lockProblems: problems,
		unknownKeys:  contents.UnknownKeys,
	}
	if len(l.lockProblems) > 0 {
		l.pins = BuiltinPins(builtin.Defaults())
		addOutcome(&l.lockProblems[0], "until the lock is mended, only the default plugins run")
	}
	if len(l.unknownKeys) > 0 {
		addOutcome(&l.unknownKeys[0], "the plugins that can be read still run; mend the lock, or upgrade hookhost")
	}
	return l
}

// addOutcome ends a problem by saying, in brackets, what comes of it.
func addOutcome(problem *tomldoc.Problem, outcome string) {
	problem.Text = strings.TrimSuffix(problem.Text, ".") + " (" + outcome + ")"
}

func parseLock(f file) (lock.Contents, []tomldoc.Problem) {
	switch {
	case !f.exists:
		return lock.Contents{}, nil
	case f.readError != "":
		return lock.Contents{}, f.unreadable()
	}
	return lock.Parse(f.path, []byte(f.content))
}

func parseConfig(f file) config.Config {
	switch {
	case !f.exists:
		return config.Config{}
	case f.readError != "":
		return config.Config{Problems: f.unreadable()}
	}
	return config.Parse(f.path, []byte(f.content))
}

// configures reports whether the layer's config has a table for a plugin.
func (l *layer) configures(name string) bool {
	_, found := l.config.Plugins[name]
	return found
}

// lockIsUnderstood reports whether pins are all that the lock and its bundles mean to pin.
func (l *layer) lockIsUnderstood() bool {
	return len(l.lockProblems) == 0 && len(l.unknownKeys) == 0 && len(l.bundleProblems) == 0
}
