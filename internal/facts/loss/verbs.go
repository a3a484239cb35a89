package loss

import (
	"slices"

	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/options"
)

// A verb is what the model knows of one of git's subcommands.
type verb struct {
	// replay is nil for a verb that changes nothing which the model holds.
	replay func(gitRun)
	// grammar is for a verb whose options package git doesn't list in full.
	grammar options.Grammar
	// loses and rewrites say, from the words alone, whether a command may. Nil is never.
	loses    func(options.Parsed) bool
	rewrites func(options.Parsed) bool
}

const (
	addGrammar = `A,all u,update f,force N,intent-to-add p,patch i,interactive e,edit n,dry-run chmod=
		pathspec-from-file=`
	stashGrammar = `m,message= q,quiet u,include-untracked a,all k,keep-index S,staged p,patch index
		pathspec-from-file=`
	tagGrammar = `m,message= F,file= u,local-user= d,delete l,list f,force v,verify n? contains? no-contains?
		points-at= merged? no-merged? sort= format= cleanup= trailer=`
)

func always(options.Parsed) bool { return true }

func with(names string) func(options.Parsed) bool {
	return func(args options.Parsed) bool { return args.Has(names) }
}

func without(names string) func(options.Parsed) bool {
	return func(args options.Parsed) bool { return !args.Has(names) }
}

func withAction(actions string) func(options.Parsed) bool {
	return func(args options.Parsed) bool {
		return len(args.Operands) > 0 && text.Listed(actions, args.Operands[0])
	}
}

// verbs returns a verb's row.
func verbs(name string) verb {
	hasOperand := func(args options.Parsed) bool { return len(args.Operands) > 0 }
	switch name {
	case "add", "stage":
		return verb{replay: gitRun.add, grammar: addGrammar}
	case "commit":
		return verb{replay: gitRun.commit, rewrites: with("amend")}
	case "stash":
		return verb{replay: gitRun.stash, grammar: stashGrammar, loses: withAction("drop clear")}
	case "reset":
		return verb{replay: gitRun.reset, loses: without("soft"), rewrites: hasOperand}
	case "checkout", "switch":
		loses := func(args options.Parsed) bool {
			return hasOperand(args) || args.Has("force discard-changes B force-create patch pathspec-from-file")
		}
		return verb{replay: gitRun.checkout, loses: loses, rewrites: with("B force-create")}
	case "restore":
		return verb{replay: gitRun.restore, loses: always}
	case "clean":
		return verb{replay: gitRun.clean, loses: always}
	case "rm":
		return verb{replay: gitRun.rm, loses: with("force")}
	case "read-tree":
		return verb{replay: gitRun.readTree, grammar: "n,dry-run prefix= index-output=", loses: always}
	case "checkout-index":
		const grammar = "a,all f,force prefix= stage= temp stdin"
		return verb{replay: gitRun.checkoutIndex, grammar: grammar, loses: with("force")}
	case "worktree":
		return verb{replay: gitRun.worktree, loses: func(args options.Parsed) bool {
			return withAction("remove")(args) || args.Has("B")
		}}
	case "archive":
		const grammar = "format= prefix= o,output= remote="
		return verb{replay: gitRun.archive, grammar: grammar, loses: without("output prefix remote")}
	case "submodule":
		return verb{replay: gitRun.submodule, grammar: submoduleGrammar, loses: forcesSubmodules}
	case "branch":
		rewrites := func(args options.Parsed) bool { return args.Has("force M C") && !args.Has("delete D") }
		return verb{replay: gitRun.editBranches, loses: with("force D M C"), rewrites: rewrites}
	case "tag":
		return verb{replay: gitRun.tag, grammar: tagGrammar, loses: with("delete force")}
	case "update-ref":
		return verb{replay: gitRun.updateRef, grammar: "m= d stdin no-deref", loses: always, rewrites: without("d")}
	case "push":
		return verb{replay: gitRun.push}
	case "rebase":
		return verb{replay: gitRun.rebase, rewrites: without(rebaseControls)}
	case "pull":
		return verb{replay: gitRun.pull, rewrites: without("no-rebase ff-only")}
	case "filter-branch", "filter-repo":
		return verb{replay: gitRun.filter, rewrites: without("analyze version")}
	case "history":
		return verb{replay: gitRun.editHistory, rewrites: hasOperand}
	case "merge", "cherry-pick", "revert", "am":
		return verb{replay: gitRun.advance}
	case "fetch", "remote":
		return verb{replay: gitRun.fetch}
	}
	return verb{}
}

func (v verb) parse(g *git.Command) options.Parsed {
	if v.grammar == "" {
		return g.Parsed
	}
	return v.grammar.Parse(g.Args, options.Negatable)
}

func (v verb) mayLose(g *git.Command) bool { return v.loses != nil && v.loses(v.parse(g)) }

func (v verb) mayRewrite(g *git.Command) bool {
	if g.Verb == "push" && g.Push != nil {
		return slices.ContainsFunc(g.Push.Refs, func(ref sdk.Ref) bool { return overwrites(g, ref) })
	}
	return v.rewrites != nil && v.rewrites(v.parse(g))
}
