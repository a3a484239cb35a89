package loss

import (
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

// spareAmong returns those of some doomed refs whose commit is still held once they are gone:
// by a ref that stays, or for the time being by a later one of them.
func (repo *repository) spareAmong(doomed []string) map[string]bool {
	if len(doomed) < 2 || !repo.r.followsFiles {
		return nil
	}
	isDoomed := map[string]bool{}
	lastRefAt := map[string]string{} // by the commit's id
	for _, name := range doomed {
		isDoomed[name] = true
		if id := repo.tip(name).id; id != "" && !isRemoteRef(name) {
			lastRefAt[id] = name
		}
	}
	var input strings.Builder
	for id := range lastRefAt {
		input.WriteString(id + "\n")
	}
	for _, holder := range repo.holders(func(name string) bool { return !isDoomed[name] }) {
		if _, id := holder.split(); id != "" {
			input.WriteString("^" + id + "\n")
		}
	}
	unheld := strings.Fields(repo.ask(input.String(), "rev-list", "--max-count="+strconv.Itoa(maxCommits), "--stdin"))
	isUnheld := map[string]bool{}
	for _, id := range unheld {
		isUnheld[id] = true
	}

	isComplete := len(unheld) < maxCommits
	isSpare := map[string]bool{}
	for _, name := range doomed {
		id := repo.tip(name).id
		isHeld := isComplete && !isUnheld[id]
		isSpare[name] = id != "" && !isRemoteRef(name) && (isHeld || lastRefAt[id] != name)
	}
	return isSpare
}
