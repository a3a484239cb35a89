package programs

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/sdk"
)

func runFind(p *effect.Process) effect.Outcome {
	e := parseFind(p.Args())
	if e.onlyPrints() && !p.Scope.Captured {
		return p.Done()
	}
	found := e.found(p)
	e.recordDeletes(p.Harmless(), found)
	for _, command := range e.commands {
		if command.removesWhatIsFound() {
			command.run(p.Harmless(), found)
		} else {
			command.run(p, found)
		}
	}
	e.recordPicks(p)
	if e.onlyPrints() {
		e.recordSearches(p)
		p.Print(strings.Join(found, e.separator) + e.separator)
	}
	return doneWithMany(p)
}

func (e findExpression) onlyPrints() bool { return !e.deletes && len(e.commands) == 0 }

// found lists what find would find now. What can't be listed, or may appear
// by then, is one path with a mark below its start.
func (e findExpression) found(p *effect.Process) []string {
	var found []string
	for _, start := range e.starts {
		names, isCut := e.foundFrom(p, start)
		found = append(found, names...)
		below := strings.TrimSuffix(start, "/") + "/"
		remade := e.remadeBelow(p, start)
		switch {
		case len(names) > 0 && !isCut:
		case remade != nil:
			found = append(found, remade...)
			if isCut {
				p.WantMoreEffort()
			}
		case isCut:
			found = append(found, below+mark.Lost)
		default:
			found = append(found, below+mark.Unknown)
		}
	}
	return found
}

// foundFrom lists what is found from one start. Once there are many, it lists only
// the files that a policy watches, and the links that might lead to one.
func (e findExpression) foundFrom(p *effect.Process, start string) (names []string, isCut bool) {
	dir := p.Abs(start)
	if !mark.Known(dir) || e.isOpaque {
		return nil, false
	}
	if e.accepts(start, p.IsDirOnDisk(dir), 0) {
		names = append(names, start)
	}
	if e.maxDepth == 0 {
		return names, false
	}
	dir = strings.TrimSuffix(p.Resolve(dir), "/")
	listing := p.Listing()
	listing.Walk(dir+"/", func(path string, entry fs.DirEntry, depth int) bool {
		name := strings.TrimSuffix(start, "/") + path[len(dir):]
		switch {
		case !e.accepts(name, entry.IsDir(), depth):
		case !listing.IsFull(len(names)) || entry.Type() == fs.ModeSymlink || p.IsWatched(path):
			names = append(names, name)
		default:
			isCut = true
		}
		return depth < e.maxDepth
	})
	return names, isCut || listing.IsCut()
}

// recordDeletes records each start as a tree that is deleted, wholly or in part. If only what
// tools remake is taken, the names of that stand for the start. Where -delete picks only some
// files, it records those too.
func (e findExpression) recordDeletes(p *effect.Process, found []string) {
	runsRm := func(c findCommand) bool { return len(c.argv) > 0 && path.Base(c.argv[0]) == "rm" }
	removes := e.deletes || slices.ContainsFunc(e.commands, runsRm)
	isPartial := e.isFiltered || e.maxDepth <= 1
	if removes && e.maxDepth > 0 {
		removal := sdk.Write{Op: sdk.OpDelete, Recursive: true, Partial: isPartial, OnlyEmpty: e.takesOnlyEmpty(p)}
		for _, start := range e.starts {
			trees := e.remadeBelow(p, start)
			if trees == nil {
				trees = []string{start}
			}
			for _, tree := range trees {
				p.Write(tree, effect.Write{Write: removal})
			}
		}
	}
	if e.deletes && isPartial {
		for _, name := range found {
			p.Write(name, effect.Write{Write: sdk.Write{Op: sdk.OpDelete}, OnLink: true, IsInDeletedTree: true})
		}
	}
}

func (c findCommand) run(p *effect.Process, found []string) {
	if c.takesAll && !c.isInDir {
		beforeHole := c.argv[:len(c.argv)-1]
		p.Start(p.Child(slices.Concat(beforeHole, found)))
		return
	}
	isAlwaysTheSame := !c.isInDir && !strings.Contains(strings.Join(c.argv, " "), "{}")
	if isAlwaysTheSame {
		found = found[:1]
	}
	for name, scope := range p.Budget().Turns(p.Scope, found) {
		child := p.Child(nil)
		child.Scope = scope
		if c.isInDir {
			child.Dir = p.Abs(path.Dir(name))
			name = "./" + path.Base(name)
		}
		child.Argv = fill(c.argv, "{}", name)
		p.Start(child)
	}
}
