package loss

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

// rebaseControls are the options that steer a rebase which is under way.
const rebaseControls = "continue skip abort quit edit-todo show-current-patch"

// rewrite reports that a ref's commits are changed, but for those up to kept, which may be nil.
func (repo *repository) rewrite(name string, kept ...*commit) {
	r, tip := repo.r, repo.tip(name)
	changed := repo.between(tip, kept...)
	if changed.len() == 0 {
		return
	}
	found := sdk.Rewrite{Command: r.act.Command, Ref: name, Count: changed.len()}
	isOpaque := func(c *commit) bool { return c.isOpaque }
	isUnknown := func(c *commit) bool { return c != nil && c.isOpaque && c.parent == nil }
	if slices.ContainsFunc(kept, isUnknown) || slices.ContainsFunc(changed.made, isOpaque) {
		found.Unknown = sdk.DoubtLine
		if !sdk.Known(strings.Join(r.call.gitOf(r.act).Args, "")) {
			found.Unknown = sdk.DoubtPath
		}
	}
	found.Published = found.Count - repo.between(tip, slices.Concat(kept, repo.holders(isRemoteRef))...).len()
	r.report.Rewrites = append(r.report.Rewrites, Rewrite{Rewrite: found, Repo: repo.Repo})
}

// doubtRewrite says that what the act's command rewrites can't be known.
func (r *replay) doubtRewrite(why sdk.Doubt) {
	rewrites := r.report.Rewrites
	if last := len(rewrites) - 1; last >= 0 && rewrites[last].Command == r.act.Command {
		rewrites[last].Unknown = why
		return
	}
	unknown := Rewrite{Rewrite: sdk.Rewrite{Command: r.act.Command, Unknown: why}, Repo: r.call.gitOf(r.act).Repo()}
	r.report.Rewrites = append(rewrites, unknown)
}

// joinHead notes that HEAD is merged with a commit or rebased on it. Its own commits
// live on either way.
func (repo *repository) joinHead(onto *commit, isRebased bool) {
	made := repo.head().child()
	made.isOpaque = true
	made.isRebased = isRebased
	made.merged = []*commit{onto}
	repo.setRef(repo.headRef(), made)
}

func (run gitRun) rebase() {
	if run.args.Has(rebaseControls) {
		return
	}
	operands := run.args.Operands
	var upstream *commit
	if !run.args.Has("root") {
		name := run.operand(0, "@{u}")
		if name == "-" {
			name = cmp.Or(run.previous, "@{-1}")
		}
		upstream = run.resolve(name)
		if upstream == nil {
			return
		}
		operands = operands[min(1, len(operands)):]
	}
	if len(operands) > 0 && run.tip(heads+operands[0]) != nil {
		run.switchTo(operands[0], run.tip(heads+operands[0]))
	} else if len(operands) > 0 && operands[0] != "HEAD" {
		run.r.doubt(sdk.DoubtPath)
		return
	}
	// Unless told otherwise, git leaves alone a branch that is on top of its upstream.
	const insists = "interactive force-rebase no-ff onto root exec autosquash signoff reset-author-date ignore-date"
	mayBeBehind := run.history().hasFetched || run.between(upstream, run.head()).len() > 0
	if mayBeBehind || run.args.Has(insists) {
		run.rewrite(run.headRef(), upstream)
		run.joinHead(upstream, true)
	}
}

func (run gitRun) pull() {
	name := run.upstream(run.branch)
	if len(run.args.Operands) > 1 {
		name = remotes + run.operand(0, "") + "/" + strings.TrimPrefix(run.operand(1, ""), heads)
	}
	mode, isGiven := run.args.Last("rebase")
	if !isGiven {
		key := "branch." + strings.TrimPrefix(run.branch, heads) + ".rebase"
		mode = cmp.Or(run.setting(key), run.setting("pull.rebase"), "false")
	}
	upstream := run.tip(name)
	rebases := !isOff(mode) && !run.args.Has("no-rebase ff-only")
	if rebases && name != "" {
		run.rewrite(run.headRef(), cmp.Or(upstream, &commit{isOpaque: true}))
	}
	run.fetch()
	run.joinHead(upstream, rebases)
}

// filter replays filter-branch and filter-repo.
func (run gitRun) filter() {
	var names []string
	var kept []*commit
	for _, word := range run.args.Operands {
		from, to, isRange := strings.Cut(word, "..")
		if isRange {
			kept = append(kept, run.resolve(cmp.Or(from, "HEAD")))
			word = cmp.Or(to, "HEAD")
		}
		if name := run.fullName(word); name != "" {
			names = append(names, strings.Replace(name, "HEAD", run.headRef(), 1))
		}
	}
	isForAll := slices.Contains(run.g.Args, "--all") || slices.Contains(run.g.Args, "--branches")
	if isForAll || (run.g.Verb == "filter-repo" && !run.args.Has("refs")) {
		names = run.history().names(heads)
	} else if names == nil {
		names = []string{run.headRef()}
	}
	for _, name := range names {
		run.rewrite(name, kept...)
	}
	run.joinHead(nil, true)
}

// editHistory replays `git history ACTION COMMIT`, which changes that commit and all after
// it, on each branch that has it.
func (run gitRun) editHistory() {
	target := run.resolve(run.operand(1, "HEAD"))
	if target == nil {
		return
	}
	names := run.history().names(heads)
	if scope, _ := run.args.Last("update-refs"); scope == "head" || target.isOpaque {
		names = []string{run.headRef()}
	}
	kept := run.ancestor(target, "^")
	for _, name := range names {
		if target.isOpaque || run.between(target, run.tip(name)).len() == 0 {
			run.rewrite(name, kept)
		}
	}
	run.joinHead(kept, true)
}
