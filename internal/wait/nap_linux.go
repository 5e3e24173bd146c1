package wait

import (
	"errors"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const precise = true

// An osTimer is a timerfd in the runtime's poller. The runtime's own timers
// wait in whole milliseconds, and during a blocking nanosleep its monitor
// thread polls, which costs a tenth of a core.
type osTimer struct {
	file *os.File // closes itself when collected
	conn syscall.RawConn
	poll func(fd uintptr) bool // made once, so that a nap allocates nothing

	span  unix.ItimerSpec
	armed bool
	errno syscall.Errno
}

func (t *osTimer) nap(d time.Duration) error {
	if t.file == nil {
		if err := t.open(); err != nil {
			return err
		}
	}
	t.span.Value, t.armed = unix.NsecToTimespec(int64(d)), false
	// While every processor is busy, the runtime looks at its poller only every
	// 10 ms, but at its own timers whenever it switches goroutines.
	if err := t.file.SetReadDeadline(time.Now().Add(d)); err != nil {
		return err
	}
	if err := t.conn.Read(t.poll); err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
		return err
	}
	if t.errno != 0 {
		return t.errno
	}
	return nil
}

// arm is called once before the poller waits and once after. Setting the timer
// clears its count, so it need never be read. The call cannot block, and a raw
// one leaves the monitor thread asleep.
func (t *osTimer) arm(fd uintptr) (done bool) {
	if t.armed {
		return true
	}
	t.armed = true
	_, _, t.errno = unix.RawSyscall6(unix.SYS_TIMERFD_SETTIME, fd, 0, uintptr(unsafe.Pointer(&t.span)), 0, 0, 0)
	return t.errno != 0
}

func (t *osTimer) open() error {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return err
	}
	t.file, t.poll = os.NewFile(uintptr(fd), "timerfd"), t.arm
	if t.conn, err = t.file.SyscallConn(); err != nil {
		t.close()
	}
	return err
}

func (t *osTimer) close() {
	if t.file != nil {
		_ = t.file.Close() // nothing was written
		t.file, t.conn = nil, nil
	}
}
