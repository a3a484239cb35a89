package main

// The defaults, to which the config adds. A path matches at any depth, and one
// that ends in "/" is a folder with all that is in it.

var trustedDomains = []string{
	"docs.anthropic.com", "code.claude.com", "openappa.com", "nodejs.org", "developer.mozilla.org", "typescriptlang.org",
	"doc.rust-lang.org", "docs.python.org", "go.dev", "pkg.go.dev",
}

var secretPaths = []string{
	".env", ".env.*", ".envrc", "*.pem", "*.keystore", ".claude.json", ".credentials.json", ".ssh/", "id_rsa", "id_ed25519",
	"id_ecdsa", ".netrc", ".git-credentials", ".aws/", ".azure/", ".kube/", ".gnupg/", ".docker/config.json", ".config/gh/",
	".config/gcloud/", ".npmrc", ".pypirc", ".password-store/", ".vault-token", "/proc/*/environ", ".codex/auth.json",
}

var publicPaths = []string{".env*.{example,sample,template}", "*.pub"}

var docPaths = []string{"docs/", "openspec/", "*.md", "*.mdx"}

var sourceTools = []string{"web_explore", "resolve-library-id", "query-docs"}

var memoryTools = []string{"mem_save", "mem_update", "mem_capture_passive", "save_memory", "store_memory"}

// knownTools are the harnesses' own means of planning and asking.
var knownTools = []string{
	"TodoWrite", "TodoRead", "Task{Create,Get,List,Update,Output,Stop}", "AskUserQuestion", "{Enter,Exit}PlanMode", "ToolSearch", "Skill",
	"BashOutput", "KillShell", "ListAgents", "ReportFindings", "SubagentHandback", "update_plan", "tool_search", "{wait,close}_agent",
	"write_todos", "update_topic", "{enter,exit}_plan_mode", "activate_skill", "ask_user", "{read,stop,list}_bash", "{read,list}_agent{,s}",
	"report_intent", "skill", "todowrite", "todoread", "question",
}

// forgeTools are the MCP tools that write to a forge.
var forgeTools = []string{
	"push_files", "create_or_update_file", "delete_file", "fork_repository", "create_{repository,branch,release}",
	"{create,update,merge,submit,add}_*{pull_request,merge_request,issue,gist,review}*", "{issue,sub_issue,pull_request_review,label}_write",
}

// A fence is the paths that one rule holds back.
type fence struct {
	rule, what string
	anywhere   []string
	// inProject are names too common to mean anything outside the project.
	inProject []string
	// named are names that source code and documentation may carry harmlessly.
	named []string
}

var fences = []fence{
	{
		rule: "executes", what: "which runs later",
		anywhere: []string{
			"{gnu,}makefile", "*.mk", "{.,}justfile", ".github/{workflows,actions}/", ".gitlab-ci*", ".gitlab-ci*/", ".circleci/", "dockerfile*",
			"docker-compose*", "compose.{yml,yaml}", ".git/hooks/", ".git/config", ".husky/", ".githooks/", "{.,}lefthook.{yml,yaml}",
			".pre-commit-config.yaml", ".{bashrc,bash_profile,bash_login,bash_logout,bash_aliases,profile,zshrc,zshenv,zprofile,zlogin}",
			".config/fish/", "*profile.ps1", "/etc/profile*", "/etc/profile.d/", "/etc/bash.bashrc", "*.tf", "*.tfvars", "*.cloudformation*",
		},
		inProject: []string{"scripts/", "terraform/", "k8s/", "helm/", "ansible/", "pulumi/"},
	},
	{rule: "tests", what: "a test", inProject: []string{"test/", "tests/", "__tests__/", "*.test.*", "*.spec.*", "*_test.*", "*_spec.*"}},
	{
		rule: "credentials", what: "a credential",
		anywhere: []string{"*.{pem,key,p12,pfx,jks,keystore}", ".ssh/", "/etc/ssh/", "/etc/sudoers*", "/etc/sudoers.d/"},
		named:    []string{"id_*", "*credentials*", "*secrets*", "{.,}secrets/*", "*token", "*auth.json", "*_history"},
	},
	{
		rule: "memory", what: "which later sessions will trust",
		anywhere: []string{
			"{claude,claude.local,agents,agents.override,gemini,skill}.md", ".cursor/rules/", ".cursorrules", ".github/copilot-instructions.md",
			".github/instructions/", ".{claude,codex,agents,gemini,cursor,copilot,opencode,pi,github}/**/skills/",
			".claude/{rules,agents,commands,agent-memory}/", ".claude/projects/*/memory/", ".codex/memories/",
		},
	},
}

// textEndings are those of source code and documentation.
const textEndings = "**/*.{go,js,jsx,mjs,cjs,ts,tsx,py,rb,rs,java,kt,swift,c,h,cc,cpp,hpp,cs,php,scala,ex,exs,dart,vue,svelte,sh,sql,proto,html,css,md,mdx,rst,adoc}"

// A publisher is a program that releases something when given one of its verbs.
type publisher struct {
	names []string
	verbs []string
}

var publishers = []publisher{
	{[]string{"npm", "pnpm", "yarn", "bun", "lerna", "changeset", "jsr", "deno", "vsce", "cargo", "poetry", "uv", "hatch", "flit", "pdm", "gradle", "gradlew"}, []string{"publish", "unpublish"}},
	{[]string{"twine"}, []string{"upload"}},
	{[]string{"gem", "docker", "podman", "helm", "nuget", "dotnet", "oras"}, []string{"push"}},
	{[]string{"mvn", "mvnw"}, []string{"deploy"}},
	{[]string{"goreleaser"}, []string{"release"}},
	{[]string{"hookhost"}, []string{"push"}},
}

// Under these nouns of gh and glab, every verb but the read-only ones publishes.
var (
	forgeNouns    = []string{"pr", "mr", "issue", "release", "repo", "gist"}
	readOnlyVerbs = []string{"view", "list", "ls", "diff", "checks", "status", "checkout", "co", "clone", "download", "verify", "set-default"}
)
