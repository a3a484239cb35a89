package resident

import (
	"os"
	"strconv"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/hookhost/hookhost/internal/hook/relay"
)

// connection returns a listening socket, and both ends of a connection to it.
func connection(t testing.TB, dir string) (listener, hookEnd, residentEnd int) {
	socket, err := listen(dir)
	if err != nil {
		t.Fatal(err)
	}
	listener = int(socket.Fd())
	hookEnd, connected := relay.Connect()
	if !connected {
		t.Fatal("no connection")
	}
	residentEnd, err = acceptCaller(listener)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Close(hookEnd)
		_ = syscall.Close(residentEnd)
		_ = socket.Close()
	})
	return listener, hookEnd, residentEnd
}

func TestSocketsAreBornCloseOnExec(t *testing.T) {
	listener, hookEnd, residentEnd := connection(t, runtimeFolder(t))
	for name, fd := range map[string]int{"listener": listener, "hook's end": hookEnd, "resident's end": residentEnd} {
		flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0)
		must(t, err)
		if flags&unix.FD_CLOEXEC == 0 {
			t.Errorf("a worker would inherit the %s", name)
		}
	}
}

func TestViewThatCannotBeToldIsSharedByNobody(t *testing.T) {
	_, _, conn := connection(t, runtimeFolder(t))
	if !ownView().isSharedBy(conn) {
		t.Error("this process doesn't share its own view")
	}
	if viewOf(0).isSharedBy(conn) || viewOf(0) != (view{}) {
		t.Error("a process that isn't there has a view")
	}
}

func TestOnlyAnIdleResidentGivesWayToAnotherView(t *testing.T) {
	for idle, wantLeft := range map[time.Duration]bool{giveWayAfter / 2: false, 2 * giveWayAfter: true} {
		s := server{identity: "ours", lock: -1, leaving: make(chan struct{})}
		s.lastCall.Store(time.Now().Add(-idle).UnixNano())
		// The sandbox's binary is another file, which is no reason to leave.
		request := relay.Request{Identity: "theirs", Args: []string{"hook"}}
		answered := s.answer(request, false, func([]byte) { t.Error("it sent a reply") })
		left := false
		select {
		case <-s.leaving:
			left = true
		default:
		}
		if answered || left != wantLeft {
			t.Errorf("idle for %s: answered %t, left %t", idle, answered, left)
		}
	}
}

func TestCallIsTimedFromTheStartOfItsHook(t *testing.T) {
	ticketAt := func(started time.Time) string { return "7." + strconv.FormatInt(started.UnixNano(), 10) }
	earlier := time.Now().Add(-9 * time.Second)
	if got := startIn(ticketAt(earlier)); got.UnixNano() != earlier.UnixNano() {
		t.Errorf("got %s, want %s", got, earlier)
	}
	for _, ticket := range []string{"", "7.x", ticketAt(time.Now().Add(time.Hour))} {
		before := time.Now()
		if got := startIn(ticket); got.Before(before) || got.After(time.Now()) {
			t.Errorf("%q: got %s, want the present", ticket, got)
		}
	}
}

func BenchmarkViewOfACaller(b *testing.B) {
	b.Setenv("XDG_RUNTIME_DIR", b.TempDir())
	if err := os.Mkdir(relay.Folder(), 0o700); err != nil {
		b.Fatal(err)
	}
	_, _, conn := connection(b, relay.Folder())
	own := ownView()
	for b.Loop() {
		own.isSharedBy(conn)
	}
}
