//go:build linux || darwin

package resident

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/hookhost/hookhost/internal/builtin"
	"github.com/hookhost/hookhost/internal/engine"
	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/relay"
)

const (
	defaultIdle = 30 * time.Minute
	beatEvery   = 200 * time.Millisecond
	// A call that takes longer gets no more beats, which leaves the cold path
	// time to answer before the harness gives up.
	longestCall = 24 * time.Second
	largeCall   = 1 << 20
)

type server struct {
	engine   *engine.Engine
	identity string
	info     Info
	calls    atomic.Int64
	lastCall atomic.Int64
	large    atomic.Bool // a large call has left garbage
	// leave stops taking calls, and makes way for the next resident.
	leave func()
}

// Serve is the resident's main function, started by Start for a runtime folder.
func Serve(dir string) error {
	binary, err := os.Executable()
	if err != nil {
		return err
	}
	syscall.CloseOnExec(lockFD)
	inherited := os.NewFile(socketFD, "socket")
	listener, err := net.FileListener(inherited)
	if err = errors.Join(err, inherited.Close()); err != nil {
		return err
	}
	s := &server{engine: engine.New(binary), identity: relay.Identity(binary)}
	s.info = Info{PID: os.Getpid(), Version: builtin.Version, Started: time.Now().UTC(), Socket: dir + "/" + relay.SocketName}
	bound, _ := os.Lstat(s.info.Socket)
	isOurs := func() bool {
		now, err := os.Lstat(s.info.Socket)
		return err == nil && bound != nil && os.SameFile(bound, now)
	}
	s.leave = sync.OnceFunc(func() {
		if isOurs() {
			_ = os.Remove(s.info.Socket)
		}
		_, _ = listener.Close(), syscall.Close(lockFD)
	})
	s.lastCall.Store(time.Now().UnixNano())
	go s.watch(isOurs)

	// Most calls come one at a time, and go to a goroutine whose stack has grown.
	var running sync.WaitGroup
	next := make(chan net.Conn)
	running.Go(func() {
		for conn := range next {
			s.serve(conn)
		}
	})
	for {
		conn, err := listener.Accept()
		if err != nil {
			break
		}
		select {
		case next <- conn:
		default:
			running.Go(func() { s.serve(conn) })
		}
	}
	close(next)
	s.leave()
	running.Wait()
	s.engine.Close()
	return nil
}

// watch leaves when idle, or when the socket is gone and nobody can call.
func (s *server) watch(isOurs func() bool) {
	idle, err := time.ParseDuration(os.Getenv(idleVariable))
	if err != nil || idle <= 0 {
		idle = defaultIdle
	}
	for isOurs() && time.Since(time.Unix(0, s.lastCall.Load())) < idle {
		if time.Sleep(min(idle/2, time.Second)); s.large.Swap(false) {
			debug.FreeOSMemory()
		}
	}
	s.leave()
}

func readRequest(conn net.Conn) (fields [relay.Fields][]byte, err error) {
	_ = conn.SetReadDeadline(time.Now().Add(longestCall))
	reader := bufio.NewReaderSize(conn, 8<<10)
	for i := range fields {
		var size [4]byte
		if _, err := io.ReadFull(reader, size[:]); err != nil {
			return fields, err
		}
		fields[i] = make([]byte, min(binary.BigEndian.Uint32(size[:]), relay.MaxPayload))
		if _, err := io.ReadFull(reader, fields[i]); err != nil {
			return fields, err
		}
	}
	return fields, nil
}

func split(field []byte) []string {
	return strings.Split(strings.TrimSuffix(string(field), "\x00"), "\x00")
}

func (s *server) serve(conn net.Conn) {
	defer conn.Close()
	fields, err := readRequest(conn)
	if err != nil {
		return
	}
	stopBeats := beat(conn)
	reply, ok := s.answer(fields)
	if stopBeats(); ok {
		_, _ = conn.Write(relay.AppendField([]byte{relay.Reply}, reply))
	} else {
		_, _ = conn.Write([]byte{relay.Decline})
	}
}

// beat tells the relay, until stopped, that its call is being worked on.
func beat(conn net.Conn) (stop func()) {
	var mu sync.Mutex
	var timer *time.Timer
	end := time.Now().Add(longestCall)
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(beatEvery, func() {
		mu.Lock()
		defer mu.Unlock()
		if time.Now().Before(end) {
			_, _ = conn.Write([]byte{relay.Beat})
			timer.Reset(beatEvery)
		}
	})
	return func() {
		mu.Lock()
		defer mu.Unlock()
		end = time.Time{}
		timer.Stop()
	}
}

func (s *server) answer(fields [relay.Fields][]byte) (reply []byte, ok bool) {
	identity, ticket, dir, args, env, payload := string(fields[0]), string(fields[1]), string(fields[2]), split(fields[3]), split(fields[4]), fields[5]
	if args[0] != "hook" {
		if args[0] == "stop" {
			s.leave()
		}
		info := s.info
		info.Calls = s.calls.Load()
		reply, err := json.Marshal(info)
		return reply, err == nil
	}
	if identity != s.identity {
		s.leave()
		return nil, false
	}
	dialect, event, err := harness.ParseFlags(args[1:])
	if err != nil {
		return nil, false
	}
	now := time.Now()
	s.calls.Add(1)
	if s.lastCall.Store(now.UnixNano()); len(payload) > largeCall {
		s.large.Store(true)
	}
	return s.engine.Hook(engine.Delivery{Dialect: dialect, Event: event, Payload: payload, Env: env, Dir: dir, Time: now, Ticket: ticket}), true
}
