package main

import (
	"slices"

	"github.com/hookhost/hookhost/plugins/internal/paths"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// tidiesUp reports whether a removal takes only what is empty, from a folder of the user's
// work. The system and the home's own settings need some of their empty files and folders.
func tidiesUp(call *sdk.Call, w sdk.Write) bool {
	if w.Command == sdk.ByTool || !w.Partial || !sdk.Known(w.Path) {
		return false
	}
	from := tree{path: w.Path}
	isAroundProject := from.holds(call.Root) && !from.holds(call.Home) && !words.Match(systemFolders, w.Path)
	isWork := isAroundProject || (inHome(call, w.Path) && !words.Match("*/.*", w.Path[len(call.Home):]))
	return isWork && !paths.IsRoot(w.Path) && deletesOnlyEmpty(call.Commands[w.Command])
}

// deletesOnlyEmpty is true of a find with one -delete, which nothing reaches without passing -empty.
func deletesOnlyEmpty(cmd sdk.Command) bool {
	const (
		otherWays  = "-o|-or|,|-exec|-execdir|-ok|-okdir|(|*" + sdk.Unknown + "*"
		negations  = "!|-not"
		takeValues = "-*name|-*path|-*regex|-*printf"
	)
	empty := slices.Index(cmd.Args, "-empty")
	hasOtherWay := slices.ContainsFunc(cmd.Args, func(arg string) bool { return words.Match(otherWays, arg) })
	if cmd.Name != "find" || empty < 1 || hasOtherWay {
		return false
	}
	return empty < slices.Index(cmd.Args, "-delete") && !words.Match(negations+"|"+takeValues, cmd.Args[empty-1])
}
