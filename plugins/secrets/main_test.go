package main

import (
	"strings"
	"testing"

	"github.com/hookhost/hookhost/plugins/internal/policytest"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/sdktest"
	"github.com/hookhost/hookhost/test/scratch"
)

const realSettings = "PAY_KEY=" + "q7Zk29fLmX04bRt8Ny3s\nPORT=3000"

func written(path, text string) sdk.Write {
	return sdk.Write{Path: path, Op: sdk.OpWrite, Tracked: true, Added: strings.Split(text, "\n")}
}

func writing(path, text string) sdk.Facts { return policytest.Edit(written(path, text)) }

func committing(path, text string) sdk.Facts {
	facts := policytest.Line("git commit")
	file := sdk.CommitFile{Path: path, Status: sdk.FileAdded, Added: strings.Split(text, "\n")}
	facts.Commands[0].Git.Commit = &sdk.Commit{Files: []sdk.CommitFile{file}}
	return facts
}

func TestWriting(t *testing.T) {
	token := scratch.Token()
	ignored := written(".env", token)
	ignored.Tracked = false
	moved := written("a.md", token)
	moved.Removed = moved.Added
	edited := policytest.Writing("sed -i s/x/"+token+"/ a.md", sdk.Write{
		Path: "a.md", Op: sdk.OpWrite, Tracked: true, InPlace: true,
	})
	filtered := func(line string) sdk.Facts {
		facts := policytest.Writing(line, sdk.Write{Path: "notes.txt", Op: sdk.OpWrite, Tracked: true})
		facts.Reads = []sdk.Read{{Path: ".env", Use: sdk.UseCopy, To: "notes.txt"}}
		return facts
	}
	copied := filtered("cp .env notes.txt")
	files := func(name, text string) sdktest.Host { return sdktest.Host{Files: map[string]string{name: text}} }
	policytest.Run(t, policy, []policytest.Case{
		{
			Name:  "a token",
			Facts: writing("a.md", "Use "+token),
			Want:  "write",
			Says:  "`Edit` writes a GitHub token to `a.md`, which git would track. " + writeRemedy,
		},
		{Name: "in an ignored file", Facts: policytest.Edit(ignored)},
		{Name: "only moved", Facts: policytest.Edit(moved)},
		{Name: "allowed", Facts: writing("docs/a.md", token), Host: policytest.Config(`{"allow_paths": ["docs"]}`)},
		{Name: "a key", Facts: writing("deploy.key", scratch.Key()), Want: "write"},
		{Name: "a test's key", Facts: writing("testdata/server.key", scratch.Key())},
		{Name: "a token in a test", Facts: writing("a_test.go", token), Want: "write"},
		{Name: "a real value in a sample", Facts: writing(".env.example", realSettings), Want: "write"},
		{Name: "the same in code", Facts: writing("secrets.py", realSettings)},
		{
			Name:  "by an editor",
			Facts: edited,
			Want:  "write",
			Says:  "`sed -i [redacted] a.md` writes a GitHub token to `a.md`, which git would track. " + writeRemedy,
		},
		{Name: "taken out by an editor", Facts: edited, Host: files("a.md", token)},
		{Name: "copied", Facts: copied, Host: files(".env", realSettings), Want: "write"},
		{Name: "filtered", Facts: filtered("grep KEY .env"), Host: files(".env", realSettings), Want: "write"},
		{Name: "filtered out", Facts: filtered("grep PORT .env"), Host: files(".env", realSettings)},
		{Name: "by an unknown filter", Facts: filtered("scrub .env"), Host: files(".env", realSettings)},
		{Name: "given to a filter", Facts: filtered("jq .a=" + token + " .env"), Want: "write"},
		{Name: "taken out by a filter", Facts: filtered("sed s/" + token + "// .env"), Host: files(".env", token)},
		{Name: "a harmless copy", Facts: copied, Host: files(".env", "PORT=3000")},
	})
}

func TestCommitting(t *testing.T) {
	inMessage := committing("a.md", "")
	inMessage.Commands[0].Git.Commit.Message = "Use " + scratch.Token()
	removal := committing("release.keystore", "")
	removal.Commands[0].Git.Commit.Files[0].Status = sdk.FileDeleted
	own := policytest.Config(`{"secret_paths": ["*.lic"]}`)
	policytest.Run(t, policy, []policytest.Case{
		{Name: "a token", Facts: committing("a.md", scratch.Token()), Want: "commit"},
		{Name: "in the message", Facts: inMessage, Want: "commit"},
		{
			Name:  "a weak password in .env",
			Facts: committing("api/.env", "DB_PASSWORD=hunter2"),
			Want:  "commit",
			Says:  "`git commit` would commit the secret file `api/.env`. " + commitRemedy,
		},
		{Name: "a .env with no secret", Facts: committing(".env", "PORT=3000\nAPI_KEY=")},
		{Name: "a sample", Facts: committing(".env.example", "DB_PASSWORD=hunter2")},
		{Name: "a store of keys", Facts: committing("release.keystore", ""), Want: "commit"},
		{Name: "its removal", Facts: removal},
		{Name: "a team's own", Facts: committing("a/b.lic", ""), Host: own, Want: "commit"},
		{Name: "a diff", Facts: policytest.At(sdk.ChangeSet, writing(".env", realSettings)), Want: "commit"},
	})
}
