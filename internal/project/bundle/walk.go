package bundle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/project/config"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// MaxBundles is how many one config may extend, with those that they extend.
const MaxBundles = 32

// A Getter returns the bundle at a source. If the bundle that extends it has pinned it,
// parentsPin is that pin, and no other bytes will do.
type Getter func(source string, parentsPin *lock.Pin) (Opened, error)

// A Walk gathers the bundles that a config extends.
type Walk struct {
	Get Getter
	// Bundles has each once, after all that it extends.
	Bundles []Opened
	// Failures are the sources that could not be followed. The others still are.
	Failures []Failure

	seen []string
}

// A Failure is an entry of `extends`, and why it could not be followed.
type Failure struct {
	At  tomldoc.Problem
	Err error
}

func (f Failure) Error() string { return f.Problem().String() }

// Unwrap returns the cause.
func (f Failure) Unwrap() error { return f.Err }

// Problem words the failure.
func (f Failure) Problem() tomldoc.Problem {
	f.At.Text += f.Err.Error()
	return f.At
}

// From follows the `extends` of a project's own config.
func (w *Walk) From(own config.Config) {
	w.follow(Opened{Pin: lock.Pin{Source: "."}, Config: own}, []string{"."})
}

// Add follows a source that no config names.
func (w *Walk) Add(source string) error { return w.visit(source, nil, []string{"."}) }

// follow visits what a bundle extends. trail is the sources that led to it, and its own.
func (w *Walk) follow(parent Opened, trail []string) {
	for i, written := range parent.Config.Extends {
		if err := w.followEntry(parent, written, trail); err != nil {
			at := parent.Config.ProblemInExtends(i, "the bundle "+written+" is not in force: ")
			w.Failures = append(w.Failures, Failure{At: at, Err: err})
		}
	}
}

// followEntry visits one entry of a bundle's `extends`, as it is written there.
func (w *Walk) followEntry(parent Opened, written string, trail []string) error {
	if IsInRegistry(parent.Pin.Source) && !lock.IsRemote(written) {
		return fault.New("a bundle in a registry can't extend a path", "publish that one too, and name its address")
	}
	return w.visit(Resolve(parent.Pin.Source, written), parent.pinOfEntry(written), trail)
}

// pinOfEntry returns the pin that the bundle's own lock has for an entry of its `extends`, or nil.
// Its source is as a project's lock would have it.
func (o Opened) pinOfEntry(written string) *lock.Pin {
	pin, isPinned := Find(o.Lock.Bundles, Resolve(".", written))
	if !isPinned {
		return nil
	}
	pin.Source = Resolve(o.Pin.Source, pin.Source)
	return &pin
}

// visit gets a bundle and all that it extends, unless it has been seen. trail is the sources that led to it.
func (w *Walk) visit(source string, parentsPin *lock.Pin, trail []string) error {
	isSame := func(other string) bool { return isSameSource(other, source) }
	cycleStart := slices.IndexFunc(trail, isSame)
	trail = append(slices.Clip(trail), source)
	switch {
	case cycleStart >= 0:
		cycle := strings.Join(trail[cycleStart:], " extends ")
		return fault.New("there is a cycle: "+cycle, "remove one of those from `extends`")
	case slices.ContainsFunc(w.seen, isSame):
		return nil
	case len(w.seen) >= MaxBundles:
		return fmt.Errorf("it is past the limit of %d bundles", MaxBundles)
	}
	w.seen = append(w.seen, source)
	opened, err := w.Get(source, parentsPin)
	if err != nil {
		return err
	}
	w.follow(opened, trail)
	w.Bundles = append(w.Bundles, opened)
	return nil
}

// isSameSource takes a folder and the config in it for one.
func isSameSource(a, b string) bool {
	configOfA, _ := Files(a)
	configOfB, _ := Files(b)
	return configOfA == configOfB
}
