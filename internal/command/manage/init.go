package manage

import (
	"embed"
	"errors"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project"
	"github.com/hookhost/hookhost/internal/project/builtin"
	"github.com/hookhost/hookhost/internal/project/config"
	"github.com/hookhost/hookhost/internal/project/tomldoc"
	"github.com/hookhost/hookhost/internal/text/fault"
)

// A profile is a commented config to start from, in profiles/NAME.toml.
//
//go:embed profiles
var profiles embed.FS

// Profiles returns the names that `--profile` takes.
func Profiles() []string {
	entries, _ := profiles.ReadDir("profiles")
	var names []string
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".toml"))
	}
	return names
}

// An Offer is a profile that `init` offers.
type Offer struct {
	Profile string
	Summary string
}

// Offers returns them, the one to recommend first.
func Offers() []Offer {
	return []Offer{
		{"everyday", "Quiet. It saves what can be saved, and asks only about what can't be undone."},
		{"relaxed", "Feature branches are free, and the rest waits for you."},
		{"strict", "For agents that nobody watches. What would ask is denied."},
		{"none", "Each policy's own stances, under which every push waits for you."},
	}
}

// IsSetUp reports whether there is a lock or a config already.
func (m Manager) IsSetUp() bool {
	return disk.Exists(m.Path()) || disk.Exists(m.Dir()+"/"+config.FileName)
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
	path := m.Dir() + "/" + config.FileName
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
