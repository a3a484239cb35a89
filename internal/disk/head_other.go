//go:build !unix

package disk

import (
	"bytes"
	"io"
)

// Head returns up to limit bytes of a regular file, and whether that is all.
func Head(path string, limit int64) (data []byte, whole bool, err error) {
	f, size, err := Open(path)
	if err != nil {
		return nil, false, err
	}
	defer f.Close()
	buffer := bytes.NewBuffer(make([]byte, 0, min(size, limit)+bytes.MinRead))
	_, err = buffer.ReadFrom(io.LimitReader(f, limit))
	return buffer.Bytes(), size <= limit, err
}
