package loss

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/sdk"
)

// restoreFrom puts back the files that match, from a commit or with nil from the index.
// With overlay, a file that the source lacks is left alone.
func (run gitRun) restoreFrom(from *commit, spec pathspec, toFiles, toIndex, overlay bool) {
	paths := run.pathsWith(from)
	if overlay && from != nil {
		paths = run.filesOf(from)
	}
	if !spec.fits(paths) {
		return
	}
	for _, path := range spec.pick(paths) {
		fresh := run.r.now(staged(path))
		if from != nil {
			fresh = run.fileIn(from, path)
		}
		if toFiles {
			run.checkOut(file(path), fresh)
		}
		if toIndex {
			run.checkOut(staged(path), fresh)
		}
	}
}

func (run gitRun) restore() {
	toIndex := run.args.Has("staged")
	toFiles := run.args.Has("worktree") || !toIndex
	if len(run.args.Operands) == 0 && !run.args.Has("patch pathspec-from-file") {
		return
	}
	var from *commit
	if source, isGiven := run.args.Last("source"); isGiven || toIndex {
		from = run.resolve(cmp.Or(source, "HEAD"))
		if from == nil {
			return
		}
	}
	run.restoreFrom(from, run.pathspec(run.args.Operands), toFiles, toIndex, run.args.Has("overlay"))
}

func (run gitRun) checkoutIndex() {
	words := run.args.Operands
	if run.args.Has("all") {
		words = []string{"."}
	}
	namesFiles := len(words) > 0 || run.args.Has("stdin")
	if !namesFiles || !run.args.Has("force") || run.args.Has("prefix temp") {
		return
	}
	for _, path := range run.pathspec(words).pick(run.tracked()) {
		run.checkOut(file(path), run.r.now(staged(path)))
	}
}

func (run gitRun) readTree() {
	var to *commit
	if count := len(run.args.Operands); count > 0 {
		to = run.resolve(strings.TrimSuffix(run.args.Operands[count-1], "^{tree}"))
		if to == nil { // it may be a tree that is no commit's
			to = run.unknownCommit()
		}
	}
	switch {
	case run.args.Has("prefix index-output"):
	case !run.args.Has("u"):
		run.resetIndex(run.pathsWith(to), to)
	case run.args.Has("reset"):
		run.resetFiles(run.pathsWith(to), to)
	case len(run.args.Operands) > 1:
		run.carryTo(to)
	case run.args.Has("m"):
		run.mergeTo(to)
	}
}

func (run gitRun) rm() {
	if !run.r.followsFiles || (len(run.args.Operands) == 0 && !run.args.Has("pathspec-from-file")) {
		return
	}
	spec := run.pathspec(run.args.Operands)
	paths := spec.pick(run.tracked())
	if !spec.fits(paths) && !run.args.Has("ignore-unmatch") {
		return
	}
	blocks := func(path string) bool {
		if run.args.Has("cached") {
			return run.isEdited(path) && run.isStaged(path)
		}
		return run.isEdited(path) || run.isStaged(path)
	}
	if !run.args.Has("force") && slices.ContainsFunc(paths, blocks) {
		return
	}
	if run.args.Has("cached") {
		run.resetIndex(paths, nil)
	} else {
		run.resetFiles(paths, nil)
	}
}

// archive replays `git archive | tar -x`, where that unpacks onto the files themselves.
func (run gitRun) archive() {
	r := run.r
	readers := r.call.Line.Commands[r.act.Command].PipedTo
	unpacksHere := func(act effect.Act) bool {
		dir, isAnyFile := strings.CutSuffix(act.Path, sdk.Unknown)
		isReader := act.Kind == effect.Replaces && slices.Contains(readers, act.Command)
		return isReader && isAnyFile && disk.Resolve(dir) == disk.Resolve(run.g.Dir)
	}
	if len(run.args.Operands) == 0 || run.args.Has("output prefix remote") || !slices.ContainsFunc(r.call.Acts, unpacksHere) {
		return
	}
	words := run.args.Operands[1:]
	if len(words) == 0 {
		words = []string{"."}
	}
	if from := run.resolve(run.args.Operands[0]); from != nil {
		run.restoreFrom(from, run.pathspec(words), true, false, true)
	}
}
