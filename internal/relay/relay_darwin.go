package relay

import "syscall"

// Address returns the name of the socket in a folder.
func Address(dir string) string { return dir + "/" + SocketName }

func modified(info *syscall.Stat_t) int64 { return info.Mtimespec.Nano() }
