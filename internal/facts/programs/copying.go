package programs

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/options"
)

// A placement is one source of a copy, a move or a link, and its new name.
type placement struct{ source, dest string }

// placements reads SOURCE DEST, SOURCE… DIR or -t DIR SOURCE…, as cp does.
func placements(p *effect.Process, args options.Parsed) []placement {
	sources := args.Operands
	target, isDir := args.Last("target-directory")
	if !isDir {
		if len(sources) < 2 {
			return nil
		}
		last := len(sources) - 1
		sources, target = sources[:last], sources[last]
		isDir = !args.Has("no-target-directory") && (len(sources) > 1 || p.IsDir(target))
	}
	var all []placement
	for _, source := range sources {
		dest := target
		if isDir {
			dest = effect.Into(target, source)
		}
		all = append(all, placement{source, dest})
	}
	return all
}

// keepsExisting reports whether -n is in force. A later -f or -i undoes it for
// mv, and for BSD's cp.
func keepsExisting(args options.Parsed) bool {
	for _, option := range slices.Backward(args.Options) {
		switch option.Name {
		case "no-clobber":
			return true
		case "force", "interactive":
			return false
		}
	}
	return false
}

func backsUp(args options.Parsed) bool {
	method, _ := args.Last("backup")
	return args.Has("b backup backup-dir") && method != "none" && method != "off"
}

func copyFiles(p *effect.Process, args options.Parsed) {
	how := effect.Copying{Recursive: args.Has("recursive archive"), NoClobber: keepsExisting(args)}
	how.BacksUp = backsUp(args)
	for _, at := range placements(p, args) {
		switch {
		case args.Has("symbolic-link"):
			p.Symlink(at.source, at.dest, how)
		case args.Has("link"):
			p.Link(at.source, at.dest, how)
		default:
			p.Copy(at.source, at.dest, how)
		}
	}
}

func install(p *effect.Process, args options.Parsed) {
	if args.Has("directory") {
		makeDirs(p, args)
	} else {
		copyFiles(p, args)
	}
}

func moveFiles(p *effect.Process, args options.Parsed) {
	for _, at := range placements(p, args) {
		p.Move(at.source, at.dest, effect.Copying{NoClobber: keepsExisting(args), BacksUp: backsUp(args)})
	}
}

func linkFiles(p *effect.Process, args options.Parsed) {
	if len(args.Operands) == 1 && !args.Has("target-directory") {
		args = options.Parsed{Options: args.Options, Operands: []string{args.Operands[0], "./"}}
	}
	for _, at := range placements(p, args) {
		act := effect.Act{Kind: effect.Copies, Path: at.dest, From: at.source, OnLink: true}
		act.Spares = !args.Has("f force") || backsUp(args)
		if args.Has("symbolic") {
			act.Kind = effect.Replaces
		}
		linker := p.Acting(act)
		if args.Has("symbolic") && !args.Has("relative") {
			linker.Symlink(at.source, at.dest, effect.Copying{})
		} else {
			linker.Link(at.source, at.dest, effect.Copying{})
		}
	}
}

// synchronize records an rsync between local paths.
func synchronize(p *effect.Process, args options.Parsed) {
	if len(args.Operands) < 2 {
		return
	}
	last := len(args.Operands) - 1
	sources, target := args.Operands[:last], args.Operands[last]
	p.LeaveOut(rsyncExclusions(p, args)...)
	for _, source := range sources {
		dest := target
		isContentOnly := strings.HasSuffix(source, "/")
		// Unlike cp, rsync puts a folder into a target that isn't there yet.
		goesInside := len(sources) > 1 || p.IsDir(target) || p.IsDir(source)
		if goesInside && !isContentOnly {
			dest = effect.Into(target, source)
		}
		copier := p
		if args.Has("ignore-existing") {
			copier = p.Acting(effect.Act{Kind: effect.Copies, Path: dest, From: source, Recursive: true, Spares: true})
		}
		copier.Copy(source, dest, effect.Copying{Recursive: args.Has("recursive archive"), BacksUp: backsUp(args)})
		if args.Has("delete") {
			mirror(p.Acting(effect.Act{Kind: effect.Prunes, Path: dest, From: source, Spares: backsUp(args)}), dest)
		}
	}
	isFiltered := args.Has("exclude exclude-from filter files-from ignore-existing")
	takesAll := args.Has("recursive archive") || !slices.ContainsFunc(sources, p.IsDir)
	if args.Has("remove-source-files") && takesAll && !isFiltered {
		removeCopied(p, sources)
	}
}

// mirror records that a folder loses the files which its source lacks.
func mirror(p *effect.Process, dir string) {
	p.Write(dir, effect.Write{Write: sdk.Write{Op: sdk.OpDelete, Recursive: true, Partial: true}})
}
