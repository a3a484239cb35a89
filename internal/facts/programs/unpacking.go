package programs

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/sdk/options"
)

// How much of an archive is read to see which files it would replace.
const (
	maxUnpacked    = 16 << 20 // bytes of a tar once it is decompressed, and of a zip as it is
	maxMembers     = 5_000
	maxMemberDepth = 64
)

// A member is a file in an archive.
type member struct {
	name string
	size int64
	open func() (io.ReadCloser, error)
}

// A memberReader visits the files of an archive until visit returns false. It reports whether
// it came to the end.
type memberReader func(archive *os.File, visit func(member) bool) bool

// An unpacking says which members of an archive go where.
type unpacking struct {
	// into is in the folder that gets them.
	into *effect.Process
	// wanted and unwanted are globs of members, or of their folders. With none wanted, all are.
	wanted   []string
	unwanted []string
	// strip is how many names are dropped from the start of each path.
	strip int
}

// untar records what `tar -x` writes, in the folder of inside.
func untar(p, inside *effect.Process, args options.Parsed) {
	name, _ := args.Last("file")
	count, _ := args.Last("strip-components")
	strip, _ := strconv.Atoi(count)
	u := unpacking{into: inside, wanted: args.Operands, unwanted: args.Values("exclude"), strip: max(strip, 0)}
	keepsFiles := args.Has("keep-old-files skip-old-files keep-newer-files backup")
	isPlain := !args.Has("exclude-from files-from transform")
	if keepsFiles || (isPlain && u.replaceFiles(p, name, readTar)) {
		inside = inside.Harmless() // all that it destroys has been recorded
	}
	if len(args.Operands) == 0 {
		inside.Overwrite("./" + mark.Unknown)
	}
	for _, operand := range args.Operands {
		inside.Overwrite(operand)
	}
}

// unzip records the files that `unzip -o` replaces. Without -o it asks about each.
func unzip(p *effect.Process, args options.Parsed) {
	if !args.Has("o") || args.Has("n j x u f B") || len(args.Operands) == 0 {
		return
	}
	u := unpacking{into: p, wanted: args.Operands[1:]}
	if dir, ok := args.Last("d"); ok {
		u.into = p.In(p.Abs(dir))
	}
	u.replaceFiles(p, args.Operands[0], readZip)
}

// replaceFiles records the members that land on a file with other content, and reports
// whether it has seen them all. The archive must be on disk, and left alone by the line.
func (u unpacking) replaceFiles(p *effect.Process, archive string, read memberReader) bool {
	if archive == "" || archive == "-" || p.Written(archive) || !p.IsDirOnDisk(u.into.Dir) || !p.CanSearch() {
		return false
	}
	file := p.OpenOnDisk(p.Abs(archive))
	if file == nil {
		return false
	}
	defer file.Close()
	count := 0
	return read(file, func(m member) bool {
		p.Budget().Search(int(min(m.size, maxUnpacked)))
		if name, ok := u.placeOf(m); ok && m.differsFrom(p, u.into.Abs(name)) {
			u.into.Overwrite(name)
		}
		count++
		return count < maxMembers
	})
}

// placeOf returns the name that a member gets, or false if it isn't unpacked.
func (u unpacking) placeOf(m member) (string, bool) {
	parts := strings.Split(strings.TrimLeft(m.name, "/"), "/")
	if len(parts) > maxMemberDepth || (len(u.wanted) > 0 && !startsWithAny(parts, u.wanted)) {
		return "", false
	}
	for i := range parts {
		if startsWithAny(parts[i:], u.unwanted) {
			return "", false
		}
	}
	name := path.Join(parts[min(u.strip, len(parts)):]...)
	return name, filepath.IsLocal(name) && mark.Known(name)
}

// startsWithAny reports whether a glob matches the first few names of a path.
func startsWithAny(parts, globs []string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = strings.TrimSuffix(glob, "/")
		count := min(strings.Count(glob, "/")+1, len(parts))
		matches, _ := path.Match(glob, strings.Join(parts[:count], "/"))
		return matches
	})
}

// differsFrom reports whether a file is at a path, with another size or another start.
func (m member) differsFrom(p *effect.Process, path string) bool {
	const compared = 64 << 10
	file := p.OpenOnDisk(path)
	if file == nil {
		return false
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.Size() != m.size {
		return true
	}
	content, err := m.open()
	if err != nil {
		return true
	}
	defer content.Close()
	ours, _ := io.ReadAll(io.LimitReader(content, compared))
	theirs, _ := io.ReadAll(io.LimitReader(file, compared))
	return !bytes.Equal(ours, theirs)
}

// readTar reads a tar that is plain or gzipped.
func readTar(archive *os.File, visit func(member) bool) bool {
	buffered := bufio.NewReader(archive)
	stream := &io.LimitedReader{R: buffered, N: maxUnpacked}
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		unpacked, err := gzip.NewReader(buffered)
		if err != nil {
			return false
		}
		stream.R = unpacked
	}
	reader := tar.NewReader(stream)
	open := func() (io.ReadCloser, error) { return io.NopCloser(reader), nil }
	for {
		header, err := reader.Next()
		if err != nil {
			return errors.Is(err, io.EOF) && stream.N > 0
		}
		if header.Typeflag == tar.TypeReg && !visit(member{header.Name, header.Size, open}) {
			return false
		}
	}
}

func readZip(archive *os.File, visit func(member) bool) bool {
	info, err := archive.Stat()
	if err != nil || info.Size() > maxUnpacked {
		return false
	}
	reader, err := zip.NewReader(archive, info.Size())
	if err != nil {
		return false
	}
	for _, f := range reader.File {
		if f.Mode().IsRegular() && !visit(member{f.Name, max(f.FileInfo().Size(), 0), f.Open}) {
			return false
		}
	}
	return true
}
