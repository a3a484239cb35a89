package programs

import (
	"github.com/hookhost/hookhost/internal/facts/bash"
	"github.com/hookhost/hookhost/internal/facts/inline"
	"github.com/hookhost/hookhost/internal/facts/powershell"
	"github.com/hookhost/hookhost/internal/facts/programs/follow"
	"github.com/hookhost/hookhost/internal/facts/programs/follow/makefile"
	"github.com/hookhost/hookhost/sdk/options"
)

const (
	nodeOptions options.Grammar = `e,eval= p,print= r,require= import= input-type= env-file= run= c,check v,version
		loader= experimental-loader= C,conditions= P,project= tsconfig= config= import-map=`
	// strictly is how an interpreter reads its options.
	strictly = options.Ordered | options.Exact
)

// runners are the programs that run code, scripts, or a command many times.
func runners() []program {
	javaScript := interprets{
		language:    inline.JavaScript,
		code:        "eval print",
		idle:        "check version run",
		printsValue: "print",
		script:      scriptAfterVerb,
	}
	node := javaScript
	node.script = nodeScript
	packageExec := &wrapper{
		verbs:   "exec dlx x",
		options: "p,package= C,dir= F,filter= cwd= c,shell-mode",
		chdir:   "dir cwd",
		shell:   "shell-mode",
	}
	return []program{
		{names: bash.Names, runs: bash.Program, isShell: true, takesPaths: true},
		{names: bash.Utilities, runs: bash.Utility},
		{names: "pwsh powershell", ignoresCase: true, runs: powershell.Program, isShell: true},
		{names: "cmd", ignoresCase: true, runs: powershell.Cmd, isShell: true},
		{names: "at batch", runs: runInput},

		{names: "git", runs: runGit},
		{names: "make gmake gnumake mingw32-make", options: makefile.Options, starts: actionFunc(runMake)},
		{names: "find gfind", runs: runFind},
		{names: "fd fdfind", runs: runFd},
		{names: "xargs gxargs", runs: runXargs},
		{names: "parallel", runs: runParallel},
		{names: "nodemon", options: "x,exec= w,watch= e,ext= i,ignore=", style: options.Exact, lines: "exec"},
		{
			names: "hyperfine",
			options: `s,setup= p,prepare= c,cleanup= C,conclude= w,warmup= r,runs= m,min-runs= M,max-runs= S,shell=
				n,command-name= export-json= export-csv= export-markdown= u,time-unit= style= input= output=`,
			style:  options.Exact,
			starts: actionFunc(concurrently),
			lines:  "setup prepare cleanup conclude",
		},
		{
			names:   "concurrently",
			options: "n,names= c,prefix-colors= p,prefix= s,success=",
			starts:  actionFunc(concurrently),
		},

		{
			names:       "python pypy py",
			tools:       pythonTools(),
			isVersioned: true,
			options:     "c= m= W= X= V,version",
			style:       strictly,
			starts: interprets{
				language: inline.Python,
				code:     "c",
				idle:     "version",
				module:   "m",
				script:   pythonScript,
			},
		},
		{
			names:       "php",
			tools:       phpTools(),
			isVersioned: true,
			options:     "r= d= l v",
			style:       strictly,
			starts:      interprets{language: inline.Ruby, code: "r", idle: "l v"},
		},
		{
			names:       "node nodejs",
			tools:       nodeTools(),
			isVersioned: true,
			options:     nodeOptions,
			style:       strictly,
			rewrite:     withEvalOption,
			starts:      node,
			scripts:     follow.Node,
		},
		{names: "tsx ts-node", options: nodeOptions, style: strictly, rewrite: withEvalOption, starts: javaScript},
		{
			names:   "deno",
			options: nodeOptions,
			style:   strictly,
			rewrite: withEvalOption,
			starts:  javaScript,
			scripts: follow.Deno,
		},
		{
			names:    "bun",
			launches: follow.PackageTools,
			wraps:    packageExec,
			options:  nodeOptions,
			style:    strictly,
			rewrite:  withEvalOption,
			starts:   javaScript,
			scripts:  follow.PackageManager,
		},

		{
			names:    "npm",
			launches: follow.PackageTools,
			wraps:    &wrapper{verbs: "exec x", options: npxOptions, line: "call"},
			scripts:  follow.PackageManager,
		},
		{names: "pnpm yarn", launches: follow.PackageTools, wraps: packageExec, scripts: follow.PackageManager},
		{names: "run-s run-p npm-run-all", scripts: follow.RunAll},
		{names: "composer", wraps: &wrapper{verbs: "exec"}, scripts: follow.Composer},
	}
}
