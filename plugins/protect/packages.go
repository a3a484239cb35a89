package main

import (
	"slices"

	"github.com/hookhost/hookhost/plugins/internal/packages"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// A package manager removes the binary with no write that the host can see. npm is
// not among these: hooks run a copy of its binary, which outlasts the package.
var packageManagers = slices.Concat(packages.OfSystems, packages.Homebrew)

// ourPackage is its name, alone or with an architecture, a version or a Homebrew tap.
const ourPackage = "hookhost|hookhost:*|hookhost.*|hookhost=*|*/*/hookhost"

func removesOurPackage(cmd sdk.Command) bool {
	return slices.ContainsFunc(packageManagers.RemovedBy(cmd), func(name string) bool {
		return words.Match(ourPackage, name)
	})
}
