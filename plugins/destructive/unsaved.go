package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/lost"
	"github.com/hookhost/hookhost/plugins/internal/paths"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

const (
	// cleaningScripts are those that are there to delete, as for [words.Match].
	cleaningScripts = "*clean*|*clobber*|*build*"
	// libraries are files that only a compiler makes.
	libraries = "*.a|*.so|*.dylib|*.dll|*.lib"
	// listers print the names of files that are there.
	listers = "ls|du|find|fd|fdfind|grep|rg|cat|comm|Get-ChildItem"
	// litter are the names of what programs leave behind.
	litter = "*.log|*.tmp|*.bak|*.orig|*.rej|*.pyc|*.o|*~|*cache*|node_modules|bin|obj|*.DS_Store"
	// products are paths that name what was built from a listed file or in a listed folder, and
	// not that itself: "$package/dist", or Python's bytecode as "$source"[co].
	products = "*/node_modules|*/.venv|*/dist|*/build|*/target|*/coverage|*/__pycache__|*/__pycache__/*|" +
		"*.py[co]|*" + sdk.Unknown + "[co]"
	// litterPatterns are what a grep for litter looks for, without its anchors.
	litterPatterns = `__pycache__|\.pyc|\.pyo|\.py[co]|\.pytest_cache|\.mypy_cache|node_modules|\.DS_Store`
)

// judgeUnsaved reports a command that deletes or wholly overwrites what has no other copy.
func (s settings) judgeUnsaved(call *sdk.Call, loss sdk.Loss) {
	writes := slices.DeleteFunc(slices.Clone(call.Writes), func(w sdk.Write) bool { return w.Command != loss.Command })
	minded := s.minded(call, loss, writes)
	subject := call.Subject(loss.Command)
	what := lost.Spell(minded)
	switch {
	case what != "":
		path := ""
		if minded.FileCount == 1 && len(minded.Files) == 1 {
			path = minded.Files[0].Path
		}
		message := subject + " " + verbFor(loss, writes) + " " + what + ", of which there is no other copy."
		call.ReportFile("unsaved", path, message, "Move it aside with `mv` instead, or ask the user.")
	case s.deletesUnseen(call, loss, writes):
		call.Report("unsaved", subject+" deletes files that may have no other copy.",
			"List the files first, and then delete them by name.")
	default:
		return
	}
	call.SaveLoss("unsaved", loss.Command)
}

// minded returns the part of a loss that the rule is about.
func (s settings) minded(call *sdk.Call, loss sdk.Loss, writes []sdk.Write) sdk.Loss {
	listed := loss.Files
	loss.Files = slices.DeleteFunc(slices.Clone(listed), func(file sdk.LostFile) bool {
		isElsewhere := file.State == sdk.FileOutside && !isInReach(call, file.Path)
		return file.Own || isElsewhere || s.allows(call, file.Path) || isByDesign(call, loss.Command, file, writes)
	})
	// The files that aren't listed are taken to be like those that are, unless another path may have them.
	endsInOwn := len(listed) > 0 && listed[len(listed)-1].Own
	isMinded := func(w sdk.Write) bool { return isInReach(call, w.Path) && !s.allows(call, w.Path) }
	mayMindRest := len(loss.Files) > 0 || (!isStored(call, loss.Command) && slices.ContainsFunc(writes, isMinded))
	if endsInOwn || !mayMindRest {
		loss.Cut = false
		loss.FileCount = len(loss.Files)
	} else {
		loss.FileCount -= len(listed) - len(loss.Files)
	}
	return loss
}

func isInReach(call *sdk.Call, path string) bool { return paths.InProject(path) || inHome(call, path) }

func isStored(call *sdk.Call, command int) bool {
	return command != sdk.ByTool && call.Commands[command].Stored
}

// isByDesign reports whether a stored script is doing its job on a file of the project:
// writing it anew as a generator does, or deleting what is ignored or what a build left.
func isByDesign(call *sdk.Call, command int, file sdk.LostFile, writes []sdk.Write) bool {
	if !isStored(call, command) || !paths.InProject(file.Path) {
		return false
	}
	isCleaning := func(script string) bool { return words.Match(cleaningScripts, script) }
	isLeftover := file.State == sdk.FileUntracked && slices.ContainsFunc(call.Commands[command].Via, isCleaning)
	isWrittenAnew := slices.ContainsFunc(call.Writes, func(w sdk.Write) bool {
		return w.Op == sdk.OpWrite && w.Command >= command && isStored(call, w.Command) && w.Path == file.Path
	})
	isUnknownToGit := file.State == sdk.FileUntracked || file.State == sdk.FileOutside
	isBuilt := file.State == sdk.FileIgnored || (isUnknownToGit && words.Match(libraries, file.Path))
	return isBuilt || isLeftover || isWrittenAnew || !slices.ContainsFunc(writes, deletes)
}

func deletes(w sdk.Write) bool { return w.Op == sdk.OpDelete && !w.Moved }

// deletesUnseen reports whether a command deletes files that can't be named, and that are
// likely to be someone's work. A bare `rm "$tmp"` is not: that is how a script tidies up.
func (s settings) deletesUnseen(call *sdk.Call, loss sdk.Loss, writes []sdk.Write) bool {
	isMinded := func(w sdk.Write) bool {
		return deletes(w) && isInReach(call, w.Path) && !s.allows(call, w.Path) && !words.Match(products, w.Path)
	}
	if loss.Unknown == "" || isStored(call, loss.Command) || !slices.ContainsFunc(writes, isMinded) {
		return false
	}
	if loss.Unknown != sdk.DoubtPath {
		return true
	}
	if loss.Command == sdk.ByTool {
		return false
	}
	dir := call.Commands[loss.Command].Dir
	if !isInReach(call, dir) && !(tree{path: dir}).holds(call.Home) {
		return false
	}
	for i, cmd := range call.Commands[:loss.Command] {
		if listsFiles(cmd) && (isSubstituted(call, i, loss.Command) || pipesNames(call, cmd, loss.Command)) {
			return true
		}
	}
	return false
}

func listsFiles(cmd sdk.Command) bool {
	if cmd.Git != nil {
		return words.Match("ls-files|status|diff", cmd.Git.Verb)
	}
	isForLitter := slices.ContainsFunc(cmd.Args, func(arg string) bool { return words.Match(litter, arg) })
	return words.Match(listers, cmd.Name) && !isForLitter && !grepsForLitter(cmd)
}

// isSubstituted reports whether one command's output is another's arguments, by a `$(…)`.
// One in a loop's head or an assignment looks like any command that comes just before, so
// that counts only for a command which prints nothing but names.
func isSubstituted(call *sdk.Call, from, to int) bool {
	cmd := call.Commands[from]
	if words.Match("*$("+cmd.Name+" *|*$("+cmd.Name+")*|*`"+cmd.Name+"*", call.Commands[to].Text) {
		return true
	}
	isJustBefore := from == to-1 && len(cmd.PipedTo) == 0 && cmd.Gates <= to
	return isJustBefore && (words.Match("ls|find|fd|fdfind", cmd.Name) || cmd.Is("git", "ls-files"))
}

// pipesNames reports whether a command's output reaches the one with an index, or
// one that makes arguments of it.
func pipesNames(call *sdk.Call, cmd sdk.Command, index int) bool {
	for range call.Commands {
		if len(cmd.PipedTo) == 0 {
			break
		}
		if slices.Contains(cmd.PipedTo, index) {
			return true
		}
		next := cmd.PipedTo[0]
		cmd = call.Commands[next]
		if grepsForLitter(cmd) {
			return false
		}
		if cmd.Name == "read" || printsNames(call, next) {
			return true
		}
	}
	return false
}

// printsNames is true of an xargs that passes its names on, as in `dirs=$(ls | xargs dirname)`.
func printsNames(call *sdk.Call, index int) bool {
	runsCommand := words.Match("xargs|parallel", call.Commands[index].Name) && index+1 < len(call.Commands)
	return runsCommand && words.Match("echo|printf|dirname|basename|realpath|readlink|grep|sh", call.Commands[index+1].Name)
}

// grepsForLitter reports whether a command passes on only the names of litter, as
// `grep -E '(__pycache__|\.pyc$)'` does.
func grepsForLitter(cmd sdk.Command) bool {
	if words.Match("where-object|where|?", strings.ToLower(cmd.Name)) {
		return picksLitter(cmd.Args)
	}
	patterns := slices.DeleteFunc(slices.Clone(cmd.Args), func(arg string) bool { return words.Match("-E|-F", arg) })
	if !words.Match("grep|egrep", cmd.Name) || len(patterns) != 1 {
		return false
	}
	for choice := range strings.SplitSeq(patterns[0], "|") {
		if !words.Match(litterPatterns, strings.Trim(choice, "()/$")) {
			return false
		}
	}
	return true
}

// picksLitter is true of the arguments of PowerShell's `Where-Object Name -eq __pycache__`.
func picksLitter(args []string) bool {
	if len(args) != 3 {
		return false
	}
	test := strings.ToLower(args[0] + " " + args[1])
	return words.Match("name -eq|name -like", test) && words.Match(litter, args[2])
}

func verbFor(loss sdk.Loss, writes []sdk.Write) string {
	does, may := "loses", "may lose"
	switch {
	case slices.ContainsFunc(writes, deletes):
		does, may = "deletes", "may delete"
	case slices.ContainsFunc(writes, func(w sdk.Write) bool { return w.Op == sdk.OpWrite }):
		does, may = "overwrites", "may overwrite"
	}
	if loss.AtMost {
		return may
	}
	return does
}
