// Package patch reads the two patch formats, apply_patch's and the unified
// diff. It also applies a patch to a file's lines, and compares two texts line
// by line.
package patch

import "strings"

// File is what a patch does to one file.
type File struct {
	Path string
	// MovedTo is the new path, if the file is renamed.
	MovedTo string
	Creates bool
	Deletes bool
	// Opaque says that the content changes in a way that isn't given as lines, as
	// for a binary file or a copy.
	Opaque bool
	Hunks  []Hunk
}

// Hunk replaces one run of lines with another.
type Hunk struct {
	// Line is where Old starts, counted from 1, or 0 if the format doesn't say.
	Line int
	// After lists lines to pass, in order, before looking for Old. apply_patch
	// gives them as "@@ func main() {".
	After []string
	// AtEnd says that Old is expected at the end of the file.
	AtEnd bool
	// Old and New are the lines before and after the change. Both include the
	// context, which is the unchanged lines around it.
	Old, New []string
	// Added and Removed are the lines of New and of Old that aren't context.
	Added, Removed []string
}

// The marks with which the lines of a hunk begin, in both formats.
const (
	contextMark = ' '
	addedMark   = '+'
	removedMark = '-'
)

// add appends a line that had the given mark.
func (h *Hunk) add(mark byte, line string) {
	switch mark {
	case addedMark:
		h.New = append(h.New, line)
		h.Added = append(h.Added, line)
	case removedMark:
		h.Old = append(h.Old, line)
		h.Removed = append(h.Removed, line)
	default:
		h.Old = append(h.Old, line)
		h.New = append(h.New, line)
	}
}

// Lines splits text into lines without their endings, whether LF or CRLF.
func Lines(text string) []string {
	lines := make([]string, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		lines = append(lines, strings.TrimSuffix(line, "\r"))
	}
	return lines
}

// IsBinary is git's test for content that has no lines.
func IsBinary(text string) bool {
	const searched = 8000
	return strings.Contains(text[:min(len(text), searched)], "\x00")
}
