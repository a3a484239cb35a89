package loss

import (
	"maps"
	"slices"

	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk/options"
)

const submoduleGrammar = "f,force all recursive j,jobs= depth= reference= filter="

// forcesSubmodules is true of `git submodule update --force` and `deinit --force`.
func forcesSubmodules(args options.Parsed) bool {
	return args.Has("force") && len(args.Operands) > 0 && text.Listed("update deinit", args.Operands[0])
}

// submodule replays what those two throw away. A submodule's commits stay in its git folder.
func (run gitRun) submodule() {
	if !forcesSubmodules(run.args) || !run.r.followsFiles {
		return
	}
	action, words := run.args.Operands[0], run.args.Operands[1:]
	if action == "deinit" && len(words) == 0 && !run.args.Has("all") {
		return
	}
	for _, inner := range run.submodulesIn(run.pathspec(words)) {
		if action == "update" {
			inner.resetSubmodule(run.args.Has("recursive"))
			continue
		}
		for _, name := range run.r.filesIn(inner.WorkTree, nil) {
			run.r.put(file(name), nil)
		}
	}
}

// submodulesIn returns those that match and are checked out.
func (repo *repository) submodulesIn(spec pathspec) []*repository {
	var found []*repository
	for _, dir := range spec.pick(slices.Sorted(maps.Keys(repo.indexAt(repo.WorkTree).submodules))) {
		if inner := repo.r.repoAt(dir); inner != nil && inner.WorkTree == dir {
			found = append(found, inner)
		}
	}
	return found
}

func (repo *repository) resetSubmodule(isRecursive bool) {
	repo.resetFiles(repo.pathsWith(repo.head()), repo.head())
	if isRecursive {
		for _, inner := range repo.submodulesIn(parsePathspec(repo.WorkTree, repo.WorkTree, nil)) {
			inner.resetSubmodule(true)
		}
	}
}
