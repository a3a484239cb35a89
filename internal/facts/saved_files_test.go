package facts_test

import (
	"strings"
	"testing"

	"github.com/hookhost/hookhost/internal/facts"
	"github.com/hookhost/hookhost/test/scratch"
)

func TestScriptsAreReadHoweverTheyWereSaved(t *testing.T) {
	const pushes = `{"scripts": {"go": "git push"}}`
	w := scratch.Repo(t)
	for _, c := range []struct{ line, file, content string }{
		{"bun run go", "package.json", "// Ours.\n{\"scripts\": {\"go\": \"git push\",},} // The end."},
		{"npm run go", "package.json", `{"a": [` + strings.Repeat("[],", 20_000) + "[]]," + pushes[1:]},
		{"npm run go", "package.json", "\uFEFF" + pushes + "\r\n"},
		{"turbo run go; git push", "turbo.json", strings.Repeat("[", 1_000_000)},
		{"node s.js", "s.js", "// Ours.\rrequire('child_process').execSync('git push')\r"},
		{"sh s.sh", "s.sh", "git \\\r\n  push\r\n"},
	} {
		w.Write(c.file, c.content)
		sheet, err := gather(w, c.line, facts.Options{})
		w.Must(err)
		if last := sheet.Commands[len(sheet.Commands)-1]; last.Text != "git push" {
			t.Errorf("with %.60q, `%s` ends in `%s`", c.content, c.line, last.Text)
		}
	}
}
