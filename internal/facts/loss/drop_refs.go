package loss

import (
	"iter"
	"maps"
	"strconv"
	"strings"
)

// dropRefs deletes refs, and reports the commits that no ref holds afterwards. A clone may
// have thousands of tags, so git is asked only about those that can be a commit's last.
func (repo *repository) dropRefs(names []string) {
	isSpare := repo.spareAmong(names)
	for _, name := range names {
		if isSpare[name] {
			repo.setRef(name, nil)
		}
	}
	for _, name := range names {
		if !isSpare[name] && !repo.r.isLate() {
			repo.dropRef(name, nil)
		}
	}
}

// spareAmong returns those of some doomed refs whose deletion loses nothing. A ref that stays
// holds their commit, or a later doomed ref points at it too, and will report it.
func (repo *repository) spareAmong(doomed []string) map[string]bool {
	if len(doomed) < 2 || !repo.r.followsFiles {
		return nil
	}
	isDoomed := map[string]bool{}
	idOf := map[string]string{}      // of the local refs whose commit is on disk
	lastRefAt := map[string]string{} // by the commit's id
	for _, name := range doomed {
		isDoomed[name] = true
		id := repo.tip(name).id
		if id != "" && !isRemoteRef(name) {
			idOf[name] = id
			lastRefAt[id] = name
		}
	}
	staying := repo.holders(func(name string) bool { return !isDoomed[name] })
	isUnheld, isComplete := repo.notHeldBy(staying, maps.Keys(lastRefAt))

	isSpare := map[string]bool{}
	for name, id := range idOf {
		isHeld := isComplete && !isUnheld[id]
		isSpare[name] = isHeld || lastRefAt[id] != name
	}
	return isSpare
}

// notHeldBy returns the ids of the commits that some tips have and no holder has. They
// are not complete if there are too many to count.
func (repo *repository) notHeldBy(holders []*commit, tips iter.Seq[string]) (ids map[string]bool, isComplete bool) {
	var input strings.Builder
	for id := range tips {
		input.WriteString(id + "\n")
	}
	for _, holder := range holders {
		if _, id := holder.split(); id != "" {
			input.WriteString("^" + id + "\n")
		}
	}
	limit := "--max-count=" + strconv.Itoa(maxCommits)
	output := repo.ask(input.String(), "rev-list", limit, "--stdin")
	ids = map[string]bool{}
	for id := range strings.FieldsSeq(output) {
		ids[id] = true
	}
	return ids, len(ids) < maxCommits
}
