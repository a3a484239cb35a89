package sandbox

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestInstanceIsSharedOnlyWithinAProjectAndConfig(t *testing.T) {
	inBothPlaces(t, func(t *testing.T, trusted bool) {
		pool := newPool(t)
		plugin := pluginOf(counter(), trusted)
		otherProject := Plugin{Code: plugin.Code, Config: plugin.Config, Project: "/other"}
		otherConfig := Plugin{Code: plugin.Code, Config: `{"other":1}`}
		expectCount(t, pool, plugin, "1")
		expectCount(t, pool, otherProject, "1")
		expectCount(t, pool, otherConfig, "1")
		expectCount(t, pool, plugin, "2")
		if pool.Quick(plugin) != trusted {
			t.Errorf("Quick is %t", !trusted)
		}
	})
}

func TestLeastRecentlyUsedInstanceMakesRoom(t *testing.T) {
	pool := newPool(t)
	inProject := func(n int) Plugin {
		plugin := pluginOf(counter(), true)
		plugin.Project = fmt.Sprint(n)
		return plugin
	}
	inWorker := pluginOf(counter(), false)
	expectCount(t, pool, inWorker, "1")
	for n := range maxIdle(true) {
		expectCount(t, pool, inProject(n), "1")
	}
	expectCount(t, pool, inProject(0), "2")
	expectCount(t, pool, inProject(maxIdle(true)), "1")

	expectCount(t, pool, inProject(0), "3")
	expectCount(t, pool, inProject(1), "1")
	expectCount(t, pool, inWorker, "2") // workers are counted apart
}

func TestLargeInputEndsAnInstance(t *testing.T) {
	pool := newPool(t)
	plugin := pluginOf(counter(), true)
	large := strings.Repeat(" ", largeInput) + "{}"
	answer, err := pool.Judge(plugin, []byte(large), Access{})
	if err != nil || answer.Note != "1" {
		t.Errorf("got %+v, %v", answer, err)
	}
	expectCount(t, pool, plugin, "1")

	plugin.Config = large
	_, err = pool.Judge(plugin, []byte("{}"), Access{})
	if err == nil || err.Error() != "its config is too large" {
		t.Errorf("got %v", err)
	}
}

func TestWorkerKilledWhileIdleIsReplaced(t *testing.T) {
	pool := newPool(t)
	plugin := pluginOf(counter(), false)
	expectCount(t, pool, plugin, "1")
	idle, _ := pool.slots[0].instance.(*worker)
	must(t, idle.cmd.Process.Kill())
	expectCount(t, pool, plugin, "1")
}

func TestConcurrentCallsTakeTurns(t *testing.T) {
	inBothPlaces(t, func(t *testing.T, trusted bool) {
		pool := newPool(t)
		plugin := pluginOf(counter(), trusted)
		counts := make([]string, 9)
		var calls sync.WaitGroup
		for i := range counts {
			calls.Go(func() {
				answer, _ := pool.Judge(plugin, []byte("{}"), Access{})
				counts[i] = answer.Note
			})
		}
		calls.Wait()
		slices.Sort(counts)
		if got := strings.Join(counts, ""); got != "123456789" {
			t.Errorf("the calls were counted as %s", got)
		}
	})
}
