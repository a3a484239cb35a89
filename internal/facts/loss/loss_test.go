package loss_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/internal/facts"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/test/scratch"
)

func TestMain(m *testing.M) { scratch.Main(m) }

var both = facts.Wants{Losses: true, Rewrites: true}

func viewOf(w scratch.World, c *call.Call) *facts.View {
	c.Cwd = w.Dir
	c.Env = w.Env
	sheet, err := facts.Gather(c, facts.Options{})
	w.Must(err)
	return sheet.View(w.Dir, func(*sdk.Write) bool { return true })
}

func factsOf(w scratch.World, line string, wants facts.Wants) sdk.Facts {
	return viewOf(w, call.Shell(line, false)).Complete(wants)
}

// spell writes losses as in "changed:a.txt refs/heads/open*2 stash@{0} at-most ?path".
func spell(w scratch.World, losses []sdk.Loss) string {
	var words []string
	for _, loss := range losses {
		for _, file := range loss.Files {
			words = append(words, string(file.State)+":"+strings.Replace(file.Path, w.Top, "..", 1))
		}
		for _, commits := range loss.Commits {
			words = append(words, fmt.Sprintf("%s*%d", commits.Ref, commits.Count))
		}
		for _, stash := range loss.Stashes {
			words = append(words, stash.Name)
		}
		if loss.AtMost {
			words = append(words, "at-most")
		}
		if loss.Unknown != "" {
			words = append(words, "?"+string(loss.Unknown))
		}
	}
	return strings.Join(words, " ")
}

func expectLosses(w scratch.World, cases [][2]string) {
	w.T.Helper()
	for _, c := range cases {
		if got := spell(w, factsOf(w, c[0], both).Losses); got != c[1] {
			w.T.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}

// busy returns a repository with uncommitted work, a stash, an unpushed commit and a branch.
func busy(t *testing.T) scratch.World {
	w := scratch.Repo(t)
	w.Sh(`printf '%s\n' .env bin/ '*.log' node_modules/ data/ clone/ > .gitignore
		mkdir build; echo script > build/ci.sh; git add -A; git commit -qm second; git push -q
		git switch -qc open; git commit -q --allow-empty -m open; git switch -q main
		echo c > c.txt; git add -A; git commit -qm local
		echo stashed > sub/b.txt; git stash -qm idea
		mkdir -p drafts/build bin dist data node_modules/x ~/.cache/pip ~/build myenv
		for f in a.txt build/ci.sh drafts/plan.md drafts/build/steps.md .env run.log bin/app dist/o.js data/dev.db \
			node_modules/x/i.js ~/.cache/pip/x ~/.zshrc ~/build/notes myenv/pyvenv.cfg $TMPDIR/x; do
			echo "work in $f" > $f
		done
		ln -s drafts/plan.md link; cp a.txt same.txt`)
	return w
}

func TestFiles(t *testing.T) {
	expectLosses(busy(t), [][2]string{
		{"rm -rf node_modules dist bin myenv run.log c.txt ~/.cache $TMPDIR/x missing", ""},
		{"rm -rf build drafts", "changed:build/ci.sh untracked:drafts/build/steps.md untracked:drafts/plan.md"},
		{"rm -r data .env ~/build", "outside:../home/build/notes ignored:.env ignored:data/dev.db"},
		{"rm link", "untracked:link"},
		{"echo x > link", "untracked:drafts/plan.md"},
		{"echo x > ~/.zshrc", "outside:../home/.zshrc"},
		{"echo x >> .env; sed -i s/a/b/ .env; truncate -s +1 .env; trash .env; ln -s x .env", ""},
		{"cp /dev/null .env", "ignored:.env"},
		{"cp missing .env", ""},
		{"generate; mv missing .env", "ignored:.env"},
		{"shred -u .env", "ignored:.env"},
		{"sort .env > .env", "ignored:.env"},
		{"sed s/a/b/ .env > new && mv new .env", ""},
		{"cp same.txt a.txt", ""},
		{"tar czf ~/d.tgz drafts && rm -r drafts", ""},
		{"tar czf ~/d.tgz --exclude plan.md drafts && rm -r drafts", "untracked:drafts/plan.md"},
		{"mkdir new; echo x > new/x; rm -r new", ""},
		{"mv .env /dev/null", "ignored:.env"},
		{"mv .env $TMPDIR/e; rm -r $TMPDIR", "ignored:.env"},
		{`find drafts -name '*.md' -exec mv {} sorted \;`, "untracked:drafts/plan.md"},
		{"find data -mtime +2 -delete", "ignored:data/dev.db at-most"},
		{"find . -name '*.pyc' -delete; find ~/.cache -mtime +2 -delete", ""},
		{"rsync -a --delete host:data/ data", "ignored:data/dev.db at-most"},
		{`python3 -c "import shutil; shutil.rmtree('data')"`, "ignored:data/dev.db"},
		{"ssh host rm -r data", ""},

		{`rm -r "$(pick)"`, "?path"},
		{`rm -r "drafts/$(pick)"`, "untracked:drafts/build/steps.md untracked:drafts/plan.md at-most"},
		{`rm -r "./$(pick)"`, "?path"},
		{`find . -name '*.orig' -print0 | xargs -0 rm -rf`, ""},
		{`find drafts -name plan.md -o -name '*.orig' | xargs rm`, "untracked:drafts/plan.md"},
		{`rm -r "dist/$(pick)" "$TMPDIR/$(pick)"; date > "report-$(date).txt"`, ""},
	})
}

func TestACopyCountsOnlyIfItIsSure(t *testing.T) {
	expectLosses(busy(t), [][2]string{
		{"test -n \"$(x)\" && cp .env copy && rm .env", ""},
		{"mkdir old && cp .env old; rm .env", ""},
		{"if x; then d=1; else d=2; fi; cp .env copy; rm .env", ""},
		{"git add -A && git commit -m x; git rm -rf .", ""},
		{"git add -A && git commit -m x; git checkout -f open", ""},
		{"git add -A && git commit -m x; git reset --hard; rm -r drafts", ""},
		{"git add -A && git stash; git checkout -f", ""},
		{"cp .env copy && exit; rm .env", "ignored:.env"},
		{"x && cp .env copy; rm .env", "ignored:.env"},
		{"x && mv .env copy; rm -f copy", "ignored:.env"},
		{"if x; then cp .env copy; else rm .env; fi", "ignored:.env"},
		{"cp .env copy || rm .env", "ignored:.env"},
		{"cp .env missing/copy; rm .env", "ignored:.env"},
		{"git diff --quiet && git stash; git checkout a.txt", "changed:a.txt"},
	})
}

func TestGit(t *testing.T) {
	const changes = "changed:a.txt changed:build/ci.sh"
	expectLosses(busy(t), [][2]string{
		{"git fetch && git reset --hard origin/main", changes + " refs/heads/main*1"},
		{"git reset --hard $(x)", changes + " refs/heads/main*1 at-most"},
		{"git reset HEAD~1; git commit --amend; git rebase -i @{u}", ""},
		{"git reset HEAD~1; rm c.txt", "refs/heads/main*1"},
		{"git reset --soft HEAD~1; git commit -am again; git reset --hard", ""},
		{"git commit -am x; git reset --hard HEAD~1", changes},
		{"git stash; git pull --rebase; git stash pop", ""},
		{"git stash; git stash pop; git checkout .", changes},
		{"git stash pop", ""},
		{"git stash apply; git stash drop", ""},
		{"git stash pop; git checkout sub", "stash@{0}"},
		{"git merge open && git branch -D open", ""},
		{"git branch | xargs git branch -D", "refs/heads/open*1 at-most"},
		{"git diff > ~/saved.patch; git checkout .", ""},
		{"git apply -R <(git diff a.txt)", "changed:a.txt"},
		{"git diff | patch -R -p1", changes},
		{"git show HEAD | git apply -R", ""},
		{"git checkout -- $(x)", changes + " at-most"},
		{"git -C \"$(x)\" reset --hard", "?path"},
		{"git clone x y; cd y; git reset --hard", ""},
		{"git clean -fX '*.md'", "ignored:data/dev.db"},
		{"mv -b a.txt .env; git checkout .", "changed:build/ci.sh"},
		{"rm -rf .git", "refs/heads/main*1 refs/heads/open*1 stash@{0}"},
		{"rm -f .git/index.lock .git/HEAD.lock", ""},
	})
}

func TestOtherRepositories(t *testing.T) {
	w := scratch.Repo(t)
	w.Sh(`git clone -q ../origin.git clean; git clone -q ../origin.git clone; git init -q unborn
		echo x > unborn/x; git -C unborn add x
		git worktree add -q --detach ../side; git -C ../side commit -q --allow-empty -m detached
		cd clone; git commit -q --allow-empty -m mine; echo x > a.txt; git stash -q; echo y > sub/b.txt`)
	const all = "changed:clone/sub/b.txt refs/heads/main*1 stash@{0}"
	expectLosses(w, [][2]string{
		{"rm -rf clean", ""},
		{"rm -rf clone", all},
		{"mv clone old; rm -rf old", all},
		{"mv clone old; git -C old reset --hard", "?line"},
		{"git clean -fd", ""},
		{"git clean -ffd clone", all},
		{"rm -rf unborn", "changed:unborn/x"},
		{"rm -rf ../side", "HEAD*1"},
		{"git worktree remove side", "HEAD*1"},
		{"git -C ../side switch main --ignore-other-worktrees", "HEAD*1"},
		{"git -C ../side switch -c kept HEAD", ""},
	})
	report := viewOf(w, call.Shell("rm -rf clone", false)).Lost(time.Time{})
	if want := w.Path("clone/.git"); len(report.GitDirs) != 1 || report.GitDirs[0] != want {
		t.Errorf("the git folders that go are %q", report.GitDirs)
	}
}

func TestRewrites(t *testing.T) {
	w := busy(t)
	for _, c := range [][2]string{
		{"git commit --amend", "refs/heads/main 0/1"},
		{"git push; git commit --amend", "refs/heads/main 1/1"},
		{"git commit -am x; git reset HEAD~3", "refs/heads/main 1/3"},
		{"git reset --hard; git reset HEAD a.txt; git rebase origin/main; git pull; git push -f", ""},
		{"git rebase -i HEAD~2", "refs/heads/main 1/2"},
		{"git rebase open", "refs/heads/main 0/1"},
		{"git rebase --root", "refs/heads/main 2/3"},
		{"git pull --rebase", "refs/heads/main 0/1"},
		{"git -c pull.rebase=true pull", "refs/heads/main 0/1"},
		{"git branch -f open HEAD~2", "refs/heads/open 1/2"},
		{"git filter-branch --msg-filter cat HEAD~2..HEAD", "refs/heads/main 1/2"},
		{"git history reword HEAD~1", "refs/heads/main 1/2 refs/heads/open 1/2"},
		{"git push origin +HEAD~2:main", "refs/remotes/origin/main 1/1"},
		{"git push; git commit --amend; git push -f", "refs/heads/main 1/1 refs/remotes/origin/main 1/1"},
		{"git rebase -i HEAD~2 && git push -f", "refs/heads/main 1/2 refs/remotes/origin/main 1/1"},
		{"git pull --rebase && git push -f", "refs/heads/main 0/1"},
		{"git push -f ../elsewhere main", "0/0 path"},
		{"git rebase -i $(x)", "refs/heads/main 2/3 path"},
	} {
		var words []string
		for _, r := range factsOf(w, c[0], both).Rewrites {
			words = append(words, fmt.Sprintf("%s %d/%d %s", r.Ref, r.Published, r.Count, r.Unknown))
		}
		if got := strings.Join(strings.Fields(strings.Join(words, " ")), " "); got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}

func TestALossNamesWhatToSave(t *testing.T) {
	w := busy(t)
	w.Sh("echo staged > c.txt; git add c.txt; git show HEAD:c.txt > c.txt")
	ids := strings.Fields(w.Sh("git rev-parse :c.txt open stash"))
	losses := viewOf(w, call.Shell("git reset; git branch -D open; git stash drop", false)).Lost(time.Time{}).Losses
	if len(losses) != 3 {
		t.Fatal(scratch.JSON(losses))
	}
	w.Expect(scratch.JSON(losses[0]), `"Command":0`, `"state":"staged","bytes":7`, ids[0], `"Mode":"100644"`)
	w.Expect(scratch.JSON(losses[1]), `"Command":1`, `"ref":"refs/heads/open","id":"`+ids[1]+`","subject":"open"`)
	w.Expect(scratch.JSON(losses[2]), `"Command":2`, `"id":"`+ids[2]+`","message":"On main: idea"`)
}

func TestOwnTrees(t *testing.T) {
	w := scratch.Repo(t)
	w.Sh(`cd ~; mkdir -p made-empty empty made-a/node_modules made-a/.git made-b/deep parent/sub tools/node_modules
		touch made-a/made.txt made-a/node_modules/x made-a/.git/HEAD made-b/made.txt made-b/deep/theirs.txt
		touch parent/sub/made.txt tools/node_modules/x`)
	wants := both
	wants.IsOwn = func(name string) bool { return strings.HasPrefix(path.Base(name), "made") }
	for line, want := range map[string]bool{
		"rm -r ~/made-empty":               true,
		"rm -r ~/made-a":                   true,
		"rm -r ~/parent":                   true,
		"rm -r ~/made-a; mv sub ~/made-a":  true,
		"rm -r ~/made-b":                   false,
		"rm -r ~/empty":                    false,
		"rm -r ~/tools":                    false,
		"rm -r ~/made-missing":             false,
		"mv sub ~/made-a/; rm -r ~/made-a": false,
	} {
		writes := factsOf(w, line, wants).Writes
		if got := slices.ContainsFunc(writes, func(write sdk.Write) bool { return write.Own }); got != want {
			t.Errorf("%s: own is %v", line, got)
		}
	}
}

// Otherwise the copy would be the session's own, and could go without a word.
func TestAFolderWithTheLastCopyIsAnothers(t *testing.T) {
	w := scratch.Repo(t)
	w.Sh("mkdir drafts; echo plan > drafts/plan.md")
	view := viewOf(w, call.Shell("cp -r drafts ~/backup && rm -r drafts", false))
	view.Complete(both)
	if authored := view.Authorship(); len(authored) != 1 || authored[0].Author != facts.ByAnother {
		t.Errorf("got %v", authored)
	}
}
