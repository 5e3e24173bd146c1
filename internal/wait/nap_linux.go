package wait

import (
	"errors"
	"time"

	"golang.org/x/sys/unix"
)

const (
	precise   = true
	maxMargin = 500 * time.Microsecond
)

// nap sleeps on a high-resolution kernel timer. The runtime's own timers wait
// in epoll, in whole milliseconds.
func nap(d time.Duration) error {
	span := unix.NsecToTimespec(int64(d))
	if err := unix.ClockNanosleep(unix.CLOCK_MONOTONIC, 0, &span, nil); !errors.Is(err, unix.EINTR) {
		return err
	}
	return nil
}
