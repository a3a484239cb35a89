package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/paths"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// history is the folders without which the project's commits are gone.
var history = []string{".git", ".git/objects", ".git/refs"}

// systemFolders are those that a machine can't start or be used without, as for [words.Match].
const systemFolders = "/bin|/sbin|/lib|/lib64|/boot|/etc|/usr|/usr/bin|/usr/sbin|/usr/lib|/usr/lib64|/var|/var/lib|" +
	"/lib/x86_64-linux-gnu|/lib/aarch64-linux-gnu|/usr/lib/x86_64-linux-gnu|/usr/lib/aarch64-linux-gnu"

// sharedMemory is a temporary folder on Linux, though no variable names it.
const sharedMemory = "/dev/shm"

// A tree is a folder that a call removes with what is in it.
type tree struct {
	path string
	// partial says that a filter picks among what is in it, as in find -name.
	partial bool
}

// removesTree leaves out what is only moved, and linked worktrees. `git rm` takes only
// tracked files, so what it loses is a matter for the rule discard.
func removesTree(call *sdk.Call, w sdk.Write) bool {
	return w.Op == sdk.OpDelete && w.Recursive && !w.Moved && !w.Worktree && !isByGitRm(call, w)
}

// guttedFolder returns the folder of the system that a write empties or moves away, as
// `rm /usr/bin/*` and `mv /etc /etc.old` do, or "".
func (s settings) guttedFolder(call *sdk.Call, w sdk.Write) string {
	folder := cmp.Or(w.Sweeps, withoutLastStar(w.Path))
	if w.Op != sdk.OpDelete || !words.Match(systemFolders, folder) || s.allows(call, w.Path) {
		return ""
	}
	return folder
}

func isByGitRm(call *sdk.Call, w sdk.Write) bool {
	if w.Command == sdk.ByTool {
		return false
	}
	git := call.Commands[w.Command].Git
	return git != nil && git.Verb == "rm"
}

func (s settings) judgeRemoval(call *sdk.Call, w sdk.Write) {
	if lost := s.lostIfEmpty(call, w); lost != nothing {
		call.Report("unknown-path", call.Subject(w.Command)+" removes "+string(lost)+" if a variable is empty.",
			`Write the variable as "${NAME:?}".`)
		return
	}
	if lost := s.lostBy(call, w); lost != nothing {
		call.Report("delete", call.Subject(w.Command)+" removes "+string(lost)+".",
			"Remove only what is inside the project or the temporary folder, or ask the user.")
	}
}

func (s settings) lostIfEmpty(call *sdk.Call, w sdk.Write) loss {
	return s.lostWith(call, tree{path: w.IfEmpty, partial: w.Partial})
}

// lostBy returns what a removal loses. `rm -r *` removes each entry by itself,
// but together they are the whole folder, so that is judged first.
func (s settings) lostBy(call *sdk.Call, w sdk.Write) loss {
	if w.InWorktree != "" && !s.allows(call, w.Path) {
		isAllOfIt := w.Sweeps != "" && !strings.Contains(w.InWorktree, "/")
		if isAllOfIt {
			return lostInProject(tree{path: "."})
		}
		return lostInProject(tree{path: withoutLastStar(w.InWorktree), partial: w.Partial})
	}
	// If a * takes other things along with a cache, those have writes of their own.
	if w.Cache || tidiesUp(call, w) {
		return nothing
	}
	if w.Sweeps != "" && !s.allows(call, w.Path) {
		if lost := s.lostWith(call, tree{path: w.Sweeps}); lost != nothing {
			return lost
		}
	}
	return s.lostWith(call, tree{path: w.Path, partial: w.Partial})
}

// lostWith returns what would go with a tree that can't be got back.
func (s settings) lostWith(call *sdk.Call, t tree) loss {
	t.path = withoutLastStar(t.path)
	if t.path == "" || paths.StartsUnknown(t.path) || s.allows(call, t.path) {
		return nothing
	}
	if paths.InProject(t.path) {
		return lostInProject(t)
	}
	lost := t.lostOutside(call)
	if lost != nothing && t.partial {
		return "files from " + lost
	}
	return lost
}

func (t tree) lostOutside(call *sdk.Call) loss {
	switch {
	case paths.IsRoot(t.path):
		return "the root folder"
	case t.holds(call.Home):
		return "the home folder"
	case t.holds(call.Root) && !t.partial:
		return "the whole project"
	case t.isTemporary(call):
		return nothing
	}
	return loss("`" + t.path + "`, outside the project")
}

func lostInProject(t tree) loss {
	switch {
	case t.partial:
		return nothing
	case t.path == ".":
		return "the whole project"
	case slices.Contains(history, t.path):
		return "the project's history"
	}
	return nothing
}

// withoutLastStar takes a * that wasn't expanded for the folder that it would
// empty: "/srv/*" becomes "/srv".
func withoutLastStar(path string) string {
	switch path {
	case "*":
		return "."
	case "/*":
		return "/"
	}
	return strings.TrimSuffix(path, "/*")
}

// holds reports whether a folder is the tree, or is inside it.
func (t tree) holds(dir string) bool {
	return dir != "" && paths.AtOrBelow(strings.TrimSuffix(t.path, "/"), dir)
}

// isTemporary reports whether only temporary files go with the tree.
//
// When the home and a temporary folder lie one inside the other, the inner one
// decides. With the home /tmp/me, /tmp/me/notes is not temporary. With the home
// C:/Users/me, what is in C:/Users/me/AppData/Local/Temp is.
func (t tree) isTemporary(call *sdk.Call) bool {
	return slices.ContainsFunc(append(slices.Clip(call.Temp), sharedMemory), func(temp string) bool {
		picksFromTemp := t.partial && t.path == temp
		inTemp := paths.Below(temp, t.path) || picksFromTemp
		homeDecides := inHome(call, t.path) && len(call.Home) >= len(temp)
		return inTemp && !homeDecides
	})
}

func inHome(call *sdk.Call, path string) bool { return call.Home != "" && paths.Below(call.Home, path) }
