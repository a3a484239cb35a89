package effect

import (
	"os"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
)

// Looking at the disk as it is before the line runs. A process that runs elsewhere
// finds nothing on it, so shells and programs look only through these methods.

// Exists reports whether anything is on disk at an absolute path.
func (p *Process) Exists(path string) bool { return !p.IsElsewhere() && disk.Exists(path) }

// IsDirOnDisk reports whether a folder is on disk at an absolute path.
func (p *Process) IsDirOnDisk(path string) bool {
	return !p.IsElsewhere() && mark.Known(path) && disk.IsDir(path)
}

// Resolve follows the symlinks on disk of an absolute path.
func (p *Process) Resolve(path string) string {
	if p.IsElsewhere() {
		return disk.Clean(path)
	}
	return disk.Resolve(path)
}

// Head returns the beginning of the file at an absolute path.
func (p *Process) Head(path string, size int64) ([]byte, bool) {
	if p.IsElsewhere() {
		return nil, false
	}
	data, _, err := disk.Head(path, size)
	return data, err == nil
}

// OpenOnDisk opens the plain file at an absolute path, or returns nil.
func (p *Process) OpenOnDisk(path string) *os.File {
	if p.IsElsewhere() || !mark.Known(path) {
		return nil
	}
	file, _, _ := disk.Open(path)
	return file
}
