//go:build linux || darwin

package resident

import (
	"bytes"
	"os"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/hook/relay"
)

// The running resident is tested through the built binary, in cmd/hookhost.

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestRequestArrivesWholeOrNotAtAll(t *testing.T) {
	sent := relay.Request{
		Identity: "1.2.3",
		Ticket:   "4.5",
		Dir:      "/a dir",
		Args:     []string{"hook", "", "--harness"},
		Env:      []string{"A=1\n2", "B="},
		Payload:  []byte("{\x00}"),
	}
	encoded := sent.AppendTo(nil)
	got, err := readRequest(iotest.OneByteReader(bytes.NewReader(encoded)))
	if err != nil || !reflect.DeepEqual(got, sent) {
		t.Errorf("got %q, %v", got, err)
	}
	for size := range len(encoded) {
		if got, err := readRequest(bytes.NewReader(encoded[:size])); err == nil {
			t.Errorf("the first %d bytes read as %q", size, got)
		}
	}
}

func TestRequestWithNoArgumentsGetsTheStatus(t *testing.T) {
	request, err := readRequest(bytes.NewReader(new(relay.Request).AppendTo(nil)))
	must(t, err)
	var reply []byte
	answered := new(server).answer(request, true, func(sent []byte) { reply = sent })
	if !answered || !bytes.Contains(reply, []byte(`"calls":0`)) {
		t.Errorf("got %s, %t", reply, answered)
	}
}

func TestBadFlagsAreLeftToTheColdPath(t *testing.T) {
	var s server
	request := relay.Request{Args: []string{"hook", "--harness", "none"}}
	answered := s.answer(request, true, func(reply []byte) { t.Errorf("it sent %s", reply) })
	if answered || s.calls.Load() != 0 {
		t.Errorf("answered %t, after %d calls", answered, s.calls.Load())
	}
}

// The clock in a synctest bubble is simulated, so the counts are exact.
func TestHeartbeat(t *testing.T) {
	for name, c := range map[string]struct {
		callTakes time.Duration
		beats     int
	}{
		"a quick call": {beatEvery / 2, 0},
		"a slow call":  {beatEvery*3 + beatEvery/2, 3},
		"a stuck call": {time.Hour, int(longestCall/beatEvery) - 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			var conn strings.Builder
			beats := startHeartbeat(&conn, longestCall)
			time.Sleep(c.callTakes)
			beats.stop()
			time.Sleep(time.Hour)
			if got := conn.String(); got != strings.Repeat(string(relay.Beat), c.beats) {
				t.Errorf("%s: got %d beats, want %d", name, len(got), c.beats)
			}
		})
	}
}

// runtimeFolder makes a runtime folder of the test's own.
func runtimeFolder(t *testing.T) string {
	top, err := os.MkdirTemp("", "resident") // t.TempDir can be too long for a socket on macOS
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(top) })
	t.Setenv("XDG_RUNTIME_DIR", top)
	must(t, os.Mkdir(relay.Folder(), 0o700))
	return relay.Folder()
}

// triesToStart starts a binary that isn't there. It reports whether Start went
// as far as to find that out.
func triesToStart(dir, binary string) bool {
	Start(dir + "/" + binary)
	why, _ := os.ReadFile(dir + "/" + unusableName)
	return bytes.Contains(why, []byte(binary))
}

func TestFailedStartIsNotRepeatedAtOnce(t *testing.T) {
	dir := runtimeFolder(t)
	if !triesToStart(dir, "first-binary") || disk.Exists(socketPath(dir)) {
		t.Fatal("a failed start must be noted, and leave no socket")
	}
	if triesToStart(dir, "second-binary") {
		t.Error("it tried again at once")
	}
	longAgo := time.Now().Add(-2 * retryAfter)
	must(t, os.Chtimes(dir+"/"+unusableName, longAgo, longAgo))
	if !triesToStart(dir, "third-binary") {
		t.Error("it never tried again")
	}
}

func TestNoStartBesideAnotherOrInAnOpenFolder(t *testing.T) {
	dir := runtimeFolder(t)
	lock, err := os.Create(dir + "/" + relay.LockName)
	must(t, err)
	must(t, syscall.Flock(int(lock.Fd()), syscall.LOCK_EX))
	if triesToStart(dir, "a-binary") {
		t.Error("it started while the lock was held")
	}
	must(t, lock.Close())

	must(t, os.Chmod(dir, 0o755))
	if triesToStart(dir, "a-binary") {
		t.Error("it started in a folder that others can enter")
	}
}

func TestResidentGetsNoneOfTheSessionsEnvironment(t *testing.T) {
	t.Setenv("HOOKHOST_ALLOW", "push")
	t.Setenv(idleVariable, "5m")
	t.Setenv("GORACE", "log_path=race")
	t.Setenv("GOCOVERDIR", "cover")
	want := []string{idleVariable + "=5m", "GORACE=log_path=race", "GOCOVERDIR=cover"}
	if got := residentEnv(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestIdleLimit(t *testing.T) {
	for setting, want := range map[string]time.Duration{
		"90s":  90 * time.Second,
		"":     defaultIdle,
		"soon": defaultIdle,
		"0":    defaultIdle,
		"-1m":  defaultIdle,
	} {
		t.Setenv(idleVariable, setting)
		if got := idleLimit(); got != want {
			t.Errorf("%q: got %s", setting, got)
		}
	}
}
