package bundle

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/project/config"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// Opened is a bundle that has been read.
type Opened struct {
	Pin    lock.Pin
	Config config.Config
	Lock   lock.Contents
	// LockProblems are all that is wrong with its lock, the unknown keys included.
	LockProblems []tomldoc.Problem
}

// Open parses a bundle. Problems name its files as they are found from the folder dir.
func (b Bundle) Open(pin lock.Pin, dir string) Opened {
	configFile, lockFile := shownFiles(pin.Source, dir)
	opened := Opened{Pin: pin, Config: config.Parse(configFile, []byte(b.Config))}
	if b.Lock != "" {
		contents, problems := lock.Parse(lockFile, []byte(b.Lock))
		opened.Lock = contents
		opened.LockProblems = slices.Concat(problems, contents.UnknownKeys)
	}
	return opened
}

// Check reports the first fault in the bundle's files. One that has any is neither pinned nor published.
func (o Opened) Check() error {
	problems := slices.Concat(o.Config.Problems, o.LockProblems)
	if len(problems) == 0 {
		return nil
	}
	cause := strings.TrimSuffix(problems[0].String(), ".")
	return fault.New(cause, "mend the bundle, or upgrade hookhost if it is newer")
}

// Plugins returns the pins of the bundle's lock, with their sources as a project's would have them.
func (o Opened) Plugins() lock.Lock {
	var pins lock.Lock
	for _, pin := range o.Lock.Pins {
		if !pin.Builtin() {
			pin.Source = Resolve(o.Pin.Source, pin.Source)
		}
		pins = append(pins, pin)
	}
	return pins
}
