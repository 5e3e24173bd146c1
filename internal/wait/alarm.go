package wait

import (
	"math"
	"time"
)

// Forever is the length of a sleep that only Wake ends.
const Forever time.Duration = math.MaxInt64

// An Alarm is the cheap wait, for thousands of goroutines: a runtime timer that
// can be cut short. One goroutine sleeps on it; any may wake it.
type Alarm struct {
	timer *time.Timer
	woken chan struct{}
}

// NewAlarm returns an alarm that is not set.
func NewAlarm() *Alarm { return &Alarm{time.NewTimer(Forever), make(chan struct{}, 1)} }

// Sleep blocks for d, or until Wake is called.
func (a *Alarm) Sleep(d time.Duration) {
	if d <= 0 {
		return
	}
	a.timer.Reset(d)
	select {
	case <-a.timer.C:
	case <-a.woken:
	}
}

// Wake ends the current sleep, or the next if there is none.
func (a *Alarm) Wake() {
	select {
	case a.woken <- struct{}{}:
	default:
	}
}
