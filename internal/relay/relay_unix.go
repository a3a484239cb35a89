//go:build linux || darwin

package relay

import "syscall"

// patience is how long the resident may go without a beat.
var patience = syscall.Timeval{Sec: 1, Usec: 500_000}

// Try relays a `hook` command. It returns only if the cold path must answer.
func Try(args []string, binary string) {
	if Last.Made || len(args) == 0 || args[0] != "hook" {
		return
	}
	Last.Made = true
	if setting, _ := syscall.Getenv("HOOKHOST_RESIDENT"); setting == "0" {
		return
	}
	socket, ok := Connect()
	if Last.Absent = !ok; !ok {
		return
	}
	var now syscall.Timeval
	_ = syscall.Gettimeofday(&now)
	Last.Ticket = decimal(int64(syscall.Getpid())) + "." + decimal(now.Nano())
	payload, whole := readAll(0, MaxPayload)
	if Last.Payload = payload; !whole {
		_ = syscall.Close(socket)
		return
	}
	reply, ok := Ask(socket, Identity(binary), args, payload)
	if Last.Absent = !ok; ok {
		_ = writeAll(1, reply)
		syscall.Exit(0)
	}
}

// Folder returns the runtime folder.
func Folder() string {
	if dir, _ := syscall.Getenv("XDG_RUNTIME_DIR"); dir != "" && dir[0] == '/' {
		return dir + "/hookhost"
	}
	dir, _ := syscall.Getenv("TMPDIR")
	if dir == "" || dir[0] != '/' {
		dir = "/tmp"
	}
	return dir + "/hookhost-" + decimal(int64(syscall.Geteuid()))
}

// Private reports whether a path is of a kind, the user's, and closed to others.
func Private(path string, kind uint32) bool {
	var info syscall.Stat_t
	return syscall.Lstat(path, &info) == nil && int(info.Uid) == syscall.Geteuid() && uint32(info.Mode)&(syscall.S_IFMT|0o077) == kind //nolint:unconvert // it is narrower on macOS
}

// Identity changes whenever the file at a path does.
func Identity(binary string) string {
	var info syscall.Stat_t
	if syscall.Stat(binary, &info) != nil {
		return ""
	}
	return decimal(int64(info.Ino>>1)) + "." + decimal(int64(info.Ino&1)) + "." + decimal(info.Size) + "." + decimal(modified(&info))
}

// Connect returns a socket to the resident, if one is there and the user's own.
func Connect() (socket int, ok bool) {
	dir := Folder()
	if !Private(dir, syscall.S_IFDIR) || !Private(dir+"/"+SocketName, syscall.S_IFSOCK) {
		return 0, false
	}
	socket, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return 0, false
	}
	_ = syscall.SetsockoptTimeval(socket, syscall.SOL_SOCKET, syscall.SO_SNDTIMEO, &patience)
	_ = syscall.SetsockoptTimeval(socket, syscall.SOL_SOCKET, syscall.SO_RCVTIMEO, &patience)
	if syscall.Connect(socket, &syscall.SockaddrUnix{Name: Address(dir)}) != nil {
		_ = syscall.Close(socket)
		return 0, false
	}
	return socket, true
}

// Ask sends one request and closes the socket. A resident that has frozen is
// killed, since it may hold a session's lock.
func Ask(socket int, identity string, args []string, payload []byte) (reply []byte, ok bool) {
	cwd, _ := syscall.Getwd()
	request := make([]byte, 0, 8<<10+len(payload))
	for _, field := range [...]string{identity, Last.Ticket, cwd, joined(args), joined(syscall.Environ())} {
		request = AppendField(request, field)
	}
	err := writeAll(socket, AppendField(request, payload))
	buffer := request[:cap(request)]
	for err == nil && !ok {
		var n int
		if n, err = read(socket, buffer); n <= 0 {
			break
		}
		for reply = append(reply, buffer[:n]...); len(reply) > 0 && reply[0] == Beat; {
			reply = reply[1:]
		}
		ok = len(reply) >= 5 && reply[0] == Reply && len(reply)-5 == int(reply[1])<<24|int(reply[2])<<16|int(reply[3])<<8|int(reply[4])
	}
	if ok {
		return reply[5:], true
	}
	if _ = syscall.Close(socket); err == syscall.EAGAIN { //nolint:errorlint // package errors is out of reach
		killResident()
	}
	return nil, false
}

// killResident trusts the process id in the lock only while the lock is held.
func killResident() {
	file, err := syscall.Open(Folder()+"/"+LockName, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	text, _ := readAll(file, 32)
	pid := 0
	for _, digit := range text {
		pid = pid*10 + int(digit-'0')
	}
	if syscall.Flock(file, syscall.LOCK_SH|syscall.LOCK_NB) != nil && pid > 1 {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	_ = syscall.Close(file)
}

func read(fd int, buffer []byte) (int, error) {
	for {
		if n, err := syscall.Read(fd, buffer); err != syscall.EINTR { //nolint:errorlint // as above
			return n, err
		}
	}
}

func readAll(fd, limit int) (data []byte, whole bool) {
	for data = make([]byte, 0, 4<<10); len(data) <= limit; {
		if len(data) == cap(data) {
			data = append(make([]byte, 0, 8*len(data)), data...)
		}
		n, err := read(fd, data[len(data):cap(data)])
		if n <= 0 {
			return data, err == nil
		}
		data = data[:len(data)+n]
	}
	return data, false
}

func writeAll(fd int, data []byte) error {
	for len(data) > 0 {
		n, err := syscall.Write(fd, data)
		if err != nil && err != syscall.EINTR { //nolint:errorlint // as above
			return err
		}
		data = data[max(n, 0):]
	}
	return nil
}

func joined(texts []string) string {
	b := make([]byte, 0, 4<<10)
	for _, text := range texts {
		b = append(append(b, text...), 0)
	}
	return string(b)
}

func decimal(n int64) string {
	if n < 10 {
		return string(rune('0' + max(n, 0)))
	}
	return decimal(n/10) + decimal(n%10)
}
