package patch

import (
	"slices"

	"github.com/hookhost/hookhost/sdk"
)

// Change is how one text differs from another.
type Change struct {
	// Lines are the places in the old text that change. One with no Count is an
	// insertion before its Start.
	Lines []sdk.Lines
	// Added and Removed are the new and the old lines that have no partner in the
	// other text.
	Added, Removed []string
}

// Compare pairs up the lines of two texts in linear time, by Heckel's method:
// a line that occurs once in each is the same line, and so are equal
// neighbours of lines that are the same.
//
// A block that only moved adds and removes nothing, though each of its edges
// counts as an insertion.
func Compare(before, after []string) Change {
	// Pairing is costly, and a change to a long text leaves most of it alone.
	start := max(sharedStart(before, after)-contextLines, 0)
	before = before[start:]
	after = after[start:]
	end := max(sharedEnd(before, after)-contextLines, 0)

	change := compareWhole(before[:len(before)-end], after[:len(after)-end])
	for i := range change.Lines {
		change.Lines[i].Start += start
	}
	return change
}

// contextLines is how many equal lines are paired on each side of what differs. They
// settle where a change lies whose own lines occur around it too.
const contextLines = 1000

// sharedStart counts the lines with which both texts begin.
func sharedStart(a, b []string) int {
	count := 0
	for count < min(len(a), len(b)) && a[count] == b[count] {
		count++
	}
	return count
}

// sharedEnd counts the lines with which both texts end.
func sharedEnd(a, b []string) int {
	count := 0
	for count < min(len(a), len(b)) && a[len(a)-1-count] == b[len(b)-1-count] {
		count++
	}
	return count
}

func compareWhole(before, after []string) Change {
	p := newPairing(before, after)

	anchors := p.pairUniqueLines()
	for _, i := range anchors {
		p.pairRun(i+1, p.partner[i]+1, forward)
		p.pairRun(i-1, p.partner[i]-1, backward)
	}
	// The two starts are the same place too, and so are the two ends.
	p.pairRun(0, 0, forward)
	p.pairRun(len(before)-1, len(after)-1, backward)

	p.pairLeftovers()
	return p.change()
}

// A pairing says which lines of two texts are the same line. Throughout, i is an
// index in before and j is one in after.
type pairing struct {
	before, after []string
	// occurrences has an entry for each distinct line of the shorter text.
	occurrences map[string]occurrences
	partner     []int  // for each i its j, or unpaired
	taken       []bool // for each j, whether it has a partner
}

const unpaired = -1

// occurrences says where lines with one text occur.
type occurrences struct {
	countBefore  int
	indexesAfter []int
}

// The directions in which a run of pairs grows.
const (
	forward  = 1
	backward = -1
)

func newPairing(before, after []string) *pairing {
	shorter := before
	if len(after) < len(before) {
		shorter = after
	}
	byLine := make(map[string]occurrences, len(shorter))
	for _, line := range shorter {
		byLine[line] = occurrences{}
	}
	for _, line := range before {
		if found, ok := byLine[line]; ok {
			found.countBefore++
			byLine[line] = found
		}
	}
	for j, line := range after {
		if found, ok := byLine[line]; ok {
			found.indexesAfter = append(found.indexesAfter, j)
			byLine[line] = found
		}
	}
	return &pairing{
		before:      before,
		after:       after,
		occurrences: byLine,
		partner:     slices.Repeat([]int{unpaired}, len(before)),
		taken:       make([]bool, len(after)),
	}
}

func (p *pairing) pair(i, j int) {
	p.partner[i] = j
	p.taken[j] = true
}

// canPair reports whether both lines exist, have no partner yet, and are equal.
func (p *pairing) canPair(i, j int) bool {
	if i < 0 || i >= len(p.before) || j < 0 || j >= len(p.after) {
		return false
	}
	return p.partner[i] == unpaired && !p.taken[j] && p.before[i] == p.after[j]
}

// pairRun pairs lines from i and j on, for as long as it can.
func (p *pairing) pairRun(i, j, direction int) {
	for p.canPair(i, j) {
		p.pair(i, j)
		i += direction
		j += direction
	}
}

// runLength returns how many lines pairRun would pair, going forward.
func (p *pairing) runLength(i, j int) int {
	length := 0
	for p.canPair(i+length, j+length) {
		length++
	}
	return length
}

// pairUniqueLines pairs the lines that occur once in each text, and returns
// their indexes in before.
func (p *pairing) pairUniqueLines() []int {
	var paired []int
	for i, line := range p.before {
		found := p.occurrences[line]
		if found.countBefore == 1 && len(found.indexesAfter) == 1 {
			p.pair(i, found.indexesAfter[0])
			paired = append(paired, i)
		}
	}
	return paired
}

// pairLeftovers pairs the repeated lines that no run has reached. Each takes the
// candidate with which it starts the longest run.
func (p *pairing) pairLeftovers() {
	for i, line := range p.before {
		if p.partner[i] != unpaired {
			continue
		}
		best := unpaired
		longest := 0
		for _, j := range p.candidates(line) {
			if length := p.runLength(i, j); length > longest {
				best = j
				longest = length
			}
		}
		if best != unpaired {
			p.pairRun(i, best, forward)
		}
	}
}

// maxCandidates bounds the partners that a leftover line tries, which keeps the
// time linear.
const maxCandidates = 8

// candidates returns a few places where a line occurs in after, from the first
// that isn't taken. It forgets those before that, so as to pass each only once.
func (p *pairing) candidates(line string) []int {
	found, ok := p.occurrences[line]
	if !ok {
		return nil
	}
	for len(found.indexesAfter) > 0 && p.taken[found.indexesAfter[0]] {
		found.indexesAfter = found.indexesAfter[1:]
	}
	p.occurrences[line] = found
	return found.indexesAfter[:min(len(found.indexesAfter), maxCandidates)]
}

// change describes the lines that are left without a partner.
func (p *pairing) change() Change {
	change := Change{Lines: p.changedPlaces()}
	for i, line := range p.before {
		if p.partner[i] == unpaired {
			change.Removed = append(change.Removed, line)
		}
	}
	for j, line := range p.after {
		if !p.taken[j] {
			change.Added = append(change.Added, line)
		}
	}
	return change
}

// changedPlaces returns each run of removed lines, and each other place where two
// old neighbours are neighbours no more.
func (p *pairing) changedPlaces() []sdk.Lines {
	var places []sdk.Lines
	expected := 0      // this line's partner, if nothing was put before it
	inRemoval := false // whether the line before was removed
	// The ends of the texts count as one more pair, to find lines added at the end.
	for i, j := range append(p.partner, len(p.after)) {
		removed := j == unpaired
		switch {
		case removed && inRemoval:
			places[len(places)-1].Count++
		case removed:
			places = append(places, sdk.Lines{Start: i + 1, Count: 1})
		case !inRemoval && j != expected:
			places = append(places, sdk.Lines{Start: i + 1})
		}
		inRemoval = removed
		expected = j + 1
	}
	return places
}
