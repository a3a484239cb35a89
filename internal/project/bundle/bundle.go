// Package bundle is the format of a bundle: a config, and the lock of its plugins, which
// other configs extend. The lock pins each module, so the hash of the two covers it all.
package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
	"github.com/hookhost/hookhost/internal/text/fault"
)

const (
	formatVersion = 1
	// MaxSize is that of the largest packed bundle, in bytes.
	MaxSize = 4 * tomldoc.MaxFile
)

// Bundle holds the text of its two files. Lock is empty if it has none.
type Bundle struct {
	Version int    `json:"version"`
	Config  string `json:"config"`
	Lock    string `json:"lock"`
}

// New makes a bundle whose hash is the same however its files were saved.
func New(config, lock []byte) Bundle {
	return Bundle{Version: formatVersion, Config: tomldoc.Text(config), Lock: tomldoc.Text(lock)}
}

// CheckEncoding refuses the files of a source unless they are UTF-8, since packing would replace any other bytes.
func (b Bundle) CheckEncoding(source string) error {
	configFile, lockFile := Files(source)
	switch {
	case !utf8.ValidString(b.Config):
		return errors.New(configFile + ": " + tomldoc.NotUTF8)
	case !utf8.ValidString(b.Lock):
		return errors.New(lockFile + ": " + tomldoc.NotUTF8)
	}
	return nil
}

// Read reads the bundle at a path.
func Read(path string) (Bundle, error) {
	configPath, lockPath := Files(path)
	config, err := disk.Read(configPath, tomldoc.MaxFile)
	if disk.Absent(err) {
		return Bundle{}, fault.New("there is no file "+configPath, "name a folder that holds a hookhost.toml, or a .toml")
	}
	if err != nil || lockPath == "" {
		return New(config, nil), err
	}
	lock, err := disk.Read(lockPath, tomldoc.MaxFile)
	if disk.Absent(err) {
		err = nil
	}
	return New(config, lock), err
}

// Pack returns the bytes that are hashed, signed, published and stored.
func (b Bundle) Pack() []byte {
	packed, _ := json.Marshal(b) // it holds only strings and a number
	return packed
}

// Unpack reads what [Bundle.Pack] wrote.
func Unpack(packed []byte) (Bundle, error) {
	var b Bundle
	if err := json.Unmarshal(packed, &b); err != nil || b.Version == 0 {
		return Bundle{}, fault.New("it is not a bundle", "publish it with `hookhost bundle push`")
	}
	if b.Version != formatVersion {
		cause := fmt.Sprintf("it is of version %d, and this hookhost reads version %d", b.Version, formatVersion)
		return Bundle{}, fault.New(cause, "upgrade hookhost")
	}
	return b, nil
}
