//go:build unix

package disk

import (
	"io/fs"
	"syscall"
)

// Head returns up to limit bytes of a regular file, and whether that is all.
//
// A hook reads a dozen small files, and package os would double what each
// costs by offering it to the poller.
func Head(path string, limit int64) (data []byte, whole bool, err error) {
	var info syscall.Stat_t
	fd := -1
	switch err = retried(func() error { return syscall.Stat(path, &info) }); {
	case err != nil:
	case info.Mode&syscall.S_IFMT != syscall.S_IFREG:
		err = ErrIrregular
	default:
		err = retried(func() (err error) {
			fd, err = syscall.Open(path, ReadFlags|syscall.O_CLOEXEC, 0)
			return err
		})
	}
	if err == nil {
		defer syscall.Close(fd)
		data = make([]byte, min(info.Size, limit))
	}
	for done := 0; err == nil && done < len(data); {
		var n int
		if n, err = syscall.Read(fd, data[done:]); n == 0 { // it has shrunk
			data = data[:done]
		}
		done += n
	}
	if err != nil {
		return nil, false, &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return data, info.Size <= limit, nil
}

func retried(call func() error) error {
	for {
		if err := call(); err != syscall.EINTR { //nolint:errorlint // it is never wrapped
			return err
		}
	}
}
