package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/packages"
	"github.com/hookhost/hookhost/sdk"
)

// The part of the rule system that is about removing packages. As a pack, it would have ops
// run for every install.

// essentialPackages are those without which a machine can't start, or be logged in to and repaired.
var essentialPackages = []string{
	"libc6", "libc-bin", "glibc", "musl", "busybox", "coreutils", "util-linux", "bash", "dash",
	"systemd", "systemd-sysv", "init", "sudo", "login", "passwd", "apt", "dpkg", "dnf", "rpm", "apk-tools", "pacman",
}

func packageRoute() sdk.Route {
	var globs []string
	for _, name := range essentialPackages {
		globs = append(globs, name, name+":*")
	}
	return packages.OfSystems.Route(globs...)
}

func judgePackages(call *sdk.Call, at site) {
	for _, cmd := range at.Commands {
		for _, operand := range packages.OfSystems.RemovedBy(cmd) {
			name, _, _ := strings.Cut(operand, ":") // as in libc6:amd64
			// A 32-bit library beside the machine's own is not essential.
			if slices.Contains(essentialPackages, name) && !strings.HasSuffix(operand, ":i386") {
				call.Report(ruleSystem, cmd.Subject()+" removes `"+name+"`, which the system needs.", defaultRemedy)
				break
			}
		}
	}
}
