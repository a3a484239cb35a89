package builtin_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/test/scratch"
)

// A host that knew a built-in by its name could give it what no other plugin can have.
func TestTheHostNamesNoPlugin(t *testing.T) {
	mayName := map[string][]string{
		"internal/project/builtin/builtin.go":   builtin.All(),
		"internal/harness/install/abilities.go": {"review"}, // an ability of a harness
		"internal/command/compare/routes.go":    {"push"},   // a field of a route
		"internal/project/routes.go":            {"push"},
		"cmd/hookhost/config.go":                {"rules"}, // a key of its JSON
	}
	sources := hostSources(t)
	if !slices.Contains(sources, "cmd/hookhost/add.go") {
		t.Fatalf("the host's sources were not found: %q", sources)
	}
	for _, source := range sources {
		for _, literal := range stringsIn(t, source) {
			for _, name := range builtin.All() {
				if spellsPolicy(literal, name) && !slices.Contains(mayName[source], name) {
					t.Errorf("%s names the plugin `%s`, in %q", source, name, literal)
				}
			}
		}
	}
}

// spellsPolicy is true of "push", of "push/unknown" and of "[push] …".
func spellsPolicy(literal, name string) bool {
	return literal == name || strings.HasPrefix(literal, name+"/") || strings.Contains(literal, "["+name+"]")
}

// hostSources leaves out internal/facts, where "push" is a verb of git's.
func hostSources(t *testing.T) []string {
	root := scratch.Module("")
	var sources []string
	for _, top := range []string{"cmd", "host", "internal"} {
		err := filepath.WalkDir(root+top, func(path string, _ fs.DirEntry, err error) error {
			name := strings.TrimPrefix(filepath.ToSlash(path), root)
			if name == "internal/facts" || strings.HasSuffix(name, "/testdata") {
				return fs.SkipDir
			}
			if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				sources = append(sources, name)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return sources
}

func stringsIn(t *testing.T, source string) []string {
	file, err := parser.ParseFile(token.NewFileSet(), scratch.Module(source), nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for node := range ast.Preorder(file) {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			value, _ := strconv.Unquote(literal.Value)
			found = append(found, value)
		}
	}
	return found
}
