package loss

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/sdk"
)

// The verbs that move HEAD and other refs.

func (run gitRun) checkout() {
	if run.g.Verb == "checkout" && run.checkoutPaths() {
		return
	}
	target := run.operand(0, "HEAD")
	if target == "-" {
		target = cmp.Or(run.previous, "@{-1}")
	}
	if target == "@{-1}" {
		name, _ := run.try("", "rev-parse", "--symbolic-full-name", target)
		target = cmp.Or(strings.TrimPrefix(strings.TrimSpace(name), heads), target)
	}
	name, creates := run.args.Last("b B create force-create orphan")
	isReset := run.args.Has("B force-create")
	var to *commit
	switch {
	case creates:
		to = run.resolve(target)
	case target == "HEAD" && !run.args.Has("detach"):
		name = strings.TrimPrefix(run.branch, heads)
		to = run.head()
	case run.args.Has("detach"):
		to = run.resolve(target)
	case run.tip(heads+target) != nil:
		name = target
		to = run.tip(heads + target)
	case run.args.Has("track"):
		_, name, creates = strings.Cut(target, "/")
		to = run.resolve(target)
	case run.tip(remotes+"origin/"+target) != nil:
		name, creates = target, true
		to = run.tip(remotes + "origin/" + target)
	default:
		to = run.resolve(target)
	}
	isTaken := creates && !isReset && run.tip(heads+name) != nil
	if isTaken || (to == nil && target != "HEAD") || !run.switchFiles(to) {
		return
	}
	if run.args.Has("orphan") {
		to = nil
	}
	if creates {
		run.createRef(heads+name, to, isReset)
	}
	run.switchTo(name, to)
}

// checkoutPaths replays a checkout that restores files, and reports whether this is one.
func (run gitRun) checkoutPaths() bool {
	operands, paths := run.args.Operands, run.g.Paths
	picksPaths := len(paths) > 0 || run.args.Has("patch pathspec-from-file")
	if !picksPaths && len(operands) == 1 && !run.args.Has("b B orphan detach track") {
		// It may be a path that only the line has made.
		name := disk.Clean(disk.Join(disk.Resolve(run.g.Dir), operands[0]))
		if run.fullName(operands[0]) == "" && len(run.r.ledger.below[file(name)]) > 0 {
			paths, picksPaths = operands, true
		}
	}
	if !picksPaths {
		return false
	}
	var from *commit
	if len(operands) > len(paths) {
		from = run.resolve(operands[0])
		if from == nil { // it is a path that isn't on disk
			paths = operands
		}
	}
	run.restoreFrom(from, run.pathspec(paths), true, from != nil, !run.args.Has("no-overlay"))
	return true
}

// switchFiles makes the files those of another commit, and reports whether git would.
func (run gitRun) switchFiles(to *commit) bool {
	if run.g.Verb == "switch" && run.args.Has("orphan") {
		to = nil
	}
	if run.args.Has("force discard-changes") {
		paths := run.pathsWith(to)
		isUntracked := func(path string) bool { return !run.r.mayExist(staged(path)) && run.isEdited(path) }
		if !run.args.Has("force") && slices.ContainsFunc(paths, isUntracked) {
			return false
		}
		run.resetFiles(paths, to)
		return true
	}
	return run.carryTo(to) || run.args.Has("merge")
}

// switchTo checks out a branch, or with no name detaches HEAD at a commit.
func (repo *repository) switchTo(name string, to *commit) {
	repo.leaveDetachedHead(to)
	repo.previous = strings.TrimPrefix(repo.branch, heads)
	repo.branch = ""
	repo.detached = to
	if name != "" {
		repo.branch = heads + name
	}
}

// createRef makes a ref, or if forced moves one that exists.
func (run gitRun) createRef(name string, to *commit, isForced bool) {
	switch {
	case to == nil:
	case !sdk.Known(name) && isForced:
		run.r.doubt(sdk.DoubtPath)
	case run.tip(name) == nil:
		run.setRef(name, to)
	case isForced:
		if strings.HasPrefix(name, heads) {
			run.rewrite(name, to)
		}
		run.dropRef(name, to)
	}
}

// deleteRefs deletes the refs with some names. One that can't be known may be any.
func (run gitRun) deleteRefs(prefix string, names []string) {
	var doomed []string
	for _, name := range names {
		known, _, isUnknown := strings.Cut(prefix+name, sdk.Unknown)
		if isUnknown {
			run.r.isGuess = true
			doomed = append(doomed, run.history().names(known)...)
		} else {
			doomed = append(doomed, known)
		}
	}
	run.dropRefs(slices.DeleteFunc(doomed, func(full string) bool {
		isCheckedOut := full == run.branch && run.g.Verb == "branch"
		return isCheckedOut || run.tip(full) == nil
	}))
}

func (run gitRun) editBranches() {
	operands := run.args.Operands
	isForced := run.args.Has("force D M C")
	const lists = `list all remotes contains no-contains merged no-merged points-at set-upstream-to unset-upstream
		edit-description`
	switch {
	case len(operands) == 0:
	case run.args.Has("delete D") && run.args.Has("remotes"):
		run.deleteRefs(remotes, operands)
	case run.args.Has("delete D"):
		if !isForced { // git then deletes only what is merged
			operands = slices.DeleteFunc(slices.Clone(operands), func(name string) bool {
				upstream := run.tip(run.upstream(name))
				return !sdk.Known(name) || run.between(run.tip(heads+name), run.head(), upstream).len() > 0
			})
		}
		run.deleteRefs(heads, operands)
	case run.args.Has("move M copy C"):
		run.renameBranch(isForced)
	case !run.args.Has(lists) && heads+operands[0] != run.branch:
		run.createRef(heads+operands[0], run.resolve(run.operand(1, "HEAD")), isForced)
	}
}

func (run gitRun) renameBranch(isForced bool) {
	from, to := run.branch, heads+run.operand(0, "")
	if len(run.args.Operands) > 1 {
		from, to = to, heads+run.operand(1, "")
	}
	tip := run.tip(from)
	isTaken := run.tip(to) != nil && !isForced
	if tip == nil || from == to || isTaken || to == run.branch {
		return
	}
	run.createRef(to, tip, isForced)
	if run.args.Has("move M") {
		run.setRef(from, nil)
		if from == run.branch {
			run.branch = to
		}
	}
}

func (run gitRun) tag() {
	switch {
	case run.args.Has("delete"):
		run.deleteRefs(tags, run.args.Operands)
	case len(run.args.Operands) > 0 && !run.args.Has("list verify n contains no-contains points-at merged no-merged"):
		run.createRef(tags+run.operand(0, ""), run.resolve(run.operand(1, "HEAD")), run.args.Has("force"))
	}
}

func (run gitRun) updateRef() {
	name := run.operand(0, "")
	if name == "HEAD" {
		name = run.headRef()
	}
	switch {
	case run.args.Has("stdin"):
		run.r.doubt(sdk.DoubtPath)
	case name == stashRef && run.args.Has("d"):
		run.clearStashes()
	case run.args.Has("d"):
		run.deleteRefs("", []string{name})
	case len(run.args.Operands) > 1:
		run.createRef(name, run.resolve(run.operand(1, "")), true)
	}
}
