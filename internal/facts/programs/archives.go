package programs

import (
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/options"
)

// withLeadingDash turns `tar xf` into `tar -xf`.
func withLeadingDash(args []string) []string {
	if strings.HasPrefix(args[0], "-") {
		return args
	}
	return slices.Concat([]string{"-" + args[0]}, args[1:])
}

// archive records what tar packs or unpacks.
func archive(p *effect.Process, args options.Parsed) {
	inside := p
	if dir, ok := args.Last("directory"); ok {
		inside = p.In(p.Abs(dir))
	}
	switch {
	case args.Has("extract") && !args.Has("to-stdout"):
		untar(p, inside, args)
	case args.Has("create append"):
		file, _ := args.Last("file")
		lists := args.Values("exclude-from")
		if args.Has("exclude-vcs-ignores") {
			lists = append(lists, inside.Abs(".gitignore"))
		}
		p.LeaveOut(append(linesOf(p, lists), args.Values("exclude")...)...)
		members := slices.Concat(args.Operands, linesOf(p, args.Values("files-from")))
		pack(p, inside, file, members)
		switch {
		case !args.Has("remove-files"):
		case p.Path(file) == "/dev/null":
			removes{alwaysRecursive: true}.record(inside, options.Parsed{Operands: members})
		case file != "" && file != "-" && !args.Has("exclude exclude-from exclude-vcs-ignores"):
			removeCopied(inside, members)
		}
	}
}

// linesOf returns the names or globs that some files list, one a line.
func linesOf(p *effect.Process, files []string) []string {
	var lines []string
	for _, file := range files {
		list, _ := p.Code(file)
		for line := range strings.Lines(list) {
			line = strings.TrimSpace(line)
			if line != "" && !strings.HasPrefix(line, "#") {
				p.Budget().Produce(1, len(line))
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// checkpointCommands runs the line in tar's --checkpoint-action=exec=LINE.
func checkpointCommands(p *effect.Process, args options.Parsed) {
	for _, action := range args.Values("checkpoint-action") {
		if line, ok := strings.CutPrefix(action, "exec="); ok {
			runOption(p, line)
		}
	}
}

// removeCopied records the removal of files that the same command has just copied or packed.
func removeCopied(p *effect.Process, names []string) {
	for _, name := range names {
		p.Write(name, effect.Write{Write: sdk.Write{Op: sdk.OpDelete, Recursive: true, Moved: true}, OnLink: true})
	}
}

// pack records members that are named from the folder of inside.
func pack(p, inside *effect.Process, file string, members []string) {
	if file == "" || file == "-" {
		for _, member := range members {
			inside.Show(member)
		}
		return
	}
	for _, member := range members {
		inside.CopyOut(member, p.Abs(file))
	}
	p.Overwrite(file)
}

// withZipOptions gives each glob after zip's -x an option of its own, and -TT a long name.
func withZipOptions(args []string) []string {
	var rewritten []string
	isExcluding := false
	for _, arg := range args {
		isOption := strings.HasPrefix(arg, "-")
		if isOption {
			isExcluding = arg == "-x" || arg == "--exclude"
		}
		switch {
		case arg == "-TT":
			rewritten = append(rewritten, "--unzip-command")
		case !isExcluding:
			rewritten = append(rewritten, arg)
		case !isOption:
			rewritten = append(rewritten, "--exclude="+arg)
		}
	}
	return rewritten
}

// zipFiles reads `zip ARCHIVE MEMBER…`.
func zipFiles(p *effect.Process, args options.Parsed) {
	if len(args.Operands) == 0 {
		return
	}
	file, members := args.Operands[0], args.Operands[1:]
	if file != "-" && path.Ext(file) == "" && mark.Known(file) {
		file += ".zip"
	}
	if args.Has("@") {
		members = slices.Concat(members, linesOf(p, []string{"-"}))
	}
	p.LeaveOut(args.Values("exclude")...)
	pack(p, p, file, members)
	takesAll := args.Has("recurse-paths") || !slices.ContainsFunc(members, p.IsDir)
	if args.Has("move") && takesAll && file != "-" && !args.Has("exclude include") {
		removeCopied(p, members)
	}
}

// sevenZip reads `7z a ARCHIVE MEMBER…`, whose exclusions are such as -xr!GLOB.
func sevenZip(p *effect.Process, args options.Parsed) {
	if len(args.Operands) < 2 || !text.Listed("a u", args.Operands[0]) {
		return
	}
	var globs []string
	for _, exclusion := range args.Values("x") {
		globs = append(globs, exclusion[strings.IndexByte(exclusion, '!')+1:])
	}
	p.LeaveOut(globs...)
	members := args.Operands[2:]
	if len(members) == 0 {
		members = []string{"."}
	}
	pack(p, p, args.Operands[1], members)
}

// compresses puts a packed file in each operand's place, or an unpacked one.
type compresses struct {
	passesInput
	ending string
	undoes bool
}

func (c compresses) record(p *effect.Process, args options.Parsed) {
	for _, file := range args.Operands {
		result := file + c.ending
		if c.undoes || args.Has("decompress") {
			result = strings.TrimSuffix(file, c.ending)
		}
		if named, ok := args.Last("output"); ok {
			result = named
		}
		if args.Has("stdout") || file == "-" {
			result = "-"
		}
		pack(p, p, result, []string{file})
	}
}

// encryptWithGPG records the file that gpg encrypts, and the one that it makes.
func encryptWithGPG(p *effect.Process, args options.Parsed) {
	if !args.Has("encrypt symmetric") {
		return
	}
	result, isNamed := args.Last("output")
	if !isNamed && len(args.Operands) > 0 {
		result = args.Operands[0] + ".gpg"
		if args.Has("armor") {
			result = args.Operands[0] + ".asc"
		}
	}
	pack(p, p, result, args.Operands)
}
