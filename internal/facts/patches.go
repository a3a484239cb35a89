package facts

import (
	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/facts/patch"
	"github.com/hookhost/hookhost/sdk"
)

// A patchPlace is the folder that a patch's names start from, and its command.
type patchPlace struct {
	dir     string
	command int
}

func (p patchPlace) write(name string, op sdk.Op) sdk.Write {
	return sdk.Write{Path: disk.Join(p.dir, name), Op: op, Command: p.command}
}

func (s *Sheet) addPatch(files []patch.File, dir string, command int) {
	add := s.addPatched
	if s.Call.Event == sdk.ChangeSet {
		add = s.addChanged
	}
	for _, file := range files {
		add(file, patchPlace{dir, command})
	}
}

// addPatched adds a file of a patch that is still to be applied.
func (s *Sheet) addPatched(file patch.File, at patchPlace) {
	applied := func(before string) ([]string, bool) {
		if file.Creates {
			before = ""
		}
		lines, ok := file.Apply(patch.Lines(before))
		return lines, ok && !file.Opaque
	}
	s.addPatchActs(file, at)
	isOnlyMoved := file.MovedTo != "" && len(file.Hunks) == 0
	switch {
	case file.Deletes:
		s.addWriteOnLink(at.write(file.Path, sdk.OpDelete), toNothing)
	case !isOnlyMoved:
		write := s.addWrite(at.write(file.Path, sdk.OpWrite), applied)
		write.fallBackOn(func() patch.Change { return textOfHunks(file) })
	}
	if file.MovedTo != "" {
		s.addWriteOnLink(at.write(file.Path, sdk.OpDelete), nil).Moved = true
		s.addWrite(at.write(file.MovedTo, sdk.OpWrite), nil)
	}
}

func textOfHunks(file patch.File) patch.Change {
	var change patch.Change
	for _, hunk := range file.Hunks {
		change.Added = append(change.Added, hunk.Added...)
		change.Removed = append(change.Removed, hunk.Removed...)
	}
	return change
}

// addChanged adds a file of a change set. The working tree may or may not have
// the change already, so all that is said of it comes from the diff.
func (s *Sheet) addChanged(file patch.File, at patchPlace) {
	change := textOfHunks(file)
	for _, hunk := range file.Hunks {
		for _, lines := range patch.Compare(hunk.Old, hunk.New).Lines {
			change.Lines = append(change.Lines, sdk.Lines{Start: lines.Start + hunk.Line - 1, Count: lines.Count})
		}
	}
	w := at.write(file.Path, sdk.OpWrite)
	w.Exists = !file.Creates
	isPlaced := !file.Opaque
	switch {
	case file.Deletes:
		w.Op = sdk.OpDelete
		w.Exists = true
	case file.MovedTo != "":
		gone := at.write(file.Path, sdk.OpDelete)
		gone.Exists = true
		gone.Moved = true
		s.addStated(gone, patch.Change{}, false)
		w = at.write(file.MovedTo, sdk.OpWrite)
		isPlaced = false
	case !file.Creates && !file.Opaque && len(file.Hunks) == 0:
		w.Op = sdk.OpMode
	}
	s.addStated(w, change, isPlaced)
}

// addStated adds a write without looking at the disk.
func (s *Sheet) addStated(w sdk.Write, change patch.Change, isPlaced bool) {
	w.Path = disk.Clean(w.Path)
	s.Writes = append(s.Writes, Write{Write: w, change: func() (patch.Change, bool) { return change, isPlaced }})
}
