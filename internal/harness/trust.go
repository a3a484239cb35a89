package harness

import (
	"github.com/tailscale/hujson"

	"github.com/hookhost/hookhost/internal/disk"
)

// ReadSetting returns the value at a dotted path of a JSON file, or nil.
func ReadSetting(file, path string) any { return readSettings(file).at(path) }

func readSettings(file string) object {
	data, _ := disk.Read(file, 8<<20)
	data, _ = hujson.Standardize(disk.Text(data))
	return asObject(string(data))
}

// distrusts reports whether a harness's record of trusted folders leaves out a
// project. With no record it has never run here, and will ask when it does.
func distrusts(at Installed, file string, read func(record object) map[string]bool) bool {
	record := readSettings(file)
	if at.User || record == nil {
		return false
	}
	nearest, trusted := -1, false
	for dir, trust := range read(record) {
		if dir = disk.Resolve(dir); disk.Within(dir, at.Root) && len(dir) > nearest {
			nearest, trusted = len(dir), trust
		}
	}
	return !trusted
}
