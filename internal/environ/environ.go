// Package environ is the environment that arrives with a call, and the places
// that it names.
package environ

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/internal/disk"
)

// Env is a list of NAME=value, in which the last of a name wins.
type Env []string

// Lookup returns a variable, and whether it is set.
func (e Env) Lookup(name string) (string, bool) {
	for _, pair := range slices.Backward(e) {
		if len(pair) > len(name) && pair[len(name)] == '=' {
			if key := pair[:len(name)]; key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
				return pair[len(name)+1:], true
			}
		}
	}
	return "", false
}

// Get returns a variable, or "".
func (e Env) Get(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// Folder returns the first of the variables that holds an absolute path, or "".
func (e Env) Folder(names ...string) string {
	for _, name := range names {
		if dir := filepath.ToSlash(e.Get(name)); disk.IsAbs(dir) {
			return disk.Clean(dir)
		}
	}
	return ""
}

// Home returns the user's home folder, or "" if there is none.
func (e Env) Home() string {
	if runtime.GOOS == "windows" {
		return e.Folder("USERPROFILE", "HOME")
	}
	return e.Folder("HOME", "USERPROFILE")
}

// InHome returns a path below the home folder, or "" if there is none.
func (e Env) InHome(name string) string {
	if home := e.Home(); home != "" {
		return disk.Join(home, name)
	}
	return ""
}

// Temp returns the temporary folders, the one that programs use first.
func (e Env) Temp() []string {
	dirs := []string{"/tmp", "/var/tmp"}
	if dir := e.Folder("TMPDIR", "TEMP", "TMP"); dir != "" && dir != "/tmp" {
		return append([]string{dir}, dirs...)
	}
	return dirs
}

// LookPath finds a program on this PATH, ignoring its relative entries.
func (e Env) LookPath(name string) (string, bool) {
	endings := []string{""}
	if runtime.GOOS == "windows" {
		endings = []string{".exe", ".cmd"}
	}
	for _, dir := range filepath.SplitList(e.Get("PATH")) {
		for _, ending := range endings {
			path := filepath.Join(dir, name+ending)
			info, err := os.Stat(path)
			if err == nil && filepath.IsAbs(dir) && !info.IsDir() && (info.Mode()&0o111 != 0 || ending != "") {
				return path, true
			}
		}
	}
	return "", false
}

// Places are the user's hookhost folders. One is "" if nothing names it.
type Places struct {
	Config string // the user-wide lock and config
	Cache  string // compiled modules, manifests and the store of plugins
	State  string // sessions, consents and the log
}

// Places follows the XDG variables, and else the platform's custom.
func (e Env) Places() Places {
	place := func(xdg, unix, mac, windows, windowsLeaf string) string {
		base, leaf := e.Folder(xdg), "/hookhost"
		switch {
		case base != "":
		case runtime.GOOS == "darwin":
			base = e.InHome(mac)
		case runtime.GOOS == "windows":
			base, leaf = e.Folder(windows), leaf+windowsLeaf
		default:
			base = e.InHome(unix)
		}
		if base == "" {
			return ""
		}
		return base + leaf
	}
	return Places{
		Config: place("XDG_CONFIG_HOME", ".config", ".config", "APPDATA", ""),
		Cache:  place("XDG_CACHE_HOME", ".cache", "Library/Caches", "LOCALAPPDATA", "/cache"),
		State:  place("XDG_STATE_HOME", ".local/state", "Library/Application Support", "LOCALAPPDATA", "/state"),
	}
}

// Runtime returns the folder of the resident's socket. Package relay, which
// can import nothing, works out the same.
func (e Env) Runtime() string {
	if dir := e.Folder("XDG_RUNTIME_DIR"); dir != "" {
		return dir + "/hookhost"
	}
	return cmp.Or(e.Folder("TMPDIR"), "/tmp") + "/hookhost-" + strconv.Itoa(os.Geteuid())
}

// LauncherDir, below the home, holds a link to the binary. It follows no XDG
// variable, because a committed hook line must find it with nothing but HOME.
const LauncherDir = ".local/share/hookhost/bin"
