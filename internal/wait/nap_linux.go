package wait

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const precise = true

// An osTimer makes time.Sleep precise. An idle runtime waits in its poller, for
// whole milliseconds, and a timerfd in that poller wakes it on time.
//
// The goroutine does not wait on the timerfd itself. While every processor is
// busy the poller is looked at only every 10 ms, and what it wakes goes to the back
// of the queue; a timer's goroutine goes to the front. Nor does it block in
// nanosleep, during which the runtime's monitor thread costs a tenth of a core.
type osTimer struct {
	file *os.File // keeps fd in the poller, and closes it when collected
	fd   int
}

func (t *osTimer) nap(d time.Duration) error {
	if t.file == nil {
		fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
		if err != nil {
			return err
		}
		t.file, t.fd = os.NewFile(uintptr(fd), "timerfd"), fd
	}
	// The timerfd must fire after the sleep is due. Setting it clears its count, so it
	// need never be read. A raw call cannot block, and leaves the monitor thread asleep.
	span := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(d + 5*time.Microsecond))}
	if _, _, errno := unix.RawSyscall6(unix.SYS_TIMERFD_SETTIME, uintptr(t.fd), 0, uintptr(unsafe.Pointer(&span)), 0, 0, 0); errno != 0 {
		return errno
	}
	time.Sleep(d)
	return nil
}

func (t *osTimer) close() {
	if t.file != nil {
		_ = t.file.Close() // nothing was written
		t.file = nil
	}
}
