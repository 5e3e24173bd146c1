package wait

import (
	"errors"
	"time"

	"golang.org/x/sys/unix"
)

const precise = true

// nap sleeps on a kqueue timer. NOTE_CRITICAL exempts it from the timer
// coalescing that delays an ordinary sleep.
func (*osTimer) nap(d time.Duration) error {
	queue, err := unix.Kqueue()
	if err != nil {
		return err
	}
	defer unix.Close(queue) //nolint:errcheck // nothing was written
	events := [1]unix.Kevent_t{{
		Filter: unix.EVFILT_TIMER,
		Flags:  unix.EV_ADD | unix.EV_ONESHOT,
		Fflags: unix.NOTE_NSECONDS | unix.NOTE_CRITICAL,
		Data:   int64(d),
	}}
	_, err = unix.Kevent(queue, events[:], events[:], nil)
	switch {
	case errors.Is(err, unix.EINTR):
		return nil
	case err == nil && events[0].Flags&unix.EV_ERROR != 0:
		return unix.Errno(events[0].Data)
	}
	return err
}

// An osTimer holds nothing between naps here.
type osTimer struct{}

func (*osTimer) close() {}
