package git

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/patch"
	"github.com/hookhost/hookhost/sdk"
)

// The limits on what one plugin is shown of a line's commits.
const (
	maxCommitFiles = 5_000
	maxCommitText  = 1 << 20 // bytes of messages and added lines
	maxMessage     = 64 << 10
	maxAdded       = 256 << 10 // bytes for one file
	// leastText is what a message or a file still gets once maxCommitText is spent.
	leastText = 1 << 10
	// maxBlobsRead bounds the bytes that git is asked to print for one commit.
	maxBlobsRead = 64 << 20
)

// room is what is left under the limits.
type room struct{ files, text int }

func (r *room) takeText(text string, limit int) (taken string, isCut bool) {
	limit = min(limit, max(r.text, leastText))
	r.text -= min(len(text), limit)
	if len(text) <= limit {
		return text, false
	}
	return strings.ToValidUTF8(text[:limit], ""), true
}

// A change is one file of a commit, by its name in the repository.
type change struct {
	sdk.CommitFile
	before, after entry
}

// describe gives a commit the files in which two trees differ.
func (s *stage) describe(commit *sdk.Commit, before, after tree) {
	path := func(name string) string { return s.repo.WorkTree + "/" + name }
	changes := slices.DeleteFunc(compareTrees(before, after), func(c change) bool {
		return !s.query.MayShow(path(c.Path))
	})
	if len(changes) > s.room.files {
		changes = changes[:s.room.files]
		commit.Cut = true
	}
	s.room.files -= len(changes)
	if s.query.Lines {
		s.addLines(changes)
	}
	for _, c := range changes {
		c.Path = path(c.Path)
		if c.From != "" && s.query.MayShow(path(c.From)) {
			c.From = path(c.From)
		} else if c.From != "" {
			c.From = sdk.Unknown
		}
		commit.Files = append(commit.Files, c.CommitFile)
	}
}

func compareTrees(before, after tree) []change {
	gone := map[string][]string{} // names by id
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if _, stays := after[name]; !stays {
			gone[before[name].id] = append(gone[before[name].id], name)
		}
	}
	var changes []change
	for _, name := range slices.Sorted(maps.Keys(after)) {
		old, existed := before[name]
		c := change{CommitFile: sdk.CommitFile{Path: name}, before: old, after: after[name]}
		sources := gone[c.after.id]
		switch {
		case existed && old.isSameAs(c.after):
			continue
		case existed:
			c.Status = sdk.FileModified
		case len(sources) > 0:
			c.Status = sdk.FileRenamed
			c.From = sources[0]
			c.before = c.after
			gone[c.after.id] = sources[1:]
		default:
			c.Status = sdk.FileAdded
		}
		changes = append(changes, c)
	}
	for _, names := range gone {
		for _, name := range names {
			changes = append(changes, change{CommitFile: sdk.CommitFile{Path: name, Status: sdk.FileDeleted}})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.Path, b.Path) })
	return changes
}

func (c change) mayAddLines() bool { return c.before.id != c.after.id && c.after.mode != submoduleMode }

func (s *stage) addLines(changes []change) {
	var ids []string
	for _, c := range changes {
		for _, file := range []entry{c.before, c.after} {
			if c.mayAddLines() && file.id != "" && file.content == nil {
				ids = append(ids, file.id)
			}
		}
	}
	blobs := s.git.blobs(ids)
	read := func(file entry) (text string, isWhole bool) {
		switch {
		case file.content == nil:
			text, isWhole = blobs[file.id]
			return text, isWhole || file.id == ""
		case file.content.Source == "":
			return file.content.Text, true
		case !s.query.MayShow(file.content.Source):
			return sdk.Unknown, true
		}
		return file.content.read()
	}
	for i := range changes {
		c := &changes[i]
		if !c.mayAddLines() {
			continue
		}
		before, hasBefore := read(c.before)
		after, hasAfter := read(c.after)
		after = string(disk.Text([]byte(after)))
		switch {
		case patch.IsBinary(after):
			c.Binary = true
		case !hasBefore || s.ctx.Err() != nil:
			c.Cut = true
		default:
			added := patch.Compare(patch.Lines(string(disk.Text([]byte(before)))), patch.Lines(after)).Added
			text, isCut := s.room.takeText(strings.Join(append(added, ""), "\n"), maxAdded)
			c.Added = patch.Lines(text)
			c.Cut = isCut || !hasAfter
		}
	}
}

// blobs returns the content of those objects that are within the limits, by id.
func (p plumbing) blobs(ids []string) map[string]string {
	if len(ids) == 0 {
		return nil
	}
	const format = "=%(objectname) %(objectsize)"
	sizes, _ := p.run([]byte(strings.Join(ids, "\n")+"\n"), "cat-file", "--batch-check"+format)
	var wanted []byte
	total := 0
	for line := range strings.Lines(string(sizes)) {
		id, size, ok := parseSize(line)
		if ok && size <= maxBlob && total+size <= maxBlobsRead {
			wanted = append(wanted, id+"\n"...)
			total += size
		}
	}
	output, _ := p.run(wanted, "cat-file", "--batch"+format)
	blobs := map[string]string{}
	for rest := string(output); ; {
		line, content, _ := strings.Cut(rest, "\n")
		id, size, ok := parseSize(line)
		if !ok || size >= len(content) {
			return blobs
		}
		blobs[id] = content[:size]
		rest = content[size+len("\n"):]
	}
}

// parseSize reads "ID SIZE", and reports false for "ID missing".
func parseSize(line string) (id string, size int, ok bool) {
	id, digits, _ := strings.Cut(strings.TrimSpace(line), " ")
	size, err := strconv.Atoi(digits)
	return id, size, err == nil
}
