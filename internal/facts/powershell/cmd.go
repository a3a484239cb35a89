package powershell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/bash"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/text"
)

// A cmdTwin is the bash that does what one of cmd.exe's own commands does.
type cmdTwin struct {
	names string
	bash  string
	// recursive is the bash for the command with its /S switch, if that differs.
	recursive string
}

var cmdTwins = []cmdTwin{
	{names: "del erase", bash: "rm"},
	{names: "rd rmdir", bash: "rmdir", recursive: "rm -r"},
	{names: "copy xcopy", bash: "cp", recursive: "cp -r"},
	{names: "move ren rename", bash: "mv"},
	{names: "type", bash: "cat"},
	{names: "md mkdir", bash: "mkdir"},
	{names: "cd chdir", bash: "cd"},
	{names: "set", bash: "export"},
	{names: "call start", bash: ""}, // the rest is the command
	{names: "rem", bash: ":"},
}

// Cmd runs cmd.exe as a program. It reads `cmd /c LINE` by turning the line into bash.
func Cmd(p *effect.Process) effect.Outcome {
	startsLine := func(arg string) bool { return text.Listed("/c /k //c //k", strings.ToLower(arg)) }
	start := slices.IndexFunc(p.Argv, startsLine)
	if start < 0 {
		p.Print(mark.Of(p.Scope.Stdin.Text) + "\n")
		return p.Done()
	}
	tokens := cmdTokens(lineOf(p.Argv[start+1:]), p.Getenv)
	return bash.Line(p.Indirect(), lineToBash(tokens), nil)
}

func lineToBash(tokens []cmdToken) string {
	var line []string
	var command []cmdToken
	for _, token := range tokens {
		if !token.isOperator || !text.Listed("& && || |", token.text) {
			command = append(command, token)
			continue
		}
		separator := token.text
		if separator == "&" {
			separator = ";"
		}
		line = append(line, commandToBash(command), separator)
		command = nil
	}
	return strings.Join(append(line, commandToBash(command)), " ")
}

func commandToBash(tokens []cmdToken) string {
	tokens = withoutTest(tokens)
	if len(tokens) == 0 {
		return ":"
	}
	var words []string
	name := strings.ToLower(strings.TrimLeft(tokens[0].text, "@"))
	if i := slices.IndexFunc(cmdTwins, func(twin cmdTwin) bool { return text.Listed(twin.names, name) }); i >= 0 {
		twin := cmdTwins[i]
		words = []string{twin.bash}
		if slices.ContainsFunc(tokens, cmdToken.isRecursiveSwitch) {
			words[0] = cmp.Or(twin.recursive, twin.bash)
			if twin.bash == "rm" && slices.ContainsFunc(tokens, cmdToken.isFolder) {
				words[0] = "rm -r" // del /s empties a folder, and all below it
			}
		}
		tokens = slices.DeleteFunc(tokens[1:], cmdToken.isSwitch)
	}
	for i, token := range tokens {
		// Unlike bash, cmd looks for a script in the working folder.
		isScript := i == 0 && strings.Join(words, "") == "" && strings.HasSuffix(strings.ToLower(token.text), ".bat")
		if isScript && !strings.ContainsAny(token.text, `/\`) {
			token.text = "./" + token.text
		}
		words = append(words, token.toBash())
	}
	return strings.Join(words, " ")
}

// withoutTest drops an `if exist PATH` or an `if not defined NAME` from before a command.
func withoutTest(tokens []cmdToken) []cmdToken {
	if len(tokens) < 4 || !strings.EqualFold(tokens[0].text, "if") {
		return tokens
	}
	test := tokens[1:]
	if strings.EqualFold(test[0].text, "not") {
		test = test[1:]
	}
	if text.Listed("exist defined errorlevel", strings.ToLower(test[0].text)) {
		return test[2:]
	}
	return tokens
}

func (t cmdToken) isFolder() bool { return strings.HasSuffix(t.text, `\`) }

// isSwitch reports whether a token is one switch or two, as /s and /s/q are.
func (t cmdToken) isSwitch() bool {
	n := len(t.text)
	return !t.isOperator && 2 <= n && n <= 4 && t.text[0] == '/' && t.text[n-2] == '/'
}

func (t cmdToken) isRecursiveSwitch() bool {
	return t.isSwitch() && strings.Contains(strings.ToLower(t.text)+"/", "/s/")
}

func (t cmdToken) toBash() string {
	switch {
	case t.isOperator:
		return t.text
	case strings.EqualFold(t.text, "nul"):
		return "/dev/null"
	}
	// A word of these alone is left bare, so that bash expands its wildcards.
	const bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:=*?+,"
	word := withSlashes(t.text)
	if strings.Trim(word, bare) == "" {
		return word
	}
	return text.ShellQuote(word)
}
