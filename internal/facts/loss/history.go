package loss

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// The starts of the full names of refs.
const (
	heads   = "refs/heads/"
	tags    = "refs/tags/"
	remotes = "refs/remotes/"
)

func isRemoteRef(name string) bool { return strings.HasPrefix(name, remotes) }

// A history is the refs and stashes that a repository's work trees share.
type history struct {
	refs    map[string]*ref
	stashes []*stash
	// stashesBefore is the list before the call.
	stashesBefore []*stash
	// targets holds the object that each ref points at before the call.
	targets map[string]string
	// reported holds the commits that are known to be lost.
	reported map[string]bool
	// hasChanged says that the line has moved a ref, and hasFetched that it may have
	// brought in refs which aren't here.
	hasChanged bool
	hasFetched bool
}

// A ref is what a command made a name point at.
type ref struct {
	// tip is nil once the ref is deleted.
	tip     *commit
	command int
	earlier *ref
}

// A commit is one that is on disk, or one that the line makes or can't name.
type commit struct {
	// id is "" unless it is on disk.
	id string
	// Its files are those of the revision base, which may be "", with changes laid over.
	base    string
	changes map[string]body

	// The rest is for a commit that isn't on disk.
	parent *commit
	// merged are its other parents.
	merged []*commit
	vault  *vault
	// amends says that it takes the place of its parent, whose content lives on in it.
	amends bool
	// isRebased says that it takes the place of all its parent has and merged lack.
	isRebased bool
	// isOpaque says that it stands for any number of commits, as after a pull.
	isOpaque bool
}

func commitOnDisk(id string) *commit { return &commit{id: id, base: id} }

// child returns a commit with the same files. c may be nil.
func (c *commit) child() *commit {
	child := &commit{parent: c, changes: map[string]body{}}
	if c != nil {
		child.base = c.base
		maps.Copy(child.changes, c.changes)
	}
	return child
}

// split returns the commits that the line has made up to c, and the id of the one on
// disk below them, or "".
func (c *commit) split() (made []*commit, id string) {
	for ; c != nil && c.id == ""; c = c.parent {
		made = append(made, c)
	}
	if c == nil {
		return made, ""
	}
	return made, c.id
}

// withMerged returns c, and the commits that the line has merged into it.
func (c *commit) withMerged() []*commit {
	all := []*commit{c}
	made, _ := c.split()
	for _, merge := range made {
		all = append(all, merge.merged...)
	}
	return all
}

func (repo *repository) history() *history {
	h := repo.r.histories[repo.CommonDir]
	if h != nil {
		return h
	}
	h = &history{refs: map[string]*ref{}, targets: map[string]string{}, reported: map[string]bool{}}
	repo.r.histories[repo.CommonDir] = h
	const format = "--format=%(refname) %(objectname) %(objecttype) %(*objectname) %(*objecttype) %(symref)"
	for line := range strings.Lines(repo.ask("", "for-each-ref", format)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), " ")
		if len(fields) != 6 {
			continue
		}
		name, isCommit, isAlias := fields[0], cmp.Or(fields[4], fields[2]) == "commit", fields[5] != ""
		if name == stashRef {
			h.stashesBefore = repo.readStashes()
			h.stashes = slices.Clone(h.stashesBefore)
		} else if isCommit && !isAlias {
			h.targets[name] = fields[1]
			h.refs[name] = &ref{tip: commitOnDisk(cmp.Or(fields[3], fields[1])), command: beforeTheCall}
		}
	}
	return h
}

// names returns, sorted, the refs that exist by now and begin so.
func (h *history) names(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(h.refs)), func(name string) bool {
		return !strings.HasPrefix(name, prefix) || h.refs[name].tip == nil
	})
}

// tip returns what a full name points at by now, or nil.
func (repo *repository) tip(name string) *commit {
	if name == "HEAD" {
		return repo.head()
	}
	if at := repo.history().refs[name]; at != nil {
		return at.tip
	}
	return nil
}

// head returns what is checked out by now, or nil if that has no commit yet.
func (repo *repository) head() *commit {
	if repo.branch != "" {
		return repo.tip(repo.branch)
	}
	if repo.detached == nil {
		repo.detached = commitOnDisk(repo.lookUp(headBefore))
	}
	return repo.detached
}

// headRef returns the ref that a commit would move.
func (repo *repository) headRef() string { return cmp.Or(repo.branch, "HEAD") }

// setRef points a ref at a commit, or with nil deletes it. It reports no loss.
func (repo *repository) setRef(name string, tip *commit) {
	h := repo.history()
	h.hasChanged = true
	if name == "HEAD" {
		repo.detached = tip
		return
	}
	h.refs[name] = &ref{tip: tip, command: repo.r.act.Command, earlier: h.refs[name]}
}

// holders returns the commits that the refs which count are sure to point at.
func (repo *repository) holders(counts func(name string) bool) []*commit {
	var tips []*commit
	for name, at := range repo.history().refs {
		if at.tip == nil || !counts(name) {
			continue
		}
		for at != nil && !repo.r.isSure(at.command) {
			at = at.earlier
		}
		if at != nil {
			tips = append(tips, at.tip.withMerged()...)
		}
	}
	return tips
}
