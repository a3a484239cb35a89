//go:build linux || darwin

package resident

import (
	"errors"
	"io/fs"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/hookhost/hookhost/internal/engine"
	"github.com/hookhost/hookhost/internal/hook"
	"github.com/hookhost/hookhost/internal/hook/relay"
	"github.com/hookhost/hookhost/internal/project/builtin"
)

const (
	// idleVariable holds how long a resident stays without a call, as in "5m".
	idleVariable = "HOOKHOST_RESIDENT_IDLE"
	defaultIdle  = 30 * time.Minute
	// giveWayAfter is how long a resident stays without a call when hooks that it
	// can't serve would like one of their own.
	giveWayAfter = time.Minute

	// maxWaiting is how many threads wait for a call at the same time.
	maxWaiting = 2

	// heapGrowth is by what percent the heap grows between collections. Most of it is the
	// plugins' data, which stays and has no pointers, so collecting often costs little.
	heapGrowth = 30
)

type server struct {
	engine *engine.Engine
	binary string
	// identity is that of the binary when this process started.
	identity string
	// view is how this process sees the files.
	view    view
	started time.Time
	socket  string
	// socketFile is the file that was at that path at the start, or nil.
	socketFile fs.FileInfo
	// lock is the descriptor that keeps another resident from starting.
	lock int

	calls    atomic.Int64
	lastCall atomic.Int64 // in Unix nanoseconds
	// hasGarbage says that a large call has left memory to give back.
	hasGarbage atomic.Bool
	// waiting counts the threads that wait for a call.
	waiting atomic.Int32

	// serving is held for reading by each call, so that taking it waits for them all.
	serving   sync.RWMutex
	leaveOnce sync.Once
	leaving   chan struct{} // closed by leave
}

// Serve is the main function of a resident that [Start] started in a runtime folder.
func Serve(dir string) error {
	binary, err := os.Executable()
	if err != nil {
		return err
	}
	// No worker or git that outlives this process is to keep these open.
	syscall.CloseOnExec(lockFD)
	syscall.CloseOnExec(socketFD)
	debug.SetGCPercent(heapGrowth)

	s := &server{
		engine:   hook.NewEngine(binary),
		binary:   binary,
		identity: relay.Identity(binary),
		view:     ownView(),
		started:  time.Now().UTC(),
		socket:   socketPath(dir),
		lock:     lockFD,
		leaving:  make(chan struct{}),
	}
	s.socketFile, _ = os.Lstat(s.socket)
	s.lastCall.Store(s.started.UnixNano())
	go s.watch()
	go s.accept()

	<-s.leaving
	// With the lock given up, no hook can kill this process if a call is stuck.
	time.AfterFunc(longestCall, func() { os.Exit(1) })
	s.serving.Lock()
	s.engine.Close()
	return nil
}

func (s *server) info() Info {
	return Info{PID: os.Getpid(), Version: builtin.Version, Started: s.started, Calls: s.calls.Load(), Socket: s.socket}
}

// ownsSocket reports whether the socket's path still leads to this process.
func (s *server) ownsSocket() bool {
	current, err := os.Lstat(s.socket)
	return err == nil && s.socketFile != nil && os.SameFile(s.socketFile, current)
}

// leave stops taking calls, and makes way for the next resident.
func (s *server) leave() {
	s.leaveOnce.Do(func() {
		if s.ownsSocket() {
			_ = os.Remove(s.socket)
		}
		_ = syscall.Close(s.lock)
		close(s.leaving)
	})
}

// accept answers each call on the thread that the kernel woke for it. Going
// through Go's poller and another goroutine would wake two threads more.
//
// The last thread to stop waiting starts another, so that a slow call holds up
// no other. A thread ends when it has answered, and finds enough others waiting.
func (s *server) accept() {
	for s.joinWaiting() {
		fd, err := acceptCaller(socketFD)
		stillWaiting := s.waiting.Add(-1)
		if stillWaiting == 0 {
			go s.accept()
		}
		switch {
		case err == nil:
			s.serve(fd)
		case errors.Is(err, syscall.EINTR), errors.Is(err, syscall.ECONNABORTED):
			// The socket is still good.
		default:
			s.leave()
			return
		}
	}
}

// joinWaiting counts this thread among those that wait, unless there are enough.
func (s *server) joinWaiting() bool {
	for {
		waiting := s.waiting.Load()
		if waiting >= maxWaiting {
			return false
		}
		if s.waiting.CompareAndSwap(waiting, waiting+1) {
			return true
		}
	}
}

// watch leaves when the resident is idle, or its socket is gone so that nobody
// can call. Until then it gives back the memory that large calls took.
func (s *server) watch() {
	limit := idleLimit()
	for s.ownsSocket() && s.idleFor() < limit {
		time.Sleep(min(limit/2, time.Second))
		hadGarbage := s.hasGarbage.Swap(false)
		if hadGarbage {
			debug.FreeOSMemory()
		}
	}
	s.leave()
}

func (s *server) idleFor() time.Duration { return time.Since(time.Unix(0, s.lastCall.Load())) }

func idleLimit() time.Duration {
	limit, err := time.ParseDuration(os.Getenv(idleVariable))
	if err != nil || limit <= 0 {
		return defaultIdle
	}
	return limit
}
