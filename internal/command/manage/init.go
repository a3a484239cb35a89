package manage

import (
	"errors"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// IsSetUp reports whether there is a lock or a config already.
func (m Manager) IsSetUp() bool {
	return disk.Exists(m.Path()) || disk.Exists(m.configPath())
}

// Init writes the lock, unless there is one, and a profile's config. It returns
// the files that it wrote, and writes none if it would lose anything.
func (m Manager) Init(profile string) ([]string, error) {
	_, err := m.readLock()
	needsLock := errors.Is(err, ErrNoLock)
	if err != nil && !needsLock {
		return nil, err
	}

	var written []string
	if profile != "" && profile != "none" {
		written, err = m.writeProfile(profile)
		if err != nil {
			return nil, err
		}
	}
	if !needsLock {
		return written, nil
	}
	pins := project.BuiltinPins(builtin.Initial())
	for i, pin := range pins {
		pins[i].Notes = builtinNotes(pin.Name)
	}
	if err := m.write(m.Path(), pins.Format()); err != nil {
		return written, err
	}
	return append(written, m.Path()), nil
}

// writeProfile returns the file that it wrote: none if the profile is there already.
func (m Manager) writeProfile(profile string) ([]string, error) {
	wanted, err := ReadProfile(profile)
	if err != nil {
		return nil, err
	}
	path := m.configPath()
	switch {
	case !disk.Exists(path):
		return []string{path}, m.write(path, []byte(wanted.Config))
	case holdsText(path, wanted.Config):
		return nil, nil
	}
	return nil, fault.New(path+" exists, and a profile would replace it", "move it away, or leave out --profile")
}

// holdsText compares a file with a text, whatever the file's encoding and line endings.
func holdsText(path, wanted string) bool {
	data, err := disk.Read(path, tomldoc.MaxFile)
	return err == nil && tomldoc.Text(data) == wanted
}
