package facts_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/hookhost/hookhost/internal/call"
	"github.com/hookhost/hookhost/internal/facts"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/test/scratch"
)

var update = flag.Bool("update", false, "rewrite the tables in testdata with the facts that are found")

func TestMain(m *testing.M) { scratch.Main(m) }

// Each file in testdata is a table of command lines and their facts, followed
// by the files of their project. The lines are read, and never run.
//
//	$ sudo cp a.txt b.txt
//	  0 sudo cp a.txt b.txt {wraps}
//	  1 cp a.txt b.txt {decisive}
//	    write b.txt
//	    copy a.txt to b.txt
//
// A line for bash begins with "$ " and one for PowerShell with "> ". It is in
// Go's quotes if it holds a line break. Below it stands each command with its
// index, and below each command what it writes, reads and reaches. "…" is text
// that can't be known. The whole input is shown for psql, and of a folder that is
// sent the files that end in ".env".
//
// To add a case, write its line, run `go test -update`, and check what appears.
func TestLines(t *testing.T) {
	tables, _ := filepath.Glob("testdata/*.txtar")
	if len(tables) == 0 {
		t.Fatal("there are no tables")
	}
	for _, table := range tables {
		t.Run(filepath.Base(table), func(t *testing.T) { checkTable(t, table) })
	}
}

func checkTable(t *testing.T, table string) {
	w := scratch.Repo(t)
	archive, err := txtar.ParseFile(table)
	w.Must(err)
	for _, file := range archive.Files {
		w.Write(file.Name, string(file.Data))
	}
	var updated strings.Builder
	for _, row := range rowsOf(string(archive.Comment)) {
		found := factsOf(w, row.line)
		updated.WriteString(row.line + "\n" + found)
		if found != row.facts && !*update {
			t.Errorf("%s\nwant:\n%sfound:\n%s", row.line, row.facts, found)
		}
	}
	if *update {
		archive.Comment = []byte(updated.String())
		w.Must(os.WriteFile(table, txtar.Format(archive), 0o644))
	}
}

// A row is an unindented line of a table, and the indented lines below it.
type row struct{ line, facts string }

func rowsOf(table string) []row {
	var rows []row
	for line := range strings.Lines(table) {
		if strings.HasPrefix(line, " ") {
			rows[len(rows)-1].facts += line
		} else {
			rows = append(rows, row{line: strings.TrimSuffix(line, "\n")})
		}
	}
	return rows
}

// factsOf spells the facts of a row's line. A comment has none.
func factsOf(w scratch.World, row string) string {
	prompt, line, _ := strings.Cut(row, " ")
	if prompt != "$" && prompt != ">" {
		return ""
	}
	if unquoted, err := strconv.Unquote(line); err == nil && line[0] == '"' {
		line = unquoted
	}
	c := call.Shell(line, prompt == ">")
	c.Cwd = w.Dir
	c.Env = []string{"HOME=/home/me", "TMPDIR=/scratch", "GIT_CONFIG_NOSYSTEM=1"}
	wrappers := []string{"rtk", "acme run", "acme env run", "box --quiet shell exec --"}
	sheet, err := facts.Gather(c, facts.Options{Wrappers: wrappers})
	if err != nil {
		return "  refused: " + err.Error() + "\n"
	}
	w.Must(sheet.Fault)
	everyWrite := func(*sdk.Write) bool { return true }
	wants := facts.Wants{Content: true, Remote: true}
	wants.Stdin = func(program string) bool { return program == "psql" }
	wants.Sends = func(path string) bool { return strings.HasSuffix(path, ".env") }
	found := sheet.View(w.Dir, everyWrite).Complete(wants)
	return strings.NewReplacer(w.Top, "$TOP", sdk.Unknown, "…").Replace(spell(found))
}

func spell(f sdk.Facts) string {
	var b strings.Builder
	for i, command := range f.Commands {
		fmt.Fprintf(&b, "  %d %s\n", i, spellCommand(command))
		for _, write := range f.Writes {
			if write.Command == i {
				fmt.Fprintf(&b, "    %s\n", spellWrite(write))
			}
		}
		for _, read := range f.Reads {
			if read.Command == i {
				fmt.Fprintf(&b, "    %s\n", spellRead(read))
			}
		}
		for _, url := range f.URLs {
			if url.Command == i {
				fmt.Fprintf(&b, "    reach %s %s\n", url.Scheme, url.Host)
			}
		}
		for _, flow := range f.Flows {
			if flow.To.Command == i {
				fmt.Fprintf(&b, "    %s\n", spellFlow(flow))
			}
		}
		for _, remote := range f.Remote {
			if remote.Command == i {
				b.WriteString(spellRemote(remote))
			}
		}
	}
	for _, unparsed := range f.Unparsed {
		fmt.Fprintf(&b, "  unparsed %s\n", unparsed)
	}
	return b.String()
}

func spellFlow(flow sdk.Flow) string {
	var notes notes
	notes.flag("dir", flow.Dir)
	notes.value("holds", words(flow.Holds), len(flow.Holds) > 0)
	from := flow.Path
	if flow.Environment {
		from = "$" + cmp.Or(flow.Variable, "*")
	}
	return fmt.Sprintf("send %s to %s %s%s", from, flow.To.Scheme, flow.To.Host, notes.String())
}

func spellRemote(r sdk.Remote) string {
	spelled := "    at"
	for _, place := range r.Where {
		var notes notes
		notes.value("context", place.Context, place.Context != "")
		notes.value("namespace", place.Namespace, place.Namespace != "")
		notes.value("mounts", words(place.Mounts), len(place.Mounts) > 0)
		spelled += " " + string(place.Kind) + " " + words([]string{place.Name}) + notes.String()
	}
	for i := range r.Commands {
		r.Commands[i].Via = nil
	}
	there := sdk.Facts{Commands: r.Commands, Writes: r.Writes, Reads: r.Reads, URLs: r.URLs, Unparsed: r.Unparsed}
	spelled += "\n"
	for line := range strings.Lines(spell(there)) {
		spelled += "    " + line
	}
	return spelled
}

func spellCommand(c sdk.Command) string {
	var notes notes
	notes.value("dir", c.Dir, c.Dir != ".")
	notes.value("env", words(c.Env), len(c.Env) > 0)
	notes.value("input", words([]string{c.Input}), c.Input != "")
	notes.value("via", words(c.Via), len(c.Via) > 0)
	notes.flag("stored", c.Stored)
	notes.flag("wraps", c.Wraps)
	notes.value("piped to", c.PipedTo, len(c.PipedTo) > 0)
	notes.value("gates below", c.Gates, c.Gates > 0)
	notes.flag("decisive", c.Decisive)
	notes.flag("runs download", c.RunsDownload)
	if c.Stdin != nil {
		notes.value("stdin", words(slices.Concat([]string{c.Stdin.Text}, c.Stdin.Files)), true)
	}
	if c.Git != nil {
		notes.value("git", c.Git.Verb+" on "+c.Git.Branch, true)
	}
	return words(slices.Concat([]string{c.Name}, c.Args)) + notes.String()
}

func spellWrite(w sdk.Write) string {
	var notes notes
	notes.flag("exists", w.Exists)
	notes.flag("dir", w.Dir)
	notes.flag("recursive", w.Recursive)
	notes.flag("partial", w.Partial)
	notes.flag("only-empty", w.OnlyEmpty)
	notes.flag("in place", w.InPlace)
	notes.flag("moved", w.Moved)
	notes.value("link", w.Link, w.Link != "")
	notes.value("sweeps", w.Sweeps, w.Sweeps != "")
	notes.value("if empty", w.IfEmpty, w.IfEmpty != "")
	notes.value("adds", words(w.Added), len(w.Added) > 0)
	return string(w.Op) + " " + words([]string{w.Path}) + notes.String()
}

func spellRead(read sdk.Read) string {
	if read.To != "" {
		return string(read.Use) + " " + read.Path + " to " + read.To
	}
	return string(read.Use) + " " + read.Path
}

// words joins words, with quotes around those that need them.
func words(list []string) string {
	var spelled []string
	for _, word := range list {
		word = strings.ReplaceAll(word, sdk.Unknown, "…")
		if word == "" || strings.ContainsAny(word, " \t\n\r\x00") {
			word = strconv.Quote(word)
		}
		spelled = append(spelled, word)
	}
	return strings.Join(spelled, " ")
}

// notes are the fields of a fact that are set, shown in braces after it.
type notes []string

func (n *notes) flag(name string, set bool) {
	if set {
		*n = append(*n, name)
	}
}

func (n *notes) value(name string, value any, set bool) {
	n.flag(fmt.Sprint(name, " ", value), set)
}

func (n *notes) String() string {
	if len(*n) == 0 {
		return ""
	}
	return " {" + strings.Join(*n, ", ") + "}"
}
