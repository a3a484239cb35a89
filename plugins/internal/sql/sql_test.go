package sql

import (
	"os"
	"strings"
	"testing"
)

func describe(t *testing.T, dialect, script string) string {
	d, ok := Named(dialect)
	if !ok {
		t.Fatalf("no dialect is named %q", dialect)
	}
	files := map[string]string{"reset.sql": "DROP TABLE t", "loop.sql": "\\i loop.sql\n\\i loop.sql"}
	var all []string
	for _, loss := range d.Losses([]string{script}, func(name string) string { return files[name] }) {
		text := loss.String()
		if loss.Database != "" {
			text += " in " + loss.Database
		}
		all = append(all, strings.ReplaceAll(text, "`", ""))
	}
	return strings.Join(all, "; ")
}

// eachCase reads the model-labelled table, whose first lines say how it is written.
func eachCase(t testing.TB, visit func(dialect, script, want string)) {
	text, err := os.ReadFile("testdata/scripts.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(string(text), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		line = strings.NewReplacer("⏎", "\n", "…", "\uFFFC").Replace(line)
		dialect, line, _ := strings.Cut(line, ": ")
		script, want, _ := strings.Cut(line, " → ")
		visit(dialect, script, want)
	}
}

func TestScripts(t *testing.T) {
	eachCase(t, func(dialect, script, want string) {
		for _, text := range []string{script, "\uFEFF" + strings.ReplaceAll(script, "\n", "\r\n")} {
			if got := describe(t, dialect, text); got != want {
				t.Errorf("%s: %q\n got: %s\nwant: %s", dialect, text, got, want)
			}
		}
	})
}

func TestNoScriptThatIsCutShortPanics(t *testing.T) {
	eachCase(t, func(dialect, script, _ string) {
		d, _ := Named(dialect)
		for i := range len(script) {
			d.Losses([]string{script[:i], script[i:]}, nil)
			d.LossesOfRows([]string{script[:i]})
		}
	})
}

func TestDeepNestingHidesNoLaterStatement(t *testing.T) {
	const depth = 5_000
	script := "DELETE FROM a WHERE " + strings.Repeat("(", depth) + "x" + strings.Repeat(")", depth) + ";" +
		strings.Repeat("WITH a AS (", depth) + strings.Repeat(")", depth) + "; DROP TABLE t"
	if got := describe(t, "postgres", script); got != "drops the table t" {
		t.Error(got)
	}
}

func FuzzScript(f *testing.F) {
	eachCase(f, func(_, script, _ string) { f.Add(script) })
	f.Fuzz(func(_ *testing.T, script string) {
		for _, d := range dialects {
			d.Losses([]string{script}, nil)
		}
	})
}
