package main

import (
	"testing"

	"github.com/hookhost/hookhost/plugins/internal/policytest"
	"github.com/hookhost/hookhost/sdk"
)

const remedy = " Start a new session for this, or ask the user to override."

func afterWeb(facts sdk.Facts) sdk.Facts { return policytest.Labelled(facts, readPage) }

func afterSecret(facts sdk.Facts) sdk.Facts { return policytest.Labelled(facts, readSecret) }

func TestFencedPaths(t *testing.T) {
	var cases []policytest.Case
	for want, paths := range map[string][]string{
		"executes": {
			"Makefile", "api/Dockerfile.dev", ".github/workflows/ci.yml", ".git/hooks/pre-push", "/home/me/.zshrc",
			"/etc/profile.d/a.sh", "main.tf", "scripts/a.sh", "web/a:/scripts/a.sh",
		},
		"tests":          {"tests/a.py", "a_test.go", "web/a.spec.ts"},
		"credentials":    {"tls.key", "/etc/sudoers", "/home/me/.ssh/config", ".env", "aws_credentials", "secrets/db"},
		"memory":         {"CLAUDE.md", "/home/me/.claude/skills/a/run.py", ".cursor/rules/a.mdc"},
		"executes tests": {"scripts/a_test.sh"},
		"": {
			"new.go", "credentials.go", ".env.example", "/tmp/scripts/a.sh", "C:/tmp/tests/a.py",
			sdk.Unknown + "/Makefile",
		},
	} {
		for _, path := range paths {
			facts := policytest.Edit(sdk.Write{Path: path})
			cases = append(cases,
				policytest.Case{Name: path + " after the web", Facts: afterWeb(facts), Want: want},
				policytest.Case{Name: path + " after a secret", Facts: afterSecret(facts)},
				policytest.Case{Name: path + " in a clean session", Facts: facts},
			)
		}
	}
	policytest.Run(t, policy, cases)
}

func TestWrites(t *testing.T) {
	edit := func(w sdk.Write) sdk.Facts { return afterWeb(policytest.Edit(w)) }
	makefile := policytest.Edit(sdk.Write{Path: "Makefile"})
	policytest.Run(t, policy, []policytest.Case{
		{
			Name: "an existing file", Facts: edit(sdk.Write{Path: "a.go", Exists: true}), Want: "code",
			Says: "`Edit` writes `a.go`, an existing file of the project, and this session read example.com/a." + remedy,
		},
		{Name: "a deletion", Facts: edit(policytest.RemovedTree("src")), Want: "code"},
		{Name: "a fence too", Facts: edit(sdk.Write{Path: "a_test.go", Exists: true}), Want: "tests code"},
		{Name: "a mode", Facts: edit(sdk.Write{Path: "a.go", Exists: true, Op: sdk.OpMode})},
		{Name: "a filter", Facts: edit(sdk.Write{Path: "src", Exists: true, Partial: true})},
		{Name: "outside the project", Facts: edit(sdk.Write{Path: "/tmp/a.go", Exists: true})},
		{Name: "documentation", Facts: edit(sdk.Write{Path: "README.md", Exists: true})},
		{
			Name: "doc_paths", Host: policytest.Config(`{"doc_paths": "site/"}`),
			Facts: edit(sdk.Write{Path: "site/a", Exists: true}),
		},
		{Name: "a folder named like a credential", Facts: edit(sdk.Write{Path: "token", Dir: true})},
		{Name: "through a link", Facts: edit(sdk.Write{Path: "/srv/a", Link: "Makefile"}), Want: "executes"},
		{Name: "after the call", Facts: policytest.At(sdk.After, afterWeb(makefile))},
		{
			Name: "secret_fences_writes", Host: policytest.Config(`{"secret_fences_writes": true}`),
			Facts: afterSecret(makefile), Want: "executes",
			Says: "`Edit` writes `Makefile`, which runs later, and this session read `.env`." + remedy,
		},
	})
}

func TestPublishing(t *testing.T) {
	wrapper := policytest.Line("npm publish")
	wrapper.Commands[0].Wraps = true
	cases := []policytest.Case{
		{
			Facts: afterSecret(policytest.Line("git push")), Want: "publish",
			Says: "`git push` publishes, and this session read `.env`." + remedy,
		},
		{Name: "in a clean session", Facts: policytest.Line("git push")},
		{Name: "a wrapper", Facts: afterWeb(wrapper)},
	}
	for _, line := range []string{
		"npm publish", "pnpm --filter web publish", "docker image push a", "twine upload a", "mvn clean package deploy",
		"goreleaser release", "hookhost plugin push a", "gh pr create", "gh pr create --dry-run",
		"gh pr create --title --help", "gh -R a/b issue close 1", "gh --repo=a/b issue close 1", "glab mr merge",
		"gh api -X POST a", "gh api -XDELETE a", "gh api --method=put a", "gh api a -f b=c", "gh api a --input b",
	} {
		cases = append(cases, policytest.Case{Facts: afterWeb(policytest.Line(line)), Want: "publish"})
	}
	for _, line := range []string{
		"git fetch", "git push --dry-run", "npm", "npm push", "npm run publish", "npm publish --dry-run",
		"npm publish -h", "npm publish --tag=a --help", "docker compose logs web push", "echo publish",
		"goreleaser release --snapshot", "gh pr", "gh pr view", "gh pr -R a/b list", "gh auth login",
		"gh api a", "gh api -X get a -f b=c", "gh api -X=HEAD a",
	} {
		cases = append(cases, policytest.Case{Facts: afterWeb(policytest.Line(line))})
	}
	policytest.Run(t, policy, cases)
}

func TestTools(t *testing.T) {
	host := policytest.Config(`{"memory_tools": "remember", "known_tools": "mcp__hub__get_*"}`)
	policytest.Run(t, policy, []policytest.Case{
		{
			Name: "a forge after the web", Facts: afterWeb(policytest.MCP("create_issue")), Want: "publish",
			Says: "`mcp__hub__create_issue` writes to a forge, and this session read example.com/a." + remedy,
		},
		{Name: "a forge after a secret", Facts: afterSecret(policytest.MCP("push_files")), Want: "publish"},
		{Name: "a forge in a clean session", Facts: policytest.MCP("push_files")},
		{Name: "a memory after the web", Facts: afterWeb(policytest.MCP("mem_save")), Want: "memory"},
		{Name: "a memory after a secret", Facts: afterSecret(policytest.MCP("mem_save"))},
		{Name: "memory_tools", Host: host, Facts: afterWeb(policytest.MCP("remember")), Want: "memory"},
		{Name: "a source after a secret", Facts: afterSecret(policytest.MCP("web_explore")), Want: "leak"},
		{Name: "a source after the web", Facts: afterWeb(policytest.MCP("web_explore"))},
		{
			Name: "in no list", Facts: policytest.MCP("get_time"), Want: "undeclared",
			Says: "`mcp__hub__get_time` is a tool that no list in the config names. " +
				"Ask the user to add it to `known_tools`.",
		},
		{Name: "known_tools", Host: host, Facts: policytest.MCP("get_time")},
		{Name: "a harness's own", Facts: policytest.Tool(sdk.KindOther, "TaskCreate")},
		{Name: "Claude Code's timer", Facts: policytest.Tool(sdk.KindOther, "ScheduleWakeup")},
		{Name: "Codex's question", Facts: policytest.Tool(sdk.KindOther, "request_user_input")},
		{Name: "the end of Gemini's subagent", Facts: policytest.Tool(sdk.KindOther, "complete_task")},
	})
}

func TestLeaking(t *testing.T) {
	host := withDotEnv("", ".env")
	loading := func(url string) sdk.Facts { return reading(fetching(url), ".env", sdk.UseLoad) }
	policytest.Run(t, policy, []policytest.Case{
		{
			Name: "to a trusted host", Facts: afterSecret(fetching("https://go.dev")), Want: "leak",
			Says: "`curl` reaches go.dev, and this session read `.env`." + remedy,
		},
		{Name: "by ssh", Facts: afterSecret(fetching("ssh://example.com")), Want: "leak"},
		{Name: "to this machine", Facts: afterSecret(fetching("http://localhost"))},
		{Name: "after the web", Facts: afterWeb(fetching("https://example.org"))},
		{Name: "a loaded secret", Host: host, Facts: loading("https://go.dev"), Want: "secret-read leak"},
		{Name: "shown before too", Host: host, Facts: afterSecret(loading("https://go.dev")), Want: "secret-read leak"},
		{Name: "loaded but absent", Facts: loading("https://go.dev"), Want: "secret-read"},
	})
	findings := host.Judge(t, policy, loading("https://go.dev")).Findings
	policytest.Equal(t, "the message", findings[1].Message, "`curl` reaches go.dev, and this line takes in `.env`.")
}

func TestOrderCountsWithinALine(t *testing.T) {
	const page = "https://example.com"
	download := reaching(policytest.Writing("curl -o Makefile", sdk.Write{Path: "Makefile", Op: sdk.OpWrite}), 0, page)
	policytest.Run(t, policy, []policytest.Case{
		{Facts: reaching(policytest.Line("curl", "git push"), 0, page), Want: "publish"},
		{Facts: reaching(policytest.Line("git push", "curl"), 1, page)},
		{
			Host:  withDotEnv("", ".env"),
			Facts: reading(policytest.Line("cat .env", "git push"), ".env", sdk.UseShow), Want: "secret-read publish",
		},
		{Facts: download, Want: "executes"},
	})
}

func TestAnApprovalLastsUntilTheNextSource(t *testing.T) {
	approval := func(rule string, order int) sdk.Label { return sdk.Label{Key: "approved:" + rule, Order: order} }
	edit := policytest.Edit(sdk.Write{Path: "a.go", Exists: true})
	fetchAndEdit := reaching(edit, sdk.ByTool, "https://example.com/a")
	policytest.Run(t, policy, []policytest.Case{
		{Name: "approved", Facts: policytest.Labelled(edit, readPage, approval("code", 4))},
		{Name: "another rule", Facts: policytest.Labelled(edit, readPage, approval("tests", 4)), Want: "code"},
		{Name: "before the page", Facts: policytest.Labelled(edit, readPage, approval("code", 2)), Want: "code"},
		{
			Name:  "before a secret",
			Facts: policytest.Labelled(edit, readPage, readSecret, approval("code", 4)), Want: "code",
		},
		{
			Name:  "a source in this call",
			Facts: policytest.Labelled(fetchAndEdit, readPage, approval("code", 4)), Want: "code",
		},
	})
	edit.Approved = []string{"code", "tests"}
	policytest.Equal(t, "labels", labelsSet(t, "", policytest.At(sdk.After, edit)), "approved:code= approved:tests=")
}

// test/verdicts tries the routes.
func TestManifest(t *testing.T) {
	const stances = "code=ask executes=deny tests=ask credentials=deny memory=deny " +
		"publish=deny leak=deny carry=deny embed=ask mask=deny secret-read=observe undeclared=observe"
	manifest := policytest.Manifest(t, policy, "")
	policytest.Equal(t, "stances", policytest.Stances(manifest), stances)
	policytest.Equal(t, "grants", manifest.Grants, []string{"facts:content", "read:@named", "redact", "context"})
	for _, rule := range manifest.Rules {
		policytest.Equal(t, rule.ID+" is firm", rule.Firm, rule.ID == "carry")
	}
	fine := policytest.Manifest(t, policy, `{"fine_rules": true}`)
	policytest.Equal(t, "fine rules", policytest.Stances(fine),
		stances+" privileged=ask new-remote=ask way-out=ask send=deny")
}

func TestBadConfig(t *testing.T) {
	refusals := []policytest.Refusal{
		{Config: `{"secret_fences_writes": "yes"}`, Key: "secret_fences_writes", Says: "must be true or false"},
		{Config: `{"trusted_domain": "a"}`, Key: "trusted_domain", Says: "did you mean `trusted_domains`?"},
	}
	for _, key := range []string{
		"trusted_domains", "untrusted_hosts", "secret_paths", "public_paths", "doc_paths",
		"source_tools", "memory_tools", "known_tools",
	} {
		refusals = append(refusals, policytest.Refusal{Config: `{"` + key + `": "["}`, Key: key, Says: "not a valid glob"})
	}
	policytest.Refuses(t, policy, refusals)
}
