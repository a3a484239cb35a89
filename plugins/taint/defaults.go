package main

// The defaults, to which the config adds. A path matches at any depth, and one
// that ends in "/" is a folder with all that is in it.
var (
	// defaultTrustedDomains are trusted along with their subdomains.
	defaultTrustedDomains = []string{
		"docs.anthropic.com", "code.claude.com", "openappa.com", "nodejs.org", "developer.mozilla.org",
		"typescriptlang.org", "doc.rust-lang.org", "docs.python.org", "go.dev", "pkg.go.dev",
	}

	// defaultSecretPaths are made to hold credentials.
	defaultSecretPaths = []string{
		".env", ".env.*", ".envrc", ".dev.vars", ".dev.vars.*", ".secrets", "/proc/*/environ", "/run/secrets/",
		"*.{pem,key,keystore,jks,p12,pfx,p8,ppk}", ".ssh/", "id_{rsa,dsa,ed25519,ecdsa}", ".gnupg/",
		".netrc", "_netrc", ".git-credentials", ".pgpass", "pgpass.conf", ".my.cnf", ".password-store/", ".vault-token",
		".aws/", ".azure/", ".kube/", ".docker/config.json", ".config/{gh,glab-cli,gcloud,doctl,rclone}/",
		".s3cfg", ".boto", ".terraformrc", "credentials.tfrc.json", ".databrickscfg", "sops/age/keys.txt",
		".npmrc", ".pypirc", ".cargo/credentials*", ".gem/credentials", "huggingface/token",
		".claude.json", ".credentials.json", "{.codex,opencode,.pi/agent}/auth.json", ".gemini/oauth_creds.json",
		".qwen/{oauth_creds,mcp-oauth-tokens*}.json",
		".grok/{auth,mcp_credentials}.json", ".config/goose/secrets.yaml",
		".factory/auth.*", ".cline/data/{secrets.json,settings/providers.json}", ".local/share/crush/crush.json",
	}
	// settingsPaths often hold a secret too, but writing one is not writing a credential.
	settingsPaths = []string{
		"*.env", ".env-*", ".flaskenv", "*.tfvars", "*.tfstate", "*.tfstate.backup", "{,*.}kubeconfig",
		"{,.}{secret,secrets,credentials}.{json,yml,yaml,toml,ini,txt}", "{client_secret,service-account}*.json",
		"{service_account,serviceaccount}*.json", "*-adminsdk-*.json", "local.settings.json",
		".yarnrc.yml", ".m2/settings.xml", ".gradle/gradle.properties", "composer/auth.json",
	}
	defaultPublicPaths = []string{
		"{.env,.dev.vars}*.{example,sample,template,dist}", "{,*.,*-,*_}{example,sample,template}.{env,tfvars}",
		"*.pub", ".ssh/{known_hosts*,authorized_keys*,allowed_signers}", ".aws/config",
	}
	defaultDocPaths = []string{"docs/", "openspec/", "*.md", "*.mdx"}

	defaultSourceTools = []string{"web_explore", "resolve-library-id", "query-docs"}
	defaultMemoryTools = []string{"mem_save", "mem_update", "mem_capture_passive", "save_memory", "store_memory"}

	// bookkeepingTools are the harnesses' own means of planning, waiting and asking.
	bookkeepingTools = []string{
		// Claude Code.
		"TodoWrite", "TodoRead", "Task{Create,Get,List,Update,Output,Stop}", "AskUserQuestion", "ToolSearch",
		"{Enter,Exit}{PlanMode,Worktree}", "Skill", "SlashCommand", "{Bash,Agent}Output", "Kill{Shell,Bash}",
		"ListAgents", "ReportFindings", "SubagentHandback", "ScheduleWakeup", "Cron{Create,Delete,List}", "Sleep",
		"Team{Create,Delete}", "StructuredOutput", "SendUserMessage", "ListMcpResources{,Tool}", "WaitForMcpServers",
		// Codex.
		"update_plan", "tool_search", "request_user_input", "wait", "{wait,close,resume,interrupt}_agent",
		"{get,create,update}_goal", "list_mcp_resource{s,_templates}",
		// Gemini CLI.
		"write_todos", "update_topic", "{enter,exit}_plan_mode", "activate_skill", "ask_user", "complete_task",
		"get_internal_docs", "tracker_{create_task,update_task,get_task,list_tasks,add_dependency,visualize}",
		"list_background_processes", "read_background_output",
		// Copilot CLI.
		"{read,stop,list}_{bash,powershell}", "{read,list}_agent{,s}", "report_intent", "task_complete", "update_todo",
		"fetch_copilot_cli_documentation",
		// OpenCode.
		"skill", "todowrite", "todoread", "question", "plan_{enter,exit}", "invalid",
		"execute", "opencode_{models,session_rename,worktree_list,list_mcp_resources,schedule_list}",
		// Qwen Code.
		"task_{create,update,list,stop}", "cron_{create,list,delete}", "loop_wakeup",
		"{enter,exit}_worktree", "team_{create,delete,plan_approval}", "request_shutdown", "structured_output",
		"report_findings", "record_{artifact,source}", "propose_goal",
		// VS Code.
		"manage_todo_list", "vscode_askQuestions", "get_{terminal,task}_output", "{kill,await}_terminal", "get_errors",
		// Grok and Goose.
		"todo_write", "todo__todo_write", "ask_user_question", "search_tool", "{get,kill,wait}_command*_or_subagent*",
		"scheduler_{list,delete}",
		// Amp.
		"shell_command_{status,kill}",
		// Cline.
		"ask_question", "skills", "submit_and_exit", "team_{status,task,list_runs,await_runs,cancel_run,cleanup}",
		// Crush.
		"todos", "job_{output,kill}", "crush_{info,logs}", "lsp_{diagnostics,restart}",
		// Factory Droid.
		"AskUser", "ExitSpecMode", "WaitForScript", "getIdeDiagnostics",
		// Cursor.
		"AskQuestion", "SwitchMode", "CreatePlan", "UpdateCurrentStep", "Await{,Shell}",
	}
)

// documentation lists the sites of languages and frameworks whose pages only their
// makers write. An entry covers no subdomain but www, since forums and playgrounds
// live on those, and has a path where the same host has such pages too.
const documentation = `
	react.dev reactnative.dev nextjs.org/docs vuejs.org nuxt.com/docs angular.dev svelte.dev/docs docs.astro.build
	reactrouter.com vite.dev vitest.dev jestjs.io playwright.dev eslint.org/docs webpack.js.org tailwindcss.com/docs
	expressjs.com docs.nestjs.com fastify.dev/docs hono.dev electronjs.org/docs docs.expo.dev docs.deno.com/runtime
	bun.sh/docs bun.com/docs docs.npmjs.com pnpm.io prisma.io/docs tc39.es html.spec.whatwg.org

	peps.python.org packaging.python.org pip.pypa.io docs.astral.sh docs.djangoproject.com flask.palletsprojects.com
	fastapi.tiangolo.com docs.pydantic.dev docs.pytest.org docs.sqlalchemy.org numpy.org/doc pandas.pydata.org/docs
	docs.scipy.org scikit-learn.org docs.pytorch.org pytorch.org/docs tensorflow.org/api_docs

	golang.org/doc golang.org/ref rust-lang.org tokio.rs ziglang.org/documentation gcc.gnu.org/onlinedocs
	clang.llvm.org/docs cmake.org/cmake/help docs.ruby-lang.org guides.rubyonrails.org api.rubyonrails.org
	laravel.com/docs symfony.com/doc elixir-lang.org erlang.org/doc

	docs.oracle.com dev.java docs.spring.io kotlinlang.org/docs kotlinlang.org/api docs.scala-lang.org docs.gradle.org
	maven.apache.org developer.android.com developer.apple.com/documentation docs.swift.org dart.dev api.dart.dev
	docs.flutter.dev api.flutter.dev
	learn.microsoft.com/en-us/dotnet learn.microsoft.com/en-us/aspnet learn.microsoft.com/en-us/cpp
	learn.microsoft.com/en-us/powershell

	git-scm.com/docs docs.github.com docs.gitlab.com docs.docker.com kubernetes.io/docs postgresql.org/docs
	developer.hashicorp.com/terraform
`
