package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

func (s settings) judgeRemoval(call *sdk.Call, w sdk.Write) {
	subject := call.Subject(w.Command)
	if lost := s.loses(call, w.IfEmpty, w.Partial); lost != "" {
		call.Report("unknown-path", subject+" removes "+lost+" if a variable is empty.", `Write the variable as "${NAME:?}".`)
		return
	}
	lost := s.loses(call, w.Path, w.Partial)
	if w.Sweeps != "" && !s.allows(call, w.Path) && s.loses(call, w.Sweeps, false) != "" {
		lost = s.loses(call, w.Sweeps, false)
	}
	if lost != "" {
		call.Report("delete", subject+" removes "+lost+".", "Remove only what is inside the project or the temporary folder, or ask the user.")
	}
}

func (s settings) allows(call *sdk.Call, path string) bool {
	if rest, ok := strings.CutPrefix(path, call.Home+"/"); ok && call.Home != "" {
		return s.allowed.Match(path, "~/"+rest)
	}
	return s.allowed.Match(path)
}

// loses names what removing a tree would lose, or returns "" if that is safe.
func (s settings) loses(call *sdk.Call, path string, partial bool) string {
	if dir, all := strings.CutSuffix(path, "*"); all && (dir == "" || strings.HasSuffix(dir, "/")) { // a * that wasn't expanded
		if path = strings.TrimSuffix(dir, "/"); dir == "/" {
			path = "/"
		} else if dir == "" {
			path = "."
		}
	}
	holds := func(inner string) bool {
		return inner != "" && strings.HasPrefix(inner+"/", strings.TrimSuffix(path, "/")+"/")
	}
	inTemp := func(temp string) bool { return strings.HasPrefix(path, temp+"/") || partial && path == temp }
	inHome := call.Home != "" && strings.HasPrefix(path, call.Home+"/")
	switch outside := strings.HasPrefix(path, "/") || len(path) > 1 && path[1] == ':'; {
	case path == "" || strings.HasPrefix(path, sdk.Unknown) || s.allows(call, path):
	case path == "." && !partial:
		return "the whole project"
	case !outside && (path == ".git" || slices.Contains([]string{".git/objects", ".git/refs"}, path)) && !partial:
		return "the project's history"
	case !outside:
	case path == "/" || len(path) <= 3 && path[1] == ':':
		return "the root folder"
	case holds(call.Home):
		return "the home folder"
	case holds(call.Root):
		return "the whole project"
	// A home inside the temporary folder is still a home, and the reverse still temporary.
	case !slices.ContainsFunc(call.Temp, func(temp string) bool { return inTemp(temp) && (!inHome || len(temp) > len(call.Home)) }):
		return "`" + path + "`, outside the project"
	}
	return ""
}
