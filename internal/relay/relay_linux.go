package relay

import "syscall"

func init() {
	file, err := syscall.Open("/proc/self/cmdline", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	line, whole := readAll(file, 16<<10)
	_ = syscall.Close(file)
	var args []string
	for start, i := 0, 0; i < len(line); i++ {
		if line[i] == 0 {
			args, start = append(args, string(line[start:i])), i+1
		}
	}
	if whole && len(args) > 1 {
		Try(args[1:], "/proc/self/exe")
	}
}

// Address returns a name for the socket in a folder, however long its path.
func Address(dir string) string {
	if len(dir)+len(SocketName) > 100 {
		if folder, err := syscall.Open(dir, syscall.O_RDONLY|syscall.O_DIRECTORY|syscall.O_CLOEXEC, 0); err == nil {
			dir = "/proc/self/fd/" + decimal(int64(folder))
		}
	}
	return dir + "/" + SocketName
}

func modified(info *syscall.Stat_t) int64 { return info.Mtim.Nano() }
