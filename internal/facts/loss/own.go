package loss

import (
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/text"
	"github.com/hookhost/hookhost/sdk"
)

// mounters show the files of another place in a folder.
const mounters = "mount sshfs rclone bindfs s3fs gcsfuse mount-s3 hdiutil mount.nfs mount.cifs"

// IsOwn reports whether a tree that a command removes has nothing of anyone else's. Either the
// session has made it, or it is missing and the line makes it, as in `rm -rf t && mkdir t`.
// isMade tells a file or a folder that the session has made, and may be nil.
//
// A tree that is only missing doesn't count, since the command may see another disk than the hook.
func (t *Trees) IsOwn(tree string, command int, isMade func(path string) bool) bool {
	if !sdk.Known(tree) || t.r.disk.holdsKept(tree) || t.mayBeFilled(tree, command) {
		return false
	}
	if t.r.disk.stat(tree) == nil {
		return t.arrivals().made[tree]
	}
	return isMade != nil && t.hasOnlyMade(tree, isMade)
}

// arrivals are where a line puts things.
type arrivals struct {
	// made holds each path that gets a file or a folder, and the folders above it.
	made map[string]bool
	// moves holds, for each such path of a move, the first command that moves something there.
	moves map[string]int
	// firstUnplaced is the first command that mounts something, or moves it to an unknown path.
	firstUnplaced int
}

func (t *Trees) arrivals() *arrivals {
	if t.arrived != nil {
		return t.arrived
	}
	commands := t.r.call.Line.Commands
	a := &arrivals{made: map[string]bool{}, moves: map[string]int{}, firstUnplaced: len(commands)}
	if i := slices.IndexFunc(commands, func(c sdk.Command) bool { return text.Listed(mounters, c.Name) }); i >= 0 {
		a.firstUnplaced = i
	}
	for _, act := range t.r.call.Acts {
		isMove := act.Kind == effect.Moves
		switch {
		case act.Path == "" || act.Kind == effect.Removes || act.Kind == effect.Prunes:
		case sdk.Known(act.Path):
			a.add(t.r.resolve(act.Path, true), act)
		case isMove:
			a.firstUnplaced = min(a.firstUnplaced, act.Command)
		}
	}
	t.arrived = a
	return a
}

func (a *arrivals) add(path string, act effect.Act) {
	for dir := range disk.Upward(path) {
		a.made[dir] = true
		if _, hasMove := a.moves[dir]; act.Kind == effect.Moves && !hasMove {
			a.moves[dir] = act.Command
		}
	}
}

// mayBeFilled reports whether an earlier command may have moved or mounted something
// into a tree. One that moves a folder above the tree counts too.
func (t *Trees) mayBeFilled(tree string, command int) bool {
	a := t.arrivals()
	if first, hasMove := a.moves[tree]; (hasMove && first < command) || a.firstUnplaced < command {
		return true
	}
	for dir := range disk.Upward(tree) {
		if first, hasMove := a.moves[dir]; hasMove && first < command && t.r.disk.stat(dir) == nil {
			return true
		}
	}
	return false
}

// hasOnlyMade reports whether the session has made something of a tree, and every file in it.
// It skips what tools remake, and a .git, whose commits are among the call's losses.
func (t *Trees) hasOnlyMade(tree string, isMade func(path string) bool) bool {
	hasMade := false
	err := filepath.WalkDir(tree, func(name string, entry fs.DirEntry, err error) error {
		name = filepath.ToSlash(name)
		t.r.disk.entries++
		isSkipped := name != tree && (IsToolMade(name) || entry.Name() == ".git")
		switch {
		case err != nil:
			return err
		case t.r.disk.entries > maxEntries:
			return disk.ErrTooLarge
		case isSkipped && entry.IsDir():
			return fs.SkipDir
		case isSkipped:
		case isMade(name):
			hasMade = true
		case !entry.IsDir():
			return fs.ErrExist
		}
		return nil
	})
	return hasMade && err == nil
}
