package check

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/engine/verdict"
	"github.com/hookhost/hookhost/internal/facts/git"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/config"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/sdk"
)

// SARIF returns the report as a log for code scanning. descriptions has those of the
// rules, by POLICY/RULE.
func (r Report) SARIF(descriptions map[string]string) SARIFLog {
	rules := []sarifRule{}
	results := []sarifResult{}
	top := cmp.Or(git.Find(r.Root).WorkTree, r.Root)
	lines := r.firstChangedLines()
	for _, f := range r.Verdict.Standing() {
		index := slices.IndexFunc(rules, func(rule sarifRule) bool { return rule.ID == f.Name() })
		if index < 0 {
			index = len(rules)
			rules = append(rules, ruleOf(f, descriptions[f.Name()]))
		}
		file := r.fileOf(f)
		place := sarifPlace{Artifact: artifactOf(top, file), Region: sarifRegion{StartLine: max(lines[file], 1)}}
		results = append(results, sarifResult{
			RuleID:    f.Name(),
			RuleIndex: index,
			Level:     levelOf(f.Stance),
			Message:   plainText(strings.TrimPrefix(f.Line(), "["+f.Policy+"] ")),
			Locations: []sarifLocation{{Physical: place}},
		})
	}
	run := sarifRun{
		Tool:        sarifTool{Driver: sarifDriver{Name: "hookhost", Version: builtin.Version, Rules: rules}},
		Invocations: []sarifInvocation{r.invocation()},
		Results:     results,
	}
	return SARIFLog{Schema: sarifSchema, Version: sarifVersion, Runs: []sarifRun{run}}
}

func (r Report) invocation() sarifInvocation {
	invocation := sarifInvocation{Succeeded: !r.Broken}
	for _, notice := range r.Verdict.Notices {
		notification := sarifNotification{Level: "warning", Message: plainText(notice)}
		invocation.Notifications = append(invocation.Notifications, notification)
	}
	return invocation
}

func ruleOf(f verdict.Finding, description string) sarifRule {
	description = cmp.Or(description, f.Name())
	help := description
	if f.Reference != "" {
		help += "\nSee " + f.Reference + "."
	}
	return sarifRule{
		ID:               f.Name(),
		ShortDescription: plainText(description),
		FullDescription:  plainText(description),
		Help:             plainText(help),
		Default:          sarifConfiguration{Level: levelOf(f.Stance)},
	}
}

// levelOf makes an error of what `--enforce block` fails on.
func levelOf(stance sdk.Stance) string {
	if stance == sdk.Warn {
		return "warning"
	}
	return "error"
}

// plainText keeps a file's name such as "[a](b)" from being shown as a link.
func plainText(words string) sarifText {
	if strings.Contains(words, "](") {
		words = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(words)
	}
	return sarifText{Text: words}
}

// fileOf returns the whole path of a finding's file. Code scanning needs one for each
// result, so a finding that has none is put on the file that sets its policy.
func (r Report) fileOf(f verdict.Finding) string {
	switch {
	case f.Path != "":
		return disk.Clean(disk.Join(r.Root, f.Path))
	case disk.Exists(disk.Join(r.Root, config.FileName)):
		return disk.Join(r.Root, config.FileName)
	}
	return disk.Join(r.Root, lock.FileName)
}

// artifactOf returns a file's URI, which starts at the top of the repository if it lies there.
func artifactOf(top, file string) sarifArtifact {
	below, isInside := disk.Below(top, file)
	if !isInside {
		whole := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(file, "/")}
		return sarifArtifact{URI: whole.String()}
	}
	escaped := (&url.URL{Path: cmp.Or(below, ".")}).EscapedPath()
	// "a:b" would be read as a scheme and a path.
	return sarifArtifact{URI: strings.ReplaceAll(escaped, ":", "%3A"), Base: "%SRCROOT%"}
}
