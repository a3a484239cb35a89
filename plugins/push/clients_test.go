package main

import (
	"strings"
	"testing"

	"github.com/hookhost/hookhost/plugins/internal/policytest"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/sdktest"
)

// In these lines, "$" stands for what can't be known.
var (
	alwaysHeld = []string{
		"gh pr merge 41 --admin --squash",
		"gh pr merge --auto -m",
		"gh pr -R a/b merge topic --disable-auto=false",
		"glab mr merge 4 -s -y",
		"glab mr accept",
		"jj git push -b topic --bookmark main",
		"jj git push --all",
		"tea pulls merge 4",
		"gh pr update-branch main",
		"gh repo sync --force",
		"gh repo sync me/fork -b main",
		"gh repo create shop --private --source . --push",
		"gh api -X PUT repos/a/b/pulls/41/merge",
		"gh api --method=put /repos/$/pulls/$/merge",
		"gh api -XPUT https://api.github.com/repos/$/$/pulls/1/merge",
		"gh api -X PATCH repos/{owner}/{repo}/git/refs/heads/main -f sha=1 -F force=true",
		"gh api -X PATCH repos/a/b/git/refs/heads/{branch} -f sha=1",
		"gh api -X PATCH repos/a/b/git/refs/heads/$ -f sha=1",
		"gh api -X DELETE repos/a/b/git/refs/heads/topic",
		"gh api repos/a/b/git/refs -f ref=refs/tags/v1 -f sha=1",
		"gh api -X PUT repos/a/b/contents/a.txt -f message=x",
		"gh api -X PUT repos/a/b/contents/a.txt --input body.json",
		"gh api repos/a/b/merges -f base=main -f head=topic",
		"gh api repos/a/b/branches/main/rename -f new_name=old",
		"gh api graphql -f query=mutation{mergePullRequest(input:{}){id}}",
		"gh api graphql -f query=mutation{a:createCommitOnBranch(input:{}){id}}",
		"glab api -X PUT projects/:id/merge_requests/4/merge",
		"glab api -X DELETE projects/a%2Fb/repository/branches/topic",
		"glab api -X POST projects/1/repository/commits?branch=main",
	}
	ofOpenBranches = []string{
		"gh pr update-branch 41",
		"gh pr update-branch me:topic --rebase",
		"glab mr rebase",
		"jj git push -c @",
		"jj git push -b topic",
		"gt submit --stack",
		"gh repo sync me/fork --branch topic",
		"gh api -X PUT repos/a/b/pulls/41/update-branch",
		"gh api -X PATCH repos/a/b/git/refs/heads/fix/main -f sha=1",
		"gh api repos/a/b/git/refs -f ref=refs/heads/topic -f sha=1",
		"gh api -X DELETE repos/a/b/contents/a.txt -f branch=topic",
		"gh api repos/a/b/merges -f base=topic -f head=main",
		"glab api -X PUT projects/1/repository/files/a%2Etxt -f branch=topic",
	}
	neverHeld = []string{
		"gh pr view 41 --json mergeable",
		"gh pr merge 41 --disable-auto",
		"gh pr merge --help",
		"gh help pr merge",
		"gh pr list --search merge",
		"gh pr create --title merge",
		"gh repo sync",
		"gh repo sync --source a/b -b main",
		"gh repo create shop --private",
		"gh api repos/a/b/git/refs/heads/main",
		"gh api repos/a/b/pulls/41/merge",
		"gh api -X GET repos/a/b/contents/a.txt -f ref=main",
		"gh api repos/a/contents/issues -f title=merges",
		"gh api repos/a/b/git/blobs -f content=x",
		"gh api repos/a/b/pulls/41/comments -f body=pulls/41/merge",
		"gh api graphql -f query={repository{mergePullRequest}}",
		`gh api graphql -f query=mutation{addComment(body:"mergePullRequest"){id}}`,
		"glab api projects/1/repository/commits/abc/revert -f branch=main -F dry_run=true",
		"echo gh pr merge",
	}
)

func expect(t *testing.T, host sdktest.Host, lines []string, want string) {
	var cases []policytest.Case
	for _, line := range lines {
		facts := policytest.Line(strings.ReplaceAll(line, "$", sdk.Unknown))
		cases = append(cases, policytest.Case{Name: line, Host: host, Facts: facts, Want: want})
	}
	policytest.Run(t, policy, cases)
}

func TestForgeClients(t *testing.T) {
	expect(t, sdktest.Host{}, alwaysHeld, "push")
	expect(t, sdktest.Host{}, ofOpenBranches, "push")
	expect(t, sdktest.Host{}, neverHeld, "")
}

func TestForgeClientsWithAllowedBranches(t *testing.T) {
	host := policytest.Config(`{"allow_branches": "**"}`)
	expect(t, host, alwaysHeld, "push")
	expect(t, host, ofOpenBranches, "")
}

func TestForgeClientsNameNoAllowedRemote(t *testing.T) {
	expect(t, policytest.Config(`{"allow_branches": "**", "allow_remotes": "origin"}`), ofOpenBranches, "push")
}
