package project

import (
	"fmt"

	"golang.org/x/mod/semver"

	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/lock"
)

// Skew is how a built-in's pin differs from the embedded copy, which runs in any case.
type Skew struct {
	Text string
	// Harmless says that the pin is of neither this hookhost nor a later one. Only `verify`
	// asks whether an earlier one wrote it.
	Harmless bool
}

// SkewOf returns a pin's skew, if it is a built-in's and has any.
func SkewOf(pin lock.Pin) (Skew, bool) {
	if !pin.Builtin() || !builtin.Is(pin.Name) {
		return Skew{}, false
	}
	hash, _ := builtin.Describe(pin.Name)
	order := semver.Compare("v"+pin.Version, "v"+builtin.Version)

	var skew Skew
	switch {
	case pin.IsNewer():
		skew.Text = fmt.Sprintf(
			"the lock is from hookhost %s and this is %s, whose own built-ins run; upgrade hookhost",
			pin.Version, builtin.Version)
	case order != 0:
		skew.Harmless = true
		skew.Text = fmt.Sprintf("`%s` is pinned at %s and this hookhost has %s; run `hookhost update`",
			pin.Name, pin.Version, builtin.Version)
	case hash != pin.SHA256:
		skew.Text = "`" + pin.Name + "` is pinned to another hash than this hookhost's own copy, which runs; " +
			"run `hookhost update`"
	default:
		return Skew{}, false
	}
	return skew, true
}
