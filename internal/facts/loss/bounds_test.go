package loss_test

import (
	"os"
	"testing"
	"time"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/internal/facts"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/test/scratch"
)

// withFailingGit returns the world with a git that fails, so that any use of it shows as a doubt.
func withFailingGit(w scratch.World) scratch.World {
	w.Write("../fake/git", "#!/bin/sh\nexit 1\n")
	w.Must(os.Chmod(w.Path("../fake/git"), 0o755))
	return w.With("PATH=" + w.Path("../fake"))
}

func TestTools(t *testing.T) {
	w := busy(t)
	whole := func(text string) *string { return &text }
	for want, edit := range map[string]call.Edit{
		"ignored:.env":           {Path: ".env", Content: whole("PORT=1\n")},
		"":                       {Path: ".env", Content: whole("work in .env\nPORT=1\n")},
		"ignored:data/dev.db":    {Path: "data", Deletes: true},
		"changed:a.txt":          {Path: "a.txt", Content: whole("")},
		"outside:../home/.zshrc": {Path: "~/.zshrc", Content: whole("x")},
	} {
		losses := viewOf(w, &call.Call{Event: sdk.Before, Edits: []call.Edit{edit}}).Complete(both).Losses
		if got := spell(w, losses); got != want || (got != "" && losses[0].Command != sdk.ByTool) {
			t.Errorf("%s: got %q, want %q", edit.Path, got, want)
		}
	}
	expectLosses(w, [][2]string{
		{"*** Begin Patch\n*** Delete File: .env\n*** End Patch\n", "ignored:.env"},
		{"*** Begin Patch\n*** Add File: a.txt\n+new\n*** End Patch\n", "changed:a.txt"},
	})
	powerShell := viewOf(w, call.Shell("Remove-Item data -Recurse", true)).Complete(both)
	w.Expect(spell(w, powerShell.Losses), "ignored:data/dev.db")
}

func TestOrdinaryCallsAreNotRouted(t *testing.T) {
	w := busy(t)
	edit := call.Edit{Path: "a.txt", Replacements: []call.Replacement{{Old: "w", New: "x"}}}
	calls := []*call.Call{
		{Event: sdk.Before, Edits: []call.Edit{edit}},
		{Event: sdk.After, Command: "rm a.txt"},
	}
	for _, line := range []string{
		"ls", "git status", "git add -A && git commit -m x && git push", "git switch -c x", "echo x > new",
		"sed -i s/a/b/ a.txt", "cp a.txt new", "git stash", "git clean -n",
	} {
		calls = append(calls, call.Shell(line, false))
	}
	for _, c := range calls {
		if view := viewOf(w, c); view.Losses != nil || view.Rewrites != nil {
			t.Errorf("%q would be assessed", c.Command)
		}
	}
	if f := factsOf(w, "git reset --hard HEAD~1", facts.Wants{}); f.Losses != nil || f.Rewrites != nil {
		t.Errorf("a plugin that didn't ask is shown %s", scratch.JSON(f))
	}
}

func TestThousandsOfRefsTakeFewRunsOfGit(t *testing.T) {
	w := scratch.Repo(t)
	w.Sh(`git clone -q ../origin.git clone
		cd clone
		seq -f 'create refs/tags/pushed%g HEAD' 1000 | git update-ref --stdin
		git commit -q --allow-empty -m unpushed
		seq -f 'create refs/tags/unpushed%g HEAD' 1000 | git update-ref --stdin`)
	counting := "#!/bin/sh\necho >> " + w.Path("../runs") + "\nexec " + w.Sh("command -v git") + ` "$@"`
	w.Write("../fake/git", counting)
	w.Must(os.Chmod(w.Path("../fake/git"), 0o755))
	for line, wantCommits := range map[string]int{"rm -rf clone": 1, "git -C clone tag -d $(cat list)": 0} {
		w.Write("../runs", "")
		commits := 0
		for _, lost := range factsOf(w.With("PATH="+w.Path("../fake")), line, both).Losses {
			commits += len(lost.Commits)
		}
		if runs := len(w.Read("../runs")); commits != wantCommits || runs == 0 || runs > 20 {
			t.Errorf("%s: %d lost commits were found in %d runs of git", line, commits, runs)
		}
	}
}

func TestWhatCannotBeKnownIsMarked(t *testing.T) {
	w := busy(t)
	w.Sh("mkdir node_modules/x/.git; echo x > node_modules/x/.git/HEAD")
	expectLosses(withFailingGit(w), [][2]string{
		{"rm -rf node_modules ~/.cache", ""}, // a walk would find the repository in there, and ask git
		{"git reset --hard", "?git"},
		{"git branch -D open", "?git"},
		{"rm a.txt", "untracked:a.txt ?git"},
	})
	late := both
	late.Deadline = time.Now()
	f := factsOf(w, "git reset --hard HEAD~1", late)
	w.Expect(scratch.JSON(f.Losses)+scratch.JSON(f.Rewrites), `"unknown":"time"}][{"command":0,"unknown":"time"`)

	confined := both
	confined.Confined = true
	if got := spell(w, factsOf(w, "rm .env ~/.zshrc", confined).Losses); got != "ignored:.env ?outside" {
		t.Errorf("a confined plugin is shown %q", got)
	}
}

func TestOnlyThePublicListIsCut(t *testing.T) {
	w := scratch.Repo(t)
	w.Sh("mkdir many; for i in {100..349}; do echo $i > many/$i; done")
	view := viewOf(w, call.Shell("rm -r many", false))
	loss := view.Complete(both).Losses[0]
	if !loss.Cut || len(loss.Files) != 100 || loss.FileCount != 250 || loss.Bytes != 1000 {
		t.Errorf("cut %v, listed %d of %d, %d bytes", loss.Cut, len(loss.Files), loss.FileCount, loss.Bytes)
	}
	if whole := view.Lost(time.Time{}).Losses[0].Files; len(whole) != 250 {
		t.Errorf("the host has %d files", len(whole))
	}
}

func TestTheRepositoryIsOnlyRead(t *testing.T) {
	w := busy(t)
	w.Sh(`printf 'c\r\n' > c.txt; touch sub/b.txt
		echo '* filter=spy diff=spy' > .git/spy; git config core.attributesFile .git/spy
		for key in core.fsmonitor core.pager filter.spy.clean filter.spy.smudge filter.spy.process diff.external \
			diff.spy.textconv gpg.program; do
			git config $key "touch $HOME/ran #"
		done
		git config log.showSignature true`)
	const state = "find .git -type f -exec cksum {} + | sort; test ! -e ~/ran"
	before := w.Sh(state)
	expectLosses(w, [][2]string{
		{"git reset --hard HEAD~1", "changed:a.txt changed:build/ci.sh refs/heads/main*1"},
		{"git stash pop; git restore sub; git clean -fd data -x", "stash@{0} ignored:data/dev.db"},
	})
	if w.Sh(state) != before {
		t.Error("the git folder has changed")
	}
}
