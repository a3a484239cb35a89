package realshell

import (
	"flag"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hookhost/hookhost/host"
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/lock"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/test/scratch"
)

var makeFolders = flag.String("make-folders", "", "where to look for Makefiles, in place of Go's own tree")

// TestRealMakefiles judges `make` and each `make TARGET` in the folder of each
// Makefile, which stands for the project. Nothing is run.
func TestRealMakefiles(t *testing.T) {
	w := scratch.New(t)
	config, _ := w.Env.Lookup("XDG_CONFIG_HOME")
	w.Write(filepath.Join(config, "hookhost", lock.FileName), string(project.BuiltinPins(builtin.Initial()).Format()))
	isGosTree := *makeFolders == ""
	if isGosTree {
		root, err := exec.Command("go", "env", "GOROOT").Output()
		w.Must(err)
		*makeFolders = strings.TrimSpace(string(root))
	}
	h := host.New("")
	defer h.Close()
	if h.Open(w.Dir, w.Env).Judge(host.Call{Command: "rm -rf /srv"}).Decision == host.Pass {
		t.Fatal("the user's lock is not in force")
	}
	found := makefilesIn(w, strings.Split(*makeFolders, ","))
	var calls, held, warned, unparsed int
	for _, makefile := range found {
		guarded := h.Open(filepath.Dir(makefile.path), w.Env)
		for _, target := range makefile.targets {
			calls++
			line := "make " + target
			v := guarded.Judge(host.Call{Command: line})
			if len(v.Notices) > 0 {
				t.Errorf("%s: %s: %v", makefile.path, line, v.Notices)
			}
			if strings.Contains(fmt.Sprint(v.Findings), "could not be read") {
				unparsed++
				t.Logf("%s: %s: partly unparsed", makefile.path, line)
			}
			switch v.Decision {
			case host.Pass:
				continue
			case host.Warn:
				warned++
			default:
				held++
			}
			logRules(t, makefile.path, v.Findings)
		}
	}
	t.Logf("%d Makefiles, %d calls: %d held, %d warned of, %d partly unparsed", len(found), calls, held, warned, unparsed)
	if len(found) == 0 {
		t.Error("no Makefile was found")
	}
	if isGosTree && held+warned > 0 {
		t.Errorf("%d calls of make in Go's tree are held or warned of; read each", held+warned)
	}
}

type realMakefile struct {
	path string
	// targets begins with "", for the default goal.
	targets []string
}

var ruleLine = regexp.MustCompile(`(?m)^(\w[\w./ -]*):([^=]|$)`)

// makefilesIn returns the Makefiles below some folders, but no text twice.
func makefilesIn(w scratch.World, folders []string) []realMakefile {
	var found []realMakefile
	seen := map[string]bool{}
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !text.Listed("Makefile makefile GNUmakefile", entry.Name()) {
			return nil
		}
		data, err := disk.Read(path, 1<<20)
		if err != nil || seen[text.SHA256(data)] {
			return nil
		}
		seen[text.SHA256(data)] = true
		targets := []string{""}
		for _, match := range ruleLine.FindAllSubmatch(data, -1) {
			targets = append(targets, strings.Fields(string(match[1]))...)
		}
		slices.Sort(targets)
		found = append(found, realMakefile{path, slices.Compact(targets)})
		return nil
	}
	for _, folder := range folders {
		w.Must(filepath.WalkDir(disk.Resolve(folder), visit))
	}
	return found
}
