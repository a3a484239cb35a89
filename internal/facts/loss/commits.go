package loss

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

// A span is the commits that one has and others lack.
type span struct {
	made []*commit
	// ids are those on disk, newest first, and subject is that of the first.
	ids     []string
	subject string
}

func (s span) len() int { return len(s.made) + len(s.ids) }

// maxCommits is how many commits of one ref are counted.
const maxCommits = 10_000

// between returns the commits that tip has and none of the others has. Any may be nil.
func (repo *repository) between(tip *commit, others ...*commit) span {
	var s span
	var id string
	s.made, id = tip.split()
	input := []string{id}
	for _, other := range others {
		made, otherID := other.split()
		s.made = slices.DeleteFunc(s.made, func(c *commit) bool { return slices.Contains(made, c) })
		if otherID == id {
			id = ""
		} else if otherID != "" {
			input = append(input, "^"+otherID)
		}
	}
	if id == "" {
		return s
	}
	limit := "--max-count=" + strconv.Itoa(maxCommits)
	output := repo.ask(strings.Join(input, "\n")+"\n", "rev-list", limit, "--format= %s", "--stdin")
	for line := range strings.Lines(output) {
		if id, ok := strings.CutPrefix(line, "commit "); ok {
			s.ids = append(s.ids, strings.TrimSpace(id))
		} else if len(s.ids) == 1 {
			s.subject = shorten(line)
		}
	}
	return s
}

// shorten makes a subject fit for the facts.
func shorten(subject string) string {
	const limit = 200
	subject = strings.TrimSpace(subject)
	return strings.ToValidUTF8(subject[:min(len(subject), limit)], "")
}

// unheld returns the commits up to old that no ref holds any longer.
func (repo *repository) unheld(old *commit) span {
	holders := repo.holders(func(string) bool { return true })
	if repo.branch == "" {
		holders = append(holders, repo.head())
	}
	return repo.between(old, holders...)
}

// dropRef is setRef, and reports the commits that no ref holds afterwards.
func (repo *repository) dropRef(name string, tip *commit) {
	old := repo.tip(name)
	repo.setRef(name, tip)
	if !isRemoteRef(name) { // the remote still has those
		repo.loseCommits(name, old)
	}
}

// leaveDetachedHead reports what is lost if HEAD is detached, and goes to a commit.
func (repo *repository) leaveDetachedHead(to *commit) {
	if repo.branch == "" {
		repo.dropRef("HEAD", cmp.Or(to, &commit{}))
	}
}

// loseCommits reports the commits up to old that a ref had, and none has now.
func (repo *repository) loseCommits(name string, old *commit) {
	r, h := repo.r, repo.history()
	if !r.followsFiles {
		return
	}
	lost := repo.unheld(old)
	for _, made := range lost.made {
		if made.vault != nil {
			r.release(made.vault)
		}
	}
	ids := slices.DeleteFunc(lost.ids, func(id string) bool { return h.reported[id] })
	if len(ids) == 0 || r.disk.isTemporary(repo.WorkTree) {
		return
	}
	for _, id := range ids {
		h.reported[id] = true
	}
	r.loss().Commits = append(r.loss().Commits, Commits{
		LostCommits: sdk.LostCommits{
			Repository: repo.WorkTree,
			Ref:        name,
			ID:         ids[0],
			Subject:    lost.subject,
			Count:      len(ids),
		},
		Repo:   repo.Repo,
		Target: h.targets[name],
		IDs:    ids,
	})
}
