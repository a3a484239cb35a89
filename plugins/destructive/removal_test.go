package main

import (
	"testing"

	"github.com/hookhost/hookhost/plugins/internal/policytest"
	"github.com/hookhost/hookhost/sdk"
)

// removal is the case of `rm` making a write. lost is what the message names,
// or "" if the removal must pass.
func removal(name string, w sdk.Write, lost string) policytest.Case {
	c := policytest.Case{Name: name, Facts: policytest.Writing("rm", w)}
	if lost != "" {
		c.Want = "delete"
		c.Says = "`rm` removes " + lost + ". " +
			"Remove only what is inside the project or the temporary folder, or ask the user."
	}
	return c
}

func TestRemovingATree(t *testing.T) {
	var cases []policytest.Case
	for path, lost := range map[string]string{
		"/":                "the root folder",
		"/*":               "the root folder",
		"C:/":              "the root folder",
		"/home":            "the home folder",
		"/home/me":         "the home folder",
		"/home/me/*":       "the home folder",
		".":                "the whole project",
		"*":                "the whole project",
		".git":             "the project's history",
		".git/objects":     "the project's history",
		".git/refs":        "the project's history",
		"/home/m":          "`/home/m`, outside the project",
		"/home/me/notes":   "`/home/me/notes`, outside the project",
		"D:/data":          "`D:/data`, outside the project",
		"/tmp":             "`/tmp`, outside the project",
		"/tmpfs/a":         "`/tmpfs/a`, outside the project",
		"/tmp/a":           "",
		"node_modules":     "",
		"a:b":              "",
		".git/hooks":       "",
		"vendor/lib/.git":  "",
		sdk.Unknown + "/a": "",
	} {
		cases = append(cases, removal(path, policytest.RemovedTree(path), lost))
	}
	policytest.Run(t, policy, cases)
}

func TestKindsOfRemoval(t *testing.T) {
	filtered := func(path string) sdk.Write {
		return sdk.Write{Path: path, Op: sdk.OpDelete, Recursive: true, Partial: true}
	}
	swept := func(path, dir string) sdk.Write {
		return sdk.Write{Path: path, Op: sdk.OpDelete, Recursive: true, Sweeps: dir}
	}
	policytest.Run(t, policy, []policytest.Case{
		removal("one file", sdk.Write{Path: "/srv/a", Op: sdk.OpDelete}, ""),
		removal("moved", sdk.Write{Path: "/srv", Op: sdk.OpDelete, Recursive: true, Moved: true}, ""),
		removal("a worktree", sdk.Write{Path: "/srv", Op: sdk.OpDelete, Recursive: true, Worktree: true}, ""),
		removal("a change of mode", sdk.Write{Path: "/srv", Op: sdk.OpMode, Recursive: true}, ""),
		removal("some of the project", filtered("."), ""),
		removal("some of its hooks", filtered(".git/hooks"), ""),
		removal("some temporary files", filtered("/tmp"), ""),
		removal("some of the home", filtered("/home/me"), "files from the home folder"),
		removal("* in the project", swept("src", "."), "the whole project"),
		removal("* in the home", swept("/home/me/notes", "/home/me"), "the home folder"),
		removal("* in a folder of the project", swept("build/a", "build"), ""),
		removal("* that names a link to elsewhere", swept("/srv", "build"), "`/srv`, outside the project"),
	})
}

func TestWhereTheFoldersLie(t *testing.T) {
	removing := func(path, root, home, temp string) sdk.Facts {
		facts := policytest.Writing("rm "+path, policytest.RemovedTree(path))
		facts.Root = root
		facts.Home = home
		facts.Temp = []string{temp}
		return facts
	}
	policytest.Run(t, policy, []policytest.Case{
		{Facts: removing("/tmp/me/notes", "/shop", "/tmp/me", "/tmp"), Want: "delete"},
		{Facts: removing("/tmp/other", "/shop", "/tmp/me", "/tmp")},
		{Facts: removing("/home/me/tmp/a", "/shop", "/home/me", "/home/me/tmp")},
		{Facts: removing("/box/a", "/shop", "/box", "/box"), Want: "delete"},
		{Facts: removing("/tmp/checkouts", "/tmp/checkouts/shop", "/home/me", "/tmp"), Want: "delete"},
		{Facts: removing("/tmp/homeless", "/shop", "", "/tmp")},
	})
}

func TestAVariableThatMayBeEmpty(t *testing.T) {
	ifEmpty := func(path string) sdk.Facts {
		w := policytest.RemovedTree(sdk.Unknown + path)
		w.IfEmpty = path
		return policytest.Writing("rm $DIR"+path, w)
	}
	policytest.Run(t, policy, []policytest.Case{
		{
			Facts: ifEmpty("/*"), Want: "unknown-path",
			Says: "`rm $DIR/*` removes the root folder if a variable is empty. Write the variable as \"${NAME:?}\".",
		},
		{Facts: ifEmpty("/tmp/a")},
		{Facts: ifEmpty("build")},
	})
}

func TestAllowedPaths(t *testing.T) {
	host := policytest.Config(`{"allow_paths": ["/srv/cache", "~/.cache/", "/dev/loop7"]}`)
	swept := policytest.RemovedTree("/srv/cache")
	swept.Sweeps = "/srv"
	policytest.Run(t, policy, []policytest.Case{
		{Name: "below", Host: host, Facts: policytest.Writing("rm", policytest.RemovedTree("/srv/cache/a"))},
		{Name: "in the home", Host: host, Facts: policytest.Writing("rm", policytest.RemovedTree("/home/me/.cache"))},
		{Name: "swept", Host: host, Facts: policytest.Writing("rm", swept)},
		{Name: "a disk", Host: host, Facts: policytest.Writing("dd", sdk.Write{Path: "/dev/loop7", Op: sdk.OpWrite})},
		{Name: "above", Host: host, Facts: policytest.Writing("rm", policytest.RemovedTree("/srv")), Want: "delete"},
	})
}
