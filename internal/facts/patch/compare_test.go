package patch_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hookhost/hookhost/internal/facts/patch"
	"github.com/hookhost/hookhost/sdk"
)

func TestCompare(t *testing.T) {
	// Each letter is a line, and a place is written START+COUNT.
	for _, c := range []struct{ before, after, places, added, removed string }{
		{"abc", "abc", "", "", ""},
		{"", "ab", "1+0", "ab", ""},
		{"ab", "", "1+2", "", "ab"},
		{"abc", "axc", "2+1", "x", "b"},
		{"abc", "abcx", "4+0", "x", ""},
		{"abcde", "xabe", "1+0 3+2", "x", "cd"},
		{"abcd", "cdab", "1+0 3+0 5+0", "", ""},
		{"a..b..", "a..b.x.", "6+0", "x", ""},
		{"x..y", "z..w", "1+1 4+1", "zw", "xy"},
	} {
		change := patch.Compare(strings.Split(c.before, ""), strings.Split(c.after, ""))
		var places []string
		for _, place := range change.Lines {
			places = append(places, fmt.Sprintf("%d+%d", place.Start, place.Count))
		}
		got := []string{strings.Join(places, " "), strings.Join(change.Added, ""), strings.Join(change.Removed, "")}
		if want := []string{c.places, c.added, c.removed}; !slices.Equal(got, want) {
			t.Errorf("%q to %q: got %q, want %q", c.before, c.after, got, want)
		}
	}
}

func TestComparePlacesAChangeInALongText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var before []string
		for i := range 5000 {
			before = append(before, fmt.Sprint(i))
		}
		at := rapid.IntRange(0, len(before)-2).Draw(t, "at")
		count := rapid.IntRange(0, 2).Draw(t, "count")
		after := slices.Concat(before[:at], []string{"new"}, before[at+count:])
		want := patch.Change{Lines: []sdk.Lines{{Start: at + 1, Count: count}}, Added: []string{"new"}}
		want.Removed = append(want.Removed, before[at:at+count]...)
		if got := patch.Compare(before, after); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

// texts have so few distinct lines that both repeated and unique ones are common.
var texts = rapid.SliceOfN(rapid.SampledFrom(strings.Split("aaabbcdefgh", "")), 0, 30)

// surplus returns, sorted, the lines that a has more often than b.
func surplus(a, b []string) []string {
	left := slices.Sorted(slices.Values(a))
	for _, line := range b {
		if i := slices.Index(left, line); i >= 0 {
			left = slices.Delete(left, i, i+1)
		}
	}
	return left
}

func TestCompareAddsAndRemovesNoMoreThanItMust(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := texts.Draw(t, "before")
		after := texts.Draw(t, "after")
		change := patch.Compare(before, after)

		if want := surplus(after, before); !slices.Equal(slices.Sorted(slices.Values(change.Added)), want) {
			t.Errorf("added %q, want %q", change.Added, want)
		}
		if want := surplus(before, after); !slices.Equal(slices.Sorted(slices.Values(change.Removed)), want) {
			t.Errorf("removed %q, want %q", change.Removed, want)
		}
	})
}

// A policy that guards a region of a file relies on this.
func TestLinesBetweenChangedPlacesSurviveTogether(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := texts.Draw(t, "before")
		after := texts.Draw(t, "after")
		change := patch.Compare(before, after)

		if unchanged := len(change.Lines) == 0; unchanged != slices.Equal(before, after) {
			t.Fatalf("the changed places are %v", change.Lines)
		}
		var covered []string
		var kept [][]string
		next := 0
		for _, place := range change.Lines {
			start := place.Start - 1
			end := start + place.Count
			if start < next || end > len(before) {
				t.Fatalf("the places %v are out of order or out of range", change.Lines)
			}
			kept = append(kept, before[next:start])
			covered = append(covered, before[start:end]...)
			next = end
		}
		if !slices.Equal(covered, change.Removed) {
			t.Errorf("the places cover %q, but %q are removed", covered, change.Removed)
		}
		for _, run := range append(kept, before[next:]) {
			if !strings.Contains(strings.Join(after, ""), strings.Join(run, "")) {
				t.Errorf("%q is said to be untouched, but the new text doesn't have it", run)
			}
		}
	})
}

func TestCompareFindsOneEditExactly(t *testing.T) {
	numbered := func(prefix string, count int) []string {
		var lines []string
		for i := range count {
			lines = append(lines, fmt.Sprint(prefix, i))
		}
		return lines
	}
	rapid.Check(t, func(t *rapid.T) {
		before := numbered("old", rapid.IntRange(0, 30).Draw(t, "length"))
		start := rapid.IntRange(0, len(before)).Draw(t, "start")
		end := rapid.IntRange(start, len(before)).Draw(t, "end")
		added := numbered("new", rapid.IntRange(1, 5).Draw(t, "added"))

		want := patch.Change{Lines: []sdk.Lines{{Start: start + 1, Count: end - start}}, Added: added}
		want.Removed = append(want.Removed, before[start:end]...)
		got := patch.Compare(before, slices.Concat(before[:start], added, before[end:]))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}
