package programs

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/sdk/options"
)

// matchingFiles returns the files that grep -l would list now, and then a mark
// if it can't tell of all. It is how `grep -rl a | xargs sed -i` is seen.
func matchingFiles(p *effect.Process, args options.Parsed) (string, bool) {
	pattern, ok := literalPattern(args)
	if !ok {
		return "", false
	}
	starts := shows{scriptFrom: "regexp file"}.files(args)
	if len(starts) == 0 && args.Has("recursive") {
		starts = []string{"."}
	}
	s := search{p: p, args: args, pattern: pattern}
	for _, start := range starts {
		s.from(start)
	}
	separator := "\n"
	if args.Has("null") {
		separator = "\x00"
	}
	switch {
	case s.isCut:
		s.found = append(s.found, mark.Lost)
	case !s.isExact():
		s.found = append(s.found, mark.Unknown)
	}
	return strings.Join(s.found, separator) + separator, true
}

// isExact reports whether grep would list no file but those that were found.
func (s *search) isExact() bool {
	const understood optionNames = "regexp files-with-matches recursive null ignore-case fixed-strings " +
		"exclude-dir exclude include"
	// The pattern is taken as plain text, but to grep a dot is any character.
	hasDot := strings.Contains(s.pattern.String(), ".") && !s.args.Has("fixed-strings")
	mayMiss := s.hasSkipped || hasDot || s.p.HasWritten() || !understood.coverAll(s.args)
	return len(s.found) > 0 && !mayMiss
}

// literalPattern returns what grep looks for, if that is one plain text.
func literalPattern(args options.Parsed) (*regexp.Regexp, bool) {
	patterns := args.Values("regexp")
	if patterns == nil && len(args.Operands) > 0 {
		patterns = args.Operands[:1]
	}
	if len(patterns) != 1 || args.Has("invert-match w x file") {
		return nil, false
	}
	if !isLiteral(patterns[0]) && !args.Has("fixed-strings") {
		return nil, false
	}
	expr := regexp.QuoteMeta(patterns[0])
	if args.Has("ignore-case") {
		expr = "(?i)" + expr
	}
	pattern, err := regexp.Compile(expr)
	return pattern, err == nil
}

type search struct {
	p       *effect.Process
	args    options.Parsed
	pattern *regexp.Regexp
	found   []string
	// isCut says that some files were not searched.
	isCut bool
	// hasSkipped says that something was left out whatever the budget, such as a .git or a symlink.
	hasSkipped bool
}

// from searches one operand.
func (s *search) from(start string) {
	top := strings.TrimSuffix(s.p.Abs(start), "/")
	s.hasSkipped = s.hasSkipped || !mark.Known(top) || !s.p.Exists(top)
	s.file(start, top)
	if !s.args.Has("recursive") {
		return
	}
	listing := s.p.Listing()
	listing.Walk(top, func(file string, entry fs.DirEntry, _ int) bool {
		if entry.Type().IsRegular() {
			s.file(strings.TrimSuffix(start, "/")+file[len(top):], file)
		}
		isExcluded := s.isNamedBy("exclude-dir", file)
		isSkipped := entry.Name() == ".git" || entry.Type() == fs.ModeSymlink
		s.hasSkipped = s.hasSkipped || (isSkipped && !isExcluded)
		return !isSkipped && !isExcluded && !s.isCut
	})
	s.isCut = s.isCut || listing.IsCut()
}

// file searches the file at a path, which grep would list by a name.
func (s *search) file(name, path string) {
	isIncluded := !s.args.Has("include") || s.isNamedBy("include", name)
	if !isIncluded || s.isNamedBy("exclude", name) {
		return
	}
	if !s.p.CanSearch() {
		s.isCut = true
		return
	}
	const costOfOpening = 4096
	data, _ := s.p.Head(path, effect.MaxScript)
	s.p.Budget().Search(len(data) + costOfOpening)
	if s.pattern.Match(data) {
		s.found = append(s.found, name)
	} else if len(data) >= effect.MaxScript {
		s.hasSkipped = true
	}
}

// isNamedBy reports whether a glob that an option gives matches a file's last name.
func (s *search) isNamedBy(option, name string) bool {
	return slices.ContainsFunc(s.args.Values(option), func(glob string) bool {
		matched, _ := path.Match(glob, path.Base(name))
		return matched
	})
}
