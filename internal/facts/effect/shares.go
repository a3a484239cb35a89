package effect

import (
	"iter"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect/mark"
)

// Loops and listings are followed only so far. Each gets a share of its own, so
// that a costly command early in a line hides nothing that comes after it. What
// lies past a share becomes mark.Lost, and losses.go says when that matters.

// The shares of loops, in steps.
const (
	// commonSteps go to the line's loops, first come first served.
	commonSteps = 20_000
	// ownSteps go to each loop after that, until the line has taken lastSharedStep.
	ownSteps       = 1_000
	lastSharedStep = 200_000
	// innerSteps is how much longer than the loop around it a loop may go on, so
	// that the outer one is cut short first, and between two of its turns.
	innerSteps = 2_000
)

// InLoop returns the scope for the turns of a loop, or the runs of xargs.
func (b *Budget) InLoop(scope Scope) Scope {
	if scope.loopDepth == 0 {
		scope.loopEnd = b.newLoopEnd()
	} else {
		scope.loopEnd += innerSteps
	}
	scope.loopDepth++
	return scope
}

// Renewed returns a loop's scope with a new share, for the few turns that stand
// for all its others. Only an outermost loop gets one.
func (b *Budget) Renewed(scope Scope) Scope {
	if scope.loopDepth == 1 {
		scope.loopEnd = b.newLoopEnd()
	}
	return scope
}

func (b *Budget) newLoopEnd() int { return min(max(b.steps+ownSteps, commonSteps), lastSharedStep) }

// Spent reports whether the loop with this scope has had its share.
func (b *Budget) Spent(scope Scope) bool { return b.steps > scope.loopEnd }

// HasShares reports whether the line can afford one more share for a stored script.
func (b *Budget) HasShares() bool { return b.steps < lastSharedStep }

// Effort says how far folders are listed, for globs and for find.
type Effort struct {
	// commonEntries go to the line's listings, first come first served.
	commonEntries int
	// names is how many names a listing gives.
	names int
	// searched is how many bytes are read to see what a search would find.
	searched int
	// questions is how often git is run to see what it would print.
	questions int
}

var (
	// Skim is for a call that has already run.
	Skim = Effort{commonEntries: 2_000, names: 50, searched: 1 << 20}
	// Quick is enough for nearly every line. If a line needs more, its result says so.
	Quick = Effort{commonEntries: 20_000, names: 1_000, searched: 8 << 20}
	// Thorough is the most that is spent.
	Thorough = Effort{commonEntries: 300_000, names: 20_000, searched: 512 << 20, questions: 16}
)

const (
	// ownEntries go to each listing once the common ones are spent, until the line
	// has read lastSharedEntry.
	ownEntries      = 2_000
	lastSharedEntry = 1_000_000
)

// Digits are what items that are alike may differ in.
const Digits = "0123456789"

// Turns yields the items of a loop, each with the scope for its turn. Once the
// loop has had its share, one item with marks stands for all that differ only in
// their numbers, so that `for v in {1..9999} push` still gets to push. If that
// leaves too many as well, the last item is mark.Lost.
func (b *Budget) Turns(outer Scope, items []string) iter.Seq2[string, Scope] {
	return func(yield func(string, Scope) bool) {
		scope := b.InLoop(outer)
		rest, wantsMore := b.yieldWhileShared(items, scope, yield)
		if !wantsMore || len(rest) == 0 {
			return
		}
		scope = b.Renewed(scope)
		shapes := shapesOf(rest)
		// Whatever is spent, the loop gets one more turn, and that needn't be a lost one.
		if len(shapes) == 1 {
			yield(shapes[0], scope)
			return
		}
		rest, wantsMore = b.yieldWhileShared(shapes, scope, yield)
		if wantsMore && len(rest) > 0 {
			yield(mark.Lost, scope)
		}
	}
}

// yieldWhileShared returns the items that are left when the share is spent.
func (b *Budget) yieldWhileShared(items []string, scope Scope, yield func(string, Scope) bool) ([]string, bool) {
	for len(items) > 0 && !b.Spent(scope) {
		if !yield(items[0], scope) {
			return nil, false
		}
		items = items[1:]
	}
	return items, true
}

// shapesOf returns the items without repeats. Where several differ only in their
// numbers, one with a mark for each number stands for them.
func shapesOf(items []string) []string {
	var shapes []string
	indexes := map[string]int{}
	for _, item := range items {
		shape := withoutNumbers(item)
		i, isSeen := indexes[shape]
		switch {
		case !isSeen:
			indexes[shape] = len(shapes)
			shapes = append(shapes, item)
		case shapes[i] != item:
			shapes[i] = shape
		}
	}
	return shapes
}

func withoutNumbers(item string) string {
	var shape strings.Builder
	for {
		start := strings.IndexAny(item, Digits)
		if start < 0 {
			return shape.String() + item
		}
		shape.WriteString(item[:start] + mark.Unknown)
		item = strings.TrimLeft(item[start:], Digits)
	}
}
