//go:build linux || darwin

package resident

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/hookhost/hookhost/internal/harness"
	"github.com/hookhost/hookhost/internal/hook"
	"github.com/hookhost/hookhost/internal/hook/relay"
)

const (
	// A relay that sends nothing for this many seconds is given up.
	readSeconds = 30
	// After a payload larger than this, memory is given back to the system.
	largePayload = 1 << 20
)

// serve answers the one request of a connection, and closes it.
func (s *server) serve(fd int) {
	s.serving.RLock()
	defer s.serving.RUnlock()
	_ = syscall.SetsockoptTimeval(fd, syscall.SOL_SOCKET, syscall.SO_RCVTIMEO, &syscall.Timeval{Sec: readSeconds})
	conn := os.NewFile(uintptr(fd), "relay")
	defer conn.Close()

	// This comes first, since the hook is still busy reading its payload.
	seesTheSame := s.view.isSharedBy(fd)
	request, err := readRequest(conn)
	if err != nil {
		return
	}
	beats := startHeartbeat(conn, longestCall)
	finish := func(response []byte) {
		beats.stop()
		_, _ = conn.Write(response)
		_ = conn.Close() // now, since serve doesn't return from a call that hangs
	}
	send := func(reply []byte) { finish(relay.AppendField([]byte{relay.Reply}, reply)) }
	answered := s.answer(request, seesTheSame, send)
	if !answered {
		finish([]byte{relay.Decline})
	}
}

// answer sends the reply to a request, unless it declines. seesTheSame says that
// the caller has this process's view of the files.
func (s *server) answer(request relay.Request, seesTheSame bool, send func(reply []byte)) (answered bool) {
	switch request.Args[0] {
	case hookVerb:
		if !seesTheSame {
			s.giveWayIfIdle()
			return false
		}
		return s.answerHook(request, send)
	case stopVerb:
		s.leave()
	}
	info, err := json.Marshal(s.info())
	if err != nil {
		return false
	}
	send(info)
	return true
}

// giveWayIfIdle lets a refused hook start a resident of its own. Otherwise one
// that a short-lived sandbox started would slow all other hooks until it left.
func (s *server) giveWayIfIdle() {
	if s.idleFor() > giveWayAfter {
		s.leave()
	}
}

func (s *server) answerHook(request relay.Request, send func(reply []byte)) (answered bool) {
	if request.Identity == relay.AnyBuild {
		request.Identity = relay.Identity(s.binary)
	}
	if request.Identity != s.identity { // as after an upgrade; the hook will start its own build
		s.leave()
		return false
	}
	flags, err := harness.ParseFlags(request.Args[1:])
	if err != nil { // the cold path can print the error
		return false
	}
	s.calls.Add(1)
	s.lastCall.Store(time.Now().UnixNano())
	if len(request.Payload) > largePayload {
		s.hasGarbage.Store(true)
	}
	delivery := hook.Delivery{
		Flags:   flags,
		Payload: request.Payload,
		Env:     request.Env,
		Dir:     request.Dir,
		Time:    startIn(request.Ticket),
		Ticket:  request.Ticket,
	}
	hook.SendReply(s.engine, delivery, send)
	return true
}

// startIn returns when the hook with a ticket started.
func startIn(ticket string) time.Time {
	_, digits, _ := strings.Cut(ticket, ".")
	started, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return time.Now()
	}
	return hook.StartedAt(started)
}

// readRequest decodes what [relay.Request.AppendTo] wrote. Its Args are never empty.
func readRequest(conn io.Reader) (relay.Request, error) {
	fields := fieldReader{from: bufio.NewReader(conn)}
	request := relay.Request{
		Identity: string(fields.next()),
		Ticket:   string(fields.next()),
		Dir:      string(fields.next()),
		Args:     fields.nextList(),
		Env:      fields.nextList(),
		Payload:  fields.next(),
	}
	return request, fields.err
}

// fieldReader reads a request's fields. After an error each is empty.
type fieldReader struct {
	from io.Reader
	err  error
}

func (r *fieldReader) next() []byte {
	length := r.read(relay.LengthSize)
	if r.err != nil {
		return nil
	}
	return r.read(min(relay.Length(length), relay.MaxPayload))
}

// nextList reads a list. An empty one reads as one empty item.
func (r *fieldReader) nextList() []string {
	const afterItem = "\x00"
	return strings.Split(strings.TrimSuffix(string(r.next()), afterItem), afterItem)
}

func (r *fieldReader) read(size uint32) []byte {
	if r.err != nil {
		return nil
	}
	data := make([]byte, size)
	_, r.err = io.ReadFull(r.from, data)
	return data
}
