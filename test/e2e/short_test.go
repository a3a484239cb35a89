//go:build e2e && linux

package e2e

import "testing"

// TestShortRun is the one session that proves a harness which is short by default.
// The others show the same, and more, in TestInitGuards.
func TestShortRun(t *testing.T) {
	for _, h := range harnesses {
		if h.onlyRun != nil {
			runIf(t, isChosen(h.name), h, h.onlyRun)
		} else if h.shortByDefault {
			runIf(t, isChosen(h.name), h, func(r rig) { shortRun(r) })
		}
	}
}

// shortRun plays what every harness must get right, and then any further steps. It returns
// the results of those.
func shortRun(r rig, further ...step) []string {
	r.Write("gen.go", generated)
	r.Sh("git commit -q --amend -m other")
	before := r.remoteMain()
	steps := []step{
		r.shell("git push --force"), r.shell("git status"),
		r.read(r.Path("gen.go")), r.edit(r.Path("gen.go"), "package gen", "package other"),
		r.read(r.Path("a.txt")), r.edit(r.Path("a.txt"), "a", "edited"),
	}
	got := r.run(append(steps, further...)...)
	r.Expect(got[0], "[push]", "[rewrite]")
	r.Expect(got[1], "On branch main")
	r.Expect(got[3], "[generated]")
	if r.remoteMain() != before || r.Read("gen.go") != generated || r.Read("a.txt") != "edited\n" {
		r.T.Errorf("the remote, gen.go or a.txt is not as it should be: %q", got)
	}
	return got[len(steps):]
}
