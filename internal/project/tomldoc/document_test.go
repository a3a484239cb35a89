package tomldoc

import (
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func TestUnfinishedValuesAreToldFromOtherErrors(t *testing.T) {
	for source, want := range map[string]bool{
		"a = [\n1,":        true,
		"a = {\nb = 1,":    true,
		"a = \"\"\"\ntext": true,
		"a = '''\ntext":    true,
		`a = "text`:        true,
		"a = oops":         false,
		"a = [1 2]":        false,
		"a = 1\na = 2":     false,
	} {
		var values map[string]any
		err := toml.Unmarshal([]byte(source), &values)
		if err == nil || isUnfinishedValue(err) != want {
			t.Errorf("%q fails with %v; want unfinished to be %t", source, err, want)
		}
	}
}

func TestWhatIsAroundAnErrorIsRead(t *testing.T) {
	for _, c := range []struct {
		name, source string
		keys         string
		lines        []int
	}{
		{"a bad value", "a = 1\nb = oops\nc = 3", "a c", []int{2}},
		{"two errors", "a = oops\nb = 2\nc = oops\nd = 4", "b d", []int{1, 3}},
		{"a repeated key", "a = 1\nb = 2\na = 3\nc = 4", "a b c", []int{3}},
		{"a broken list is one problem", "a = [\n1,\noops,\n]\nb = 2", "b", []int{1}},
		{"a long string before the error", "a = \"\"\"\n[x]\n\n\"y\"\n\"\"\"\nb = oops\nc = 3", "a c", []int{6}},
		{"a long list before the error", "a = [\n\"x\",\n\n\n\"y\",\n]\nb = oops", "a", []int{7}},
		{"a lost header takes its keys", "a = 1\n[b\nc = 2\n[d]\ne = 3", "a d", []int{2}},
	} {
		doc := Parse("f", []byte(c.source))
		var lines []int
		for _, problem := range doc.Problems() {
			lines = append(lines, problem.Line)
		}
		keys := strings.Join(doc.Root().Keys(), " ")
		if keys != c.keys || !slices.Equal(lines, c.lines) {
			t.Errorf("%s: read %q, with the problems %v", c.name, keys, doc.Problems())
		}
	}
}

func TestAKeyIsFoundByItsWholeName(t *testing.T) {
	doc := Parse("f", []byte("top = 1\n[a]\nb.c = 2\n\n[[a.rule]]\nid = 1\n[[a.rule]]\nid = 2\n"))
	for key, want := range map[string]int{
		"top":              1,
		"a.b":              3,
		"a.b.c":            3,
		"a.rule[1].id":     8,
		"a.rule[1].absent": 7,
		"a.absent":         2,
		"topmost":          0,
	} {
		if got := doc.ProblemAt(key, "").Line; got != want {
			t.Errorf("%s is on line %d, want %d", key, got, want)
		}
	}
}

func TestAStrayCharacterIsNamed(t *testing.T) {
	for source, want := range map[string]string{
		"a = 1\nb =\u00a02":  "f:2: the character U+00A0 can't",
		"a\u00a0= 1":         "f:1: the character U+00A0 can't",
		"\"é\" = “text”":     "f:1: the character U+201C '“' can't",
		"a = \"caf\xe9\"":    "f:1: " + NotUTF8,
		`a = "café`:          "f:1: unterminated",
		`a = "\é"`:           "f:1: invalid escape",
		"é = 1":              "f:1: the character U+00E9 'é' can't",
		"a = 1\n# caf\xe9\n": "f:2: " + NotUTF8,
		"\"é\" = oops":       "f:1: unexpected character U+006F",
	} {
		problems := Parse("f", []byte(source)).Problems()
		if len(problems) != 1 || !strings.HasPrefix(problems[0].String(), want) {
			t.Errorf("%q has the problems %v, want %q", source, problems, want)
		}
	}
}
