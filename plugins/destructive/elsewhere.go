package main

import (
	"cmp"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/paths"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// tidiesUp reports whether a removal takes only what is empty or the session's own, from a
// folder of the user's work. The system and the home's own settings may need even that.
func tidiesUp(call *sdk.Call, w sdk.Write) bool {
	return (w.OnlyEmpty || w.Own) && isWork(call, cmp.Or(w.Sweeps, w.Path))
}

// isWork is true of a folder around the project, and of one beside it or in the home that isn't hidden.
func isWork(call *sdk.Call, path string) bool {
	folder := tree{path: path}
	switch {
	case !sdk.Known(path) || paths.IsRoot(path) || folder.holds(call.Home) || words.Match(systemFolders, path):
		return false
	case folder.holds(call.Root):
		return true
	case inHome(call, path):
		return isPlainlyBelow(call.Home, path)
	}
	parent := call.Root[:max(strings.LastIndexByte(call.Root, '/'), 0)]
	return parent != "" && isPlainlyBelow(parent, path) && isWork(call, parent)
}

// isPlainlyBelow reports whether a path is in a folder, with no hidden name on the way.
func isPlainlyBelow(dir, path string) bool {
	return paths.Below(dir, path) && !strings.Contains(path[len(dir):], "/.")
}
