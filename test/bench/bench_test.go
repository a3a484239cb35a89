// Package bench times the whole hook against other programs, in one run.
//
//	go test ./test/bench -bench . -benchtime 1x -timeout 30m
package bench

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/harness/install"
	"github.com/hookhost/hookhost/test/scratch"
)

var (
	rounds = flag.Int("rounds", 600, "how often each fast program is run; a slow one is run a tenth as often")
	chart  = flag.String("chart", "", "write an SVG chart to this file")
)

const (
	warmUpRounds = 20
	slowEvery    = 10 // a slow program runs in one round of so many
)

func TestMain(m *testing.M) { scratch.MainWithPlugins(m) }

// regexHook is the least that a hook written for Node can do.
const regexHook = `let text = "";
process.stdin.on("data", (part) => (text += part)).on("end", () => {
  const command = JSON.parse(text).tool_input.command ?? "";
  if (/\bgit\s+push\b/.test(command) || /--force\b/.test(command))
    console.log(JSON.stringify({ hookSpecificOutput: {
      hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: "no" } }));
});
`

// A row is one program given one payload.
type row struct {
	program string
	call    string // the name of a payload that project wrote
	world   scratch.World
	argv    []string
	slow    bool
	// yardstick says that the program is no hook, and ignores the payload.
	yardstick bool
	times     []time.Duration // sorted, once all are in
}

// quantile returns the milliseconds within which a share of the runs ended.
func (r *row) quantile(share float64) float64 {
	index := int(share * float64(len(r.times)-1))
	return r.times[index].Seconds() * 1000
}

func (r *row) median() float64 { return r.quantile(0.5) }

func (r *row) p99() float64 { return r.quantile(0.99) }

// run times a process from its start to its exit. Files stand in for pipes, so
// that this process does nothing meanwhile.
func (r *row) run() time.Duration {
	w := r.world
	in, err := os.Open(w.Top + "/" + r.call + ".json")
	w.Must(err)
	defer in.Close()
	out, err := os.Create(w.Top + "/reply")
	w.Must(err)
	defer out.Close()
	attributes := &os.ProcAttr{Dir: w.Dir, Env: w.Env, Files: []*os.File{in, out, out}}

	start := time.Now()
	process, err := os.StartProcess(r.argv[0], r.argv, attributes)
	w.Must(err)
	state, err := process.Wait()
	took := time.Since(start)

	w.Must(err)
	reply := w.Read("../reply")
	if !state.Success() || !r.expects(reply) {
		w.T.Fatalf("%s on %s: %v %s", r.program, r.call, state, reply)
	}
	return took
}

// expects reports whether a reply is the right one, without which its time means nothing.
func (r *row) expects(reply string) bool {
	mustDeny := r.call == "force-push" || r.call == "npm"
	denied := strings.Contains(reply, "deny")
	return denied == mustDeny && !strings.Contains(reply, "notice")
}

func BenchmarkHook(b *testing.B) {
	node, err := exec.LookPath("node")
	if err != nil {
		b.Fatal(err)
	}
	w := project(b)
	asLinked := freshlyLinkedRows(b)
	empty := scratch.Program(b, "test/bench/empty")
	writeAnew(w, empty)
	writeAnew(w, scratch.Binary(b))

	emptyGo := &row{program: "empty Go program", argv: []string{empty}}
	emptyNode := &row{program: "node -e 0", argv: []string{node, "-e", "0"}, slow: true}
	emptyLine := &row{program: "sh -c of the empty program", argv: []string{"/bin/sh", "-c", emptyGo.argv[0]}}
	yardsticks := []*row{emptyGo, emptyLine, emptyNode}
	for _, r := range yardsticks {
		r.yardstick = true
		r.call = "ls"
		r.world = w
	}
	rows := slices.Concat(yardsticks, hookRows(w, node), lineRows(w), asLinked, pluginRows(b, 5), pluginRows(b, 50))

	measure(rows)
	rows = append(rows, shimRows(warm(w), node)...)
	w.Must(printTable(rows, emptyGo, emptyLine, emptyNode))
	if *chart != "" {
		w.Write(scratch.Module(*chart), drawChart(rows))
	}
}

// writeAnew writes a program as an installer would, in one piece. The linker fills its
// output through mmap, which leaves it in the page cache in the smallest pages. Until
// those are evicted, a large program starts more slowly.
func writeAnew(w scratch.World, program string) {
	const executable = 0o755
	w.Must(disk.Replace(program, []byte(w.Read(program)), executable))
}

// freshlyLinkedRows keeps the binary as the linker wrote it, with a resident of its own.
func freshlyLinkedRows(b *testing.B) []*row {
	w := warm(project(b))
	argv := hookArgv(b)
	argv[0] = w.Top + "/hookhost"
	w.Must(os.Link(scratch.Binary(b), argv[0]))
	return []*row{
		{program: "hookhost warm, freshly linked", call: "ls", world: w, argv: argv},
		{program: "hookhost warm, freshly linked", call: "force-push", world: w, argv: argv},
	}
}

func hookArgv(t testing.TB) []string {
	return []string{scratch.Binary(t), "hook", "--harness", "claude"}
}

// hookRows gives each kind of call to hookhost, and to two hooks that run on Node.
func hookRows(w scratch.World, node string) []*row {
	w.Must(scratch.Install("bench", "cc-safety-net@2.4.5"))
	w.Write("../hook.js", regexHook)
	hook := hookArgv(w.T)
	regexps := []string{node, w.Top + "/hook.js"}
	safetyNet := []string{node, scratch.Modules("bench") + "/.bin/cc-safety-net", "hook", "--claude-code"}
	var rows []*row
	for _, call := range []string{"ls", "after-ls", "force-push", "edit", "1MB-write"} {
		rows = append(rows,
			&row{program: "hookhost warm", call: call, world: warm(w), argv: hook, slow: call == "1MB-write"},
			&row{program: "hookhost cold", call: call, world: w, argv: hook, slow: true},
			&row{program: "Node, two regexps", call: call, world: w, argv: regexps, slow: true},
			&row{program: "cc-safety-net", call: call, world: w, argv: safetyNet, slow: true},
		)
	}
	return rows
}

// lineRows runs the line that `install` commits for Claude Code, as the harness does.
func lineRows(w scratch.World) []*row {
	w.Hookhost("install", "--harness", "claude")
	claude, err := harness.Named("claude")
	w.Must(err)
	entries, err := install.Scope{Root: w.Dir, Env: w.Env}.Entries(claude)
	w.Must(err)
	argv := []string{"/bin/sh", "-c", entries[0].Line}
	return []*row{
		{program: "hookhost's installed line", call: "ls", world: warm(w), argv: argv},
		{program: "hookhost's installed line", call: "after-ls", world: warm(w), argv: argv},
		{program: "hookhost's installed line", call: "force-push", world: warm(w), argv: argv},
	}
}

// pluginRows gives one call to a project with some third-party plugins.
func pluginRows(b *testing.B, plugins int) []*row {
	w := withPlugins(b, plugins)
	suffix := fmt.Sprintf(", %d plugins", plugins)
	return []*row{
		{program: "hookhost warm" + suffix, call: "npm", world: warm(w), argv: hookArgv(b)},
		{program: "hookhost cold" + suffix, call: "npm", world: w, argv: hookArgv(b), slow: true},
	}
}

// measure runs the rows in turn and in random order, so that a change in the
// machine's load touches them all alike.
func measure(rows []*row) {
	for round := range warmUpRounds + *rounds {
		for _, i := range rand.Perm(len(rows)) {
			r := rows[i]
			if r.slow && round%slowEvery != 0 {
				continue
			}
			took := r.run()
			if round >= warmUpRounds {
				r.times = append(r.times, took)
			}
		}
	}
	for _, r := range rows {
		slices.Sort(r.times)
	}
}

func printTable(rows []*row, emptyGo, emptyLine, emptyNode *row) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "\nPROGRAM\tCALL\tMEDIAN MS\tP99 MS\t× EMPTY GO\tP99 × EMPTY GO'S\t× SH -C\t× NODE")
	for _, r := range rows {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f\n", r.program, r.call, r.median(), r.p99(),
			r.median()/emptyGo.median(), r.p99()/emptyGo.p99(), r.median()/emptyLine.median(), r.median()/emptyNode.median())
	}
	return table.Flush()
}
