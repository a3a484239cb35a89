package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// The modes of a new file.
const (
	Private fs.FileMode = 0o600 // the user's alone, and so are its new folders
	Shared  fs.FileMode = 0o644
)

// Replace writes a file atomically, making its folders. A file that exists
// keeps its mode, and a symlink to it stays a symlink.
func Replace(path string, data []byte, mode fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), mode|mode&0o444>>2); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil {
		if mode = info.Mode().Perm(); !info.Mode().IsRegular() {
			return &fs.PathError{Op: "write", Path: path, Err: ErrIrregular}
		}
	}
	f, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Chmod(mode), f.Close()); err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
	}
	return err
}
