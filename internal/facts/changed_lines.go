package facts

import (
	"math"
	"slices"

	"github.com/hookhost/hookhost/sdk"
)

// maxRemoved is how much removed text one plugin is shown. That text comes from the
// disk, so without a bound a short call could be refused for the size of a file.
const maxRemoved = 2 << 20

// writesFor returns the writes, with the lines that each changes.
func (v *View) writesFor(wants Wants) []sdk.Write {
	writes := slices.Clone(v.Writes)
	if v.Event == sdk.After || v.Event == sdk.Stop { // the files have changed by now
		return writes
	}
	var room int64 = maxRemoved
	if v.Event == sdk.ChangeSet { // whose lines are the input itself
		room = math.MaxInt64
	}
	for i, write := range v.writes {
		w := &writes[i]
		isWholeFile := !w.Exists || w.Op == sdk.OpDelete
		deletesTooMuch := w.Op == sdk.OpDelete && write.size > room
		if (isWholeFile && !wants.Content) || deletesTooMuch {
			w.LinesKnown = !w.Exists
			continue
		}
		if write.change == nil {
			continue
		}
		change, isPlaced := write.change()
		w.Lines = change.Lines
		w.LinesKnown = isPlaced
		if !wants.Content {
			continue
		}
		w.Added = change.Added
		// What doesn't fit takes no room, so one large file hides no small one.
		if size := sizeOfLines(change.Removed); size <= room {
			w.Removed = change.Removed
			room -= size
		}
	}
	return writes
}

func sizeOfLines(lines []string) int64 {
	size := len(lines) // for their ends
	for _, line := range lines {
		size += len(line)
	}
	return int64(size)
}
