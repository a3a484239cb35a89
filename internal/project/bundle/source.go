package bundle

import (
	"net/url"
	"path"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/project/config"
	"github.com/hookhost/hookhost/internal/project/lock"
)

// A source is what `extends` names. In a registry that is a packed bundle. Anywhere
// else it is a folder, or the config in it.

// IsInRegistry reports whether a source is oci://….
func IsInRegistry(source string) bool { return strings.HasPrefix(source, "oci://") }

// Files returns the paths or the addresses of a source's config and lock. A config
// under a name of its own, such as base.toml, has no lock.
func Files(source string) (configFile, lockFile string) {
	folder, name := path.Split(source)
	switch {
	case name == config.FileName:
		return source, folder + lock.FileName
	case strings.HasSuffix(name, ".toml"):
		return source, ""
	}
	folder = strings.TrimSuffix(source, "/") + "/"
	return folder + config.FileName, folder + lock.FileName
}

// Resolve returns the source that is meant where the bundle at parent names one. The
// parent of a project's own config is ".". A path in a registry's bundle is a file
// that was published with it, so its source is the bundle's own.
func Resolve(parent, source string) string {
	if lock.IsRemote(source) {
		return source
	}
	if IsInRegistry(parent) {
		return parent
	}
	configFile, _ := Files(parent)
	if base, err := url.Parse(configFile); err == nil && lock.IsRemote(parent) {
		return base.ResolveReference(&url.URL{Path: source}).String()
	}
	source = strings.ReplaceAll(source, `\`, "/")
	if disk.IsAbs(source) {
		return disk.Clean(source)
	}
	return path.Join(path.Dir(configFile), source)
}

// Find returns the pin of a source, among a lock's bundles. A registry's has gained a
// digest, and a tag if it had none.
func Find(pins lock.Lock, source string) (lock.Pin, bool) {
	for _, pin := range pins {
		gainedDigest := strings.HasPrefix(pin.Source, source+"@") || strings.HasPrefix(pin.Source, source+":latest@")
		if pin.Source == source || (IsInRegistry(source) && gainedDigest) {
			return pin, true
		}
	}
	return lock.Pin{}, false
}

// shownFiles returns the names by which messages speak of a bundle's files.
func shownFiles(source, dir string) (configFile, lockFile string) {
	if IsInRegistry(source) {
		tagged, _, _ := strings.Cut(source, "@")
		return tagged + "/" + config.FileName, tagged + "/" + lock.FileName
	}
	return Files(Locate(source, dir))
}

// Locate returns a source that is a path as a whole path, given the folder of its lock.
func Locate(source, dir string) string {
	if lock.IsRemote(source) {
		return source
	}
	return disk.Clean(disk.Join(dir, source))
}
