package display

import (
	"os"
	"syscall"
)

func init() {
	if name := os.Getenv("DISPLAY"); !reachable(name) {
		_, _ = os.Stderr.WriteString("This example opens a window, but there is no X display (DISPLAY=\"" + name + "\"). Run it on a desktop, or under xvfb-run.\n")
		os.Exit(2)
	}
}

func reachable(name string) bool {
	if name == "" || name[0] != ':' {
		return name != "" // one on another machine is left to the engine
	}
	end := 1
	for end < len(name) && name[end] != '.' {
		end++
	}
	for _, socket := range []string{"@/tmp/.X11-unix/X", "/tmp/.X11-unix/X"} {
		fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
		// A connection that works stays open: a server resets when its last one closes.
		if err != nil || syscall.Connect(fd, &syscall.SockaddrUnix{Name: socket + name[1:end]}) == nil {
			return true
		}
		_ = syscall.Close(fd)
	}
	return false
}
