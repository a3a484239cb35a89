package pwsh

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var scripts = []string{
	`git push --force; git status`,
	`cd sub && git push || echo failed`,
	`ls | where { $_.Length -gt 1 } | % { rm $_ }`,
	`& 'C:\Program Files\git.exe' push`,
	`. .\setup.ps1 a`,
	`echo 'it''s; git push'`,
	`echo "a ""b""; $(git rev-parse HEAD) c"`,
	"echo \"`$(git push)\"",
	"git `\n  push",
	`g"i"t pu'sh'`,
	`echo a#b # git push`,
	`<# git push #> git status`,
	"@'\ngit push\n'@ | sc x",
	"@\"\n$(git push)\n\"@",
	`$x = git push`,
	`[string]$x = git log`,
	`$a.b = (git push)`,
	`$h = @{ a = git push; b = 'git pull' }`,
	`@(git push; git pull)`,
	`if (test-path x) { git push } elseif ($y) { git pull } else { git fetch }`,
	`foreach ($f in gci) { rm $f }`,
	`while ($true) { git push; break }`,
	`for ($i = 0; $i -lt 1; $i++) { git push }`,
	`do { git push } until ($?)`,
	`try { git push } catch { git pull } finally { git gc }`,
	`switch ($x) { 'a' { git push } default { git pull } }`,
	`function f($a) { git push }; f 1`,
	`return git push`,
	`icm { param([ValidateSet(')', ']')] [string[]] $a = 'x', [switch] $b) git push }`,
	"if ($a)\n{ git push }\nelse\n{ git pull }",
	`git push 2>&1 > out.txt`,
	`git push *> $null`,
	`7z a x.zip`,
	`1 + 2; 'git push'; $git`,
	`git push &`,
	"git status |\n  sls x",
	"git status\n| sls x",
	`git commit –m “a; b”`,
	`(git log).Trim()`,
	`[IO.File]::Delete((gi x))`,
	`icm { git push }`,
	`-not (git diff)`,
	`$x = if ($y) { git push }`,
}

// listing prints each command's name and its literal arguments, by PowerShell's own parser.
const listing = `[Console]::InputEncoding = [Console]::OutputEncoding = [Text.Encoding]::UTF8
$all = foreach ($script in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
  $errors = $null
  $tree = [Management.Automation.Language.Parser]::ParseInput($script, [ref]$null, [ref]$errors)
  if ($errors) { throw "$script does not parse" }
  ,@($tree.FindAll({ $args[0] -is [Management.Automation.Language.CommandAst] }, $true) | % {
    ($_.CommandElements | select -First 2 |
      ? { $_.StaticType -eq [string] -and -not $_.NestedExpressions -and $_.Value -notmatch '^-' } | % Value) -join ' '
  })
}
ConvertTo-Json $all`

// isLiteral reports whether a word is plain text, and no option or number.
func isLiteral(word Word) bool {
	literal := word.Parts[0].Text
	return len(word.Parts) == 1 && !strings.HasPrefix(literal, "-") && strings.Trim(literal, "0123456789") != ""
}

// commands lists the same as listing does, by this package's parser.
func commands(list []Pipeline) (found []string) {
	for _, p := range list {
		for _, stage := range p.Stages {
			var words []string
			for i, word := range stage.Words {
				for _, part := range word.Parts {
					found = slices.Concat(found, commands(part.Group), commands(part.Block))
				}
				if i < 2 && isLiteral(word) {
					words = append(words, word.Parts[0].Text)
				}
			}
			// Statements such as break read as commands, which concern no policy.
			if stage.Form == Command && len(words) > 0 && words[0] != "break" {
				found = append(found, strings.Join(words, " "))
			}
		}
	}
	return found
}

func TestAgreesWithPowerShell(t *testing.T) {
	if _, err := exec.LookPath("pwsh"); err != nil && os.Getenv("HOOKHOST_CI") == "" {
		t.Skip(err)
	}
	input, _ := json.Marshal(scripts)
	cmd := exec.Command("pwsh", "-NoProfile", "-NonInteractive", "-Command", listing)
	cmd.Env = []string{
		"HOME=" + t.TempDir(),
		"PATH=" + os.Getenv("PATH"),
		"POWERSHELL_TELEMETRY_OPTOUT=1",
		"POWERSHELL_UPDATECHECK=Off",
		"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
		"DOTNET_ROOT=" + os.Getenv("DOTNET_ROOT"),
	}
	cmd.Stdin = strings.NewReader(string(input))
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	var theirs [][]string
	if err != nil || json.Unmarshal(output, &theirs) != nil || len(theirs) != len(scripts) {
		t.Fatalf("%v: %s", err, output)
	}
	for i, script := range scripts {
		list, _ := Parse(script)
		ours := slices.Sorted(slices.Values(commands(list)))
		if !slices.Equal(ours, slices.Sorted(slices.Values(theirs[i]))) {
			t.Errorf("%s: ours %q, PowerShell's %q", script, ours, theirs[i])
		}
	}
}
