package pattern

import (
	"strings"
	"testing"

	"github.com/hookhost/hookhost/plugins/internal/policytest"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/sdktest"
)

func read(t *testing.T, keys string) (Syntax, Pattern) {
	t.Helper()
	table := sdk.ParseConfig("{" + keys + "}")
	syntax := ReadSyntax(table)
	p := Read(table)
	if problem := table.Problem(); problem != "" {
		t.Fatalf("%s: %s", keys, problem)
	}
	return syntax, p
}

// useOf reads a command, which has what follows " <<< " as its input.
func useOf(syntax Syntax, line string) *Use {
	line, input, hasInput := strings.Cut(line, " <<< ")
	call := &sdk.Call{Facts: policytest.Line(line)}
	if hasInput {
		call.Commands[0].Stdin = &sdk.Stdin{Text: input}
	}
	return syntax.UseOf(call, call.Commands[0], nil)
}

// A row is some keys, and the lines that do and don't match them, with "; " between.
type row struct{ keys, matched, missed string }

func check(t *testing.T, rows []row, syntaxFor func(own Syntax, program string) Syntax) {
	t.Helper()
	for _, r := range rows {
		own, p := read(t, r.keys)
		for want, lines := range map[bool]string{true: r.matched, false: r.missed} {
			for line := range strings.SplitSeq(lines, "; ") {
				syntax := syntaxFor(own, policytest.Command(line).Name)
				if p.Matches(useOf(syntax, line)) != want {
					t.Errorf("%s\nmatches `%s`: want %v", r.keys, line, want)
				}
			}
		}
	}
}

func TestConditionsWithAGrammar(t *testing.T) {
	const grammar = `"options": "n,namespace= c,command= dry-run? f,force A,all", `
	check(t, []row{
		{grammar + `"verbs": "delete ns|name*"`, "k delete ns a; k -n a delete names", "k get ns; k -n delete ns; k delete"},
		{grammar + `"verbs": "db .. drop $"`, "k db drop; k db a b drop", "k db drop a; k drop"},
		{grammar + `"verbs": "rm *.o +"`, "k rm a.o; k rm a.o -f b.o", "k rm; k rm a.o b.c; k rm a.c b.o"},
		{grammar + `"style": "only-verbs", "verbs": ".. rm"`, "k a rm --x y; k -n a --x b rm", "k a --may rm; k -n rm a"},
		{grammar + `"verbs": "db", "unless_verbs": "db list"`, "k db drop", "k db list"},
		{grammar + `"args": "delete"`, "k a -f delete", "k get -n delete; k get -fn delete"},
		{grammar + `"flags": "--force"`, "k -f; k -Af; k --force=true", "k -nf; k -n -f; k --force=false; k -- -f"},
		{grammar + `"flags": "--all --force"`, "k -fA", "k -f; k --all"},
		{grammar + `"flags": "--namespace=prod*|live"`, "k -n prod1; k -nlive; k --namespace=live", "k -n dev live"},
		{grammar + `"unless_flags": "--dry-run"`, "k a; k --dry-run=none", "k --dry-run; k --dry-run=client"},
		{`"style": "one-dash", "flags": "--force"`, "k -force; k --force", "k -f; k -forced"},
		{`"style": "one-dash", "options": "run=", "verbs": "b"`, "k -run a b; k -run=a b", "k -run b"},
		{`"style": ["one-dash", "any-case"], "verbs": "rm", "flags": "-force"`, "k RM -Force", "k rm -F"},
		{grammar + `"style": "ordered", "flags": "-f"`, "k -f a", "k a -f"},
		{`"env": "ENV=prod*"`, "ENV=prod k; k ENV=production", "k; ENV=dev k; ENV=prod k ENV=dev"},
		{`"unless_env": "CI"`, "k", "CI=1 k"},
		{`"pattern": "^a b", "unless_pattern": "c$"`, "k a b", "k b a b; k a b c"},
		{`"stdin": "drop", "unless_stdin": "tmp"`, "k <<< drop a", "k drop; k <<< drop tmp"},
		{grammar + `"scripts": ["-c", "#2"], "script": "^wipe"`, "k --command=wipe; k a wipe", "k wipe; k <<< wipe"},
		{`"scripts": "stdin", "unless_script": "^select"`, "k <<< drop", "k <<< select"},
		{`"scripts": "stdin", "sql": "postgres"`, "k <<< DELETE FROM t", "k <<< DELETE FROM t WHERE id = 1"},
	}, func(own Syntax, _ string) Syntax { return own })
}

func TestConditionsWithNoGrammar(t *testing.T) {
	check(t, []row{
		{
			`"flags": "-u"`,
			"go get -u a; tool -u; tool -xu; rsync -run a b; pip install -qu",
			"go test -run X; find . -user a; tool -run X; tool -debug; tool -buf a -count=1; grep -eup; git commit --mu",
		},
		{`"flags": "-a"`, "ls -la; tar -caf x", "java -jar a; find . -name a; gcc -Wall; tar -cfa"},
		{`"flags": "-O"`, "gcc -O2", "gcc -DFOO"},
		{`"flags": "-rf"`, "rm -rf a", "rm -r a"},
		{
			`"flags": "--context=prod"`,
			"tool --context prod; tool --context=prod; git log --context prod",
			"tool --context dev prod; tool --context=production; tool -- --context prod",
		},
		{`"flags": "--set=image"`, "tool --set image=a", "tool --set images=a"},
		{`"flags": "-tags=live"`, "go test -tags live; go test --tags=live", "go test -tags a live"},
		{
			`"args": "delete"`,
			"tool delete; tool -x delete; tool db --force delete; tool db -xz delete; tool --name a delete; rm a -n delete",
			"tool get -n delete; tool list --mine delete; tool --name delete get; go test -run delete; make -C delete",
		},
		{`"args": ["--env", "prod"]`, "tool --env prod; tool --env=prod", "tool --env=dev"},
		{`"args": ["up", "--env=prod"]`, "tool up --env prod; git up --env prod", "tool up --env dev prod"},
		{`"verbs": "deploy"`, "tool -x deploy; tool --ring 2 deploy; tool --env a deploy", "tool --env deploy ls; tool a deploy"},
	}, func(own Syntax, program string) Syntax { return own.Or(CommonSyntax(program)) })
}

func TestABorrowedGrammarMayBeWrongForAVerb(t *testing.T) {
	known, _ := read(t, `"options": "s,source= d,draft n,namespace="`)
	check(t, []row{
		{`"flags": "--admin"`, "gh merge -s --admin", "gh merge -s"},
		{`"flags": "-d"`, "gh merge -sd; gh merge -s -d; gh --draft", "gh -nprod"},
		{`"flags": "--namespace=a"`, "gh -n a; gh -n=a; gh -na", "gh -n b a"},
		{`"flags": "-nd"`, "gh -nd", "gh -n a"},
	}, func(own Syntax, _ string) Syntax { return own.Or(known) })
}

func TestAToolsInput(t *testing.T) {
	syntax, p := read(t, `"input": {"sql|query": "(?i)drop", "db": "^prod"}, "unless_input": {"dry*": "true"}`)
	for input, want := range map[string]bool{
		`{"db": "prod", "steps": [{"Query": "DROP x"}]}`:  true,
		`{"db": "prod", "sql": "drop x", "dryRun": true}`: false,
		`{"db": "dev", "sql": "drop x"}`:                  false,
		`{"db": "prod", "note": "drop x"}`:                false,
	} {
		call := &sdk.Call{Facts: sdk.Facts{Content: &sdk.Content{Input: input}}}
		policytest.Equal(t, input, p.Matches(syntax.UseOfTool(call)), want)
	}
}

func TestSources(t *testing.T) {
	syntax, _ := read(t, `"options": "h,host="`)
	use := useOf(syntax, "DB=shop k -h a rm x y --host=b <<< text")
	for source, want := range map[string]string{
		"--host": "a b", "$DB": "shop", "$NONE": "", "#2": "x", "#2..": "x y", "#9": "", "after:del|rm": "x y", "stdin": "text",
		"last": "y",
	} {
		policytest.Equal(t, source, strings.Join(use.Values(Sources{source}), " "), want)
	}
}

func TestWhatWasChosenEarlier(t *testing.T) {
	syntax, _ := read(t, `"options": "h,host="`)
	for lines, want := range map[string]string{
		"k -h x ctx use a; k rm":               "a",
		"k ctx use a; k ctx use b; k rm":       "b",
		"k ctx use a; k rm; k ctx use b; k rm": "b a",
		"k rm; k ctx use a":                    "",
		"j ctx use a; k ctx use; k rm":         "",
	} {
		call := &sdk.Call{}
		for line := range strings.SplitSeq(lines, "; ") {
			call.Commands = append(call.Commands, policytest.Command(line))
		}
		chosen := syntax.UseOf(call, policytest.Command("k rm"), nil).Values(Sources{"earlier:k ctx use"})
		policytest.Equal(t, lines, strings.Join(chosen, " "), want)
	}
}

func TestAScriptIsReadFromAFileOnlyOnThisMachine(t *testing.T) {
	syntax, p := read(t, `"options": "f=", "scripts": "file:-f", "script": "drop"`)
	policy := sdk.Policy{Judge: func(call *sdk.Call) error {
		cmd := call.Commands[0]
		policytest.Equal(t, "here", p.Matches(syntax.UseOf(call, cmd, nil)), true)
		policytest.Equal(t, "elsewhere", p.Matches(syntax.UseOf(call, cmd, []sdk.Place{{Kind: sdk.PlaceHost}})), false)
		return nil
	}}
	policy.Run(policytest.Line("k -f a.sql"), sdktest.Host{Files: map[string]string{"a.sql": "drop"}})
}

func TestHelp(t *testing.T) {
	withHost, _ := read(t, `"options": "h,host="`)
	for line, want := range map[string]bool{"k rm --help": true, "k help rm": true, "k -h a": false, "k rm help": false} {
		policytest.Equal(t, line, useOf(withHost, line).AsksForHelp(), want)
	}
	policytest.Equal(t, "-h with no grammar", useOf(Syntax{}, "k -h").AsksForHelp(), true)
}

func TestBadKeys(t *testing.T) {
	for keys, want := range map[string]string{
		`"style": "gnu"`:           "not one-dash, any-case, ordered or only-verbs",
		`"verbs": " "`:             "a verb that is empty",
		`"flags": "force"`:         "doesn't begin with a dash",
		`"scripts": "#0"`:          "not such as --option",
		`"sql": "excel"`:           "must be one of",
		`"stdin": "("`:             "not a regular expression",
		`"input": {"a": "("}`:      "not a regular expression",
		`"request": {"lime": "a"}`: "did you mean `line`?",
	} {
		table := sdk.ParseConfig("{" + keys + "}")
		ReadSyntax(table)
		Read(table)
		if problem := table.Problem(); !strings.Contains(problem, want) {
			t.Errorf("%s: want %q, got %q", keys, want, problem)
		}
	}
}
