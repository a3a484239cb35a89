package follow

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk/options"
)

// lerna and turbo, which run a script in many packages of a workspace.

const (
	lernaOptions options.Grammar = `scope= ignore= concurrency= loglevel= npm-client= profile-location= h,help
		include-dependencies include-dependents no-private`
	turboOptions options.Grammar = `F,filter= cwd= concurrency= cache= cache-dir= cache-workers= env-mode= global-deps=
		log-order= log-prefix= output-logs= profile= team= token= api= ui= remote-cache-timeout= only h,help`
	turboVerbs = `bin boundaries completion daemon devtools docs gen generate info link login logout ls prune query scan
		telemetry unlink`
)

func lernaManifest(files Files, dir string) ([]string, bool) {
	var settings struct{ Packages []string }
	readJSON(files, disk.Join(dir, "lerna.json"), &settings)
	return settings.Packages, settings.Packages != nil
}

// Lerna follows `lerna run`.
func Lerna(_ string, args []string, files Files) []Script {
	parsed := lernaOptions.Parse(args, options.Exact)
	words := parsed.Operands
	if len(words) < 2 || words[0] != "run" || parsed.Has("help") {
		return nil
	}
	var scripts []Script
	for _, p := range lernaPackages(files, parsed) {
		for name := range strings.SplitSeq(words[1], ",") {
			scripts = append(scripts, p.scriptWithHooks(name, words[2:])...)
		}
	}
	return scripts
}

func lernaPackages(files Files, parsed options.Parsed) []packageFile {
	w, _ := workspaceAround(files, files.Path("."), lernaManifest, pnpmManifest, packageManifest)
	all := w.members(files)
	scopes := parsed.Values("scope")
	picked := only(all, func(p packageFile) bool {
		isInScope := len(scopes) == 0 || slices.ContainsFunc(scopes, p.isNamed)
		isHidden := p.Private && parsed.Has("no-private")
		return isInScope && !isHidden && !slices.ContainsFunc(parsed.Values("ignore"), p.isNamed)
	})
	if parsed.Has("include-dependents") {
		picked = append(picked, reached(all, picked, packageFile.isNeededBy)...)
	}
	if parsed.Has("include-dependencies") {
		picked = append(picked, reached(all, picked, packageFile.needs)...)
	}
	return picked
}

// A turboRun is one command of turbo.
type turboRun struct {
	root    packageFile
	members []packageFile
	// tasks has keys such as "build", "web#build" and, for the root, "//#build".
	tasks map[string]turboTask
	// named are the tasks on the command line, which alone are handed args.
	named []string
	args  []string
	// isOnly says that no other task runs.
	isOnly bool

	work Work
	done map[string]bool
}

type turboTask struct{ DependsOn []string }

// Turbo follows `turbo run`, with the tasks on which turbo.json makes one depend.
func Turbo(_ string, args []string, files Files) []Script {
	parsed := turboOptions.Parse(args, options.Exact)
	r := turboRun{named: parsed.Operands, isOnly: parsed.Has("only"), done: map[string]bool{}}
	if parsed.Dashes != options.NoDashes {
		r.named = parsed.Operands[:parsed.Dashes]
		r.args = parsed.Operands[parsed.Dashes:]
	}
	if len(r.named) == 0 || text.Listed(turboVerbs, r.named[0]) || parsed.Has("help version dry dry-run graph") {
		return nil
	}
	if text.Listed("run watch", r.named[0]) {
		r.named = r.named[1:]
	}
	cwd, _ := parsed.Last("cwd")
	dir := files.Path(cwd)
	r.load(files, dir)
	picked := slices.Concat([]packageFile{r.root}, r.members)
	if filters := parsed.Values("filter"); len(filters) > 0 {
		picked = filtered(picked, filters, dir)
	} else if own := packageAround(files, dir); own.dir != r.root.dir {
		picked = []packageFile{own}
	}
	for _, name := range r.named {
		r.runIn(picked, name)
	}
	return r.work.Scripts(r.root.path())
}

func (r *turboRun) load(files Files, dir string) {
	w, _ := workspaceAround(files, dir, pnpmManifest, packageManifest)
	r.root = w.root
	r.members = w.members(files)
	if len(w.globs) > 0 {
		r.root.Name = "//"
	}
	var settings struct{ Tasks, Pipeline map[string]turboTask }
	if !readJSON(files, disk.Join(w.root.dir, "turbo.json"), &settings) {
		readJSON(files, disk.Join(w.root.dir, "turbo.jsonc"), &settings)
	}
	r.tasks = settings.Tasks
	if r.tasks == nil {
		r.tasks = settings.Pipeline
	}
}

// runIn runs a task in some packages, or in the one that it names, as "web#build" does.
func (r *turboRun) runIn(packages []packageFile, name string) {
	if owner, own, ok := strings.Cut(name, "#"); ok {
		name = own
		all := append([]packageFile{r.root}, r.members...)
		packages = only(all, func(p packageFile) bool { return p.Name == owner })
	}
	for _, p := range packages {
		r.run(p, name)
	}
}

func (r *turboRun) run(p packageFile, name string) {
	task, isOwn := r.tasks[p.Name+"#"+name]
	if !isOwn && p.Name == "//" {
		return
	}
	if !isOwn {
		task = r.tasks[name]
	}
	key := p.dir + "#" + name
	if r.done[key] || !r.work.Enter() {
		return
	}
	defer r.work.Leave()
	r.done[key] = true
	for _, needed := range task.DependsOn {
		needed, isUpstream := strings.CutPrefix(needed, "^")
		switch {
		case r.isOnly || !r.work.Spend(len(r.members)/16):
		case isUpstream:
			r.runIn(only(r.members, p.needs), needed)
		default:
			r.runIn([]packageFile{p}, needed)
		}
	}
	var args []string
	if slices.Contains(r.named, name) || slices.Contains(r.named, p.Name+"#"+name) {
		args = r.args
	}
	for _, script := range p.scriptWithHooks(name, args) {
		r.work.Add(script)
	}
}
