package wait

import (
	"math"
	"sync"
	"sync/atomic"
	"time"
)

// Forever is the deadline of a sleep that only Ring ends.
const Forever time.Duration = math.MaxInt64

// An Alarm is the cheap wait, for thousands of goroutines that each wake at a
// steady rate. Resetting a timer for each wake-up, or selecting on a second
// channel, costs about half as much again as a ticker. So an Alarm is one
// ticker, left alone for as long as it fires close to the deadlines.
//
// One goroutine sleeps; any may ring.
type Alarm struct {
	epoch  time.Time
	ticker *time.Ticker
	state  atomic.Int32
	ring   sync.Mutex    // held while Ring resets the ticker
	slack  time.Duration // how late the ticker may be before it is reset
	fires  time.Duration // when it fires next; negative if unknown
	period time.Duration

	// Ringing the ticker takes a nanosecond, and in a synctest bubble that
	// nanosecond may never pass. There the Alarm rings through a channel.
	bell chan struct{}
}

const (
	awake = iota
	asleep
	rung
)

// Start readies the Alarm for times that count from epoch. It must be stopped.
func (a *Alarm) Start(epoch time.Time) {
	a.ring.Lock()
	defer a.ring.Unlock()
	a.epoch, a.ticker, a.fires = epoch, time.NewTicker(Forever), -1
	if Simulated() {
		a.bell = make(chan struct{}, 1)
	} else {
		a.slack = 2 * time.Millisecond // twice the step of the runtime's timers
	}
}

// Sleep blocks from now until the deadline or a Ring, and returns the time.
// It may return early. period is the likely gap to the deadline after this one.
// woken is called first thing after blocking, to start loading cold memory.
func (a *Alarm) Sleep(now, deadline, period time.Duration, woken func()) time.Duration {
	if deadline <= now {
		return now
	}
	slack := min(a.slack, period/4)
	if a.fires < deadline || a.fires-deadline > slack {
		a.set(now, deadline-now)
	}
	switch {
	case !a.state.CompareAndSwap(awake, asleep):
	case a.bell == nil:
		<-a.ticker.C
	default:
		select {
		case <-a.ticker.C:
		case <-a.bell:
		}
	}
	woken()
	now = time.Since(a.epoch)
	switch {
	case a.state.Swap(awake) == rung:
		a.Stop()
	case now < deadline:
		a.fires = -1
	case a.period != period && now-deadline <= slack:
		a.set(now, period) // a ticker's phase can only be set by starting it on the beat
	default:
		a.fires += a.period
	}
	return now
}

func (a *Alarm) set(now, period time.Duration) {
	a.ticker.Reset(period)
	a.fires, a.period = now+period, period
}

// Stop silences the ticker until the next Sleep. The runtime goes on firing one
// that was reset, even if nothing waits for it, and after a Ring that is a spin.
func (a *Alarm) Stop() {
	a.ring.Lock()
	defer a.ring.Unlock()
	a.ticker.Stop()
	a.fires = -1
}

// Ring ends the current sleep, or the next if there is none.
func (a *Alarm) Ring() {
	a.ring.Lock()
	defer a.ring.Unlock()
	switch {
	case a.state.Swap(rung) != asleep:
	case a.bell == nil:
		a.ticker.Reset(1)
	default:
		select {
		case a.bell <- struct{}{}:
		default:
		}
	}
}
