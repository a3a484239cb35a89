package disk

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

// These work on paths with forward slashes, and know a drive letter on every
// platform, since a PowerShell line can name one anywhere.

func volume(p string) string {
	if len(p) >= 2 && p[1] == ':' && (len(p) == 2 || p[2] == '/') && 'a' <= p[0]|0x20 && p[0]|0x20 <= 'z' {
		return p[:2]
	}
	return ""
}

// IsAbs reports whether p starts at a root or a drive.
func IsAbs(p string) bool { return strings.HasPrefix(p, "/") || volume(p) != "" }

// Join puts p under dir unless it is absolute. It keeps "..", whose meaning
// depends on the symlinks before it.
func Join(dir, p string) string {
	if p = filepath.ToSlash(p); runtime.GOOS == "windows" && len(p) > 2 && p[0] == '/' {
		if p[2] == '/' { // Git Bash's /c/Users
			p = p[1:2] + ":" + p[2:]
		} else if volume(p[1:]) != "" { // a URI's /C:/Users
			p = p[1:]
		}
	}
	if IsAbs(p) {
		return p
	}
	return strings.TrimSuffix(filepath.ToSlash(dir), "/") + "/" + p
}

// Clean is path.Clean, except that ".." never removes a drive.
func Clean(p string) string {
	if v := volume(p); v != "" {
		return strings.ToUpper(v) + path.Clean("/"+p[2:])
	}
	return path.Clean(p)
}

// Parent returns the folder above p. A root is its own parent.
func Parent(p string) string { return Clean(p + "/..") }

// Resolve cleans an absolute path and follows its symlinks, as far as it
// exists. A dangling link is followed too: writing to it creates its target.
func Resolve(p string) string {
	p = filepath.ToSlash(p)
	done, rest := Clean(volume(p)+"/"), p[len(volume(p)):]
	missing := 0 // how many of done's last names don't exist
	for hops := 0; rest != ""; {
		var name string
		switch name, rest, _ = strings.Cut(rest, "/"); name {
		case "", ".":
			continue
		case "..":
			done, missing = Parent(done), max(missing-1, 0)
			continue
		}
		parent := done
		// What these hold differs for each process, so it isn't what the call would see.
		if done = Join(done, name); missing > 0 || done == "/proc" || done == "/dev/fd" || strings.HasPrefix(done, "/dev/std") {
			missing++
			continue
		}
		info, err := os.Lstat(done)
		if err != nil {
			missing++
		} else if info.Mode()&(os.ModeSymlink|os.ModeIrregular) != 0 && hops < 40 {
			if target, err := os.Readlink(done); err == nil {
				target = Join(parent, target)
				done, rest = Clean(volume(target)+"/"), target[len(volume(target)):]+"/"+rest
				hops++
			}
		}
	}
	return done
}

// Below returns p relative to dir, or "." for dir itself, if it is inside.
// Both are clean. Letter case is ignored where file systems usually ignore it.
func Below(dir, p string) (string, bool) {
	dir = strings.TrimSuffix(dir, "/")
	if len(p) < len(dir) || len(p) > len(dir) && p[len(dir)] != '/' {
		return "", false
	}
	if head := p[:len(dir)]; head != dir && (runtime.GOOS == "linux" || !strings.EqualFold(head, dir)) {
		return "", false
	}
	if len(p) <= len(dir)+1 {
		return ".", true
	}
	return p[len(dir)+1:], true
}

// Within reports whether p is dir or inside it.
func Within(dir, p string) bool {
	_, ok := Below(dir, p)
	return ok
}

// Upward yields dir and each folder above it.
func Upward(dir string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && IsAbs(at) && Parent(at) != at; {
			at = Parent(at)
		}
	}
}
