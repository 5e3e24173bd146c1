package interp

import (
	"sync"
	"time"

	"github.com/steady-go/steady"
)

const (
	maxTime = 100 * 365 * 24 * time.Hour // later times are absurd, and would overflow

	// The picture's speed changes by up to 8%, to close a gap in about 300 ms.
	maxBend, closing = 0.08, 300 * time.Millisecond
	// A picture that is further behind than this jumps.
	maxBehind = 100 * time.Millisecond
)

// A Playback chooses the moment of a server's game to draw: late enough that the next
// snapshot has nearly always arrived, and no later. It learns the connection's jitter
// and loss, and changes speed by up to 8% to follow it. After an outage it jumps.
//
// The zero value is ready. Use one for each connection, and a new one if the server's
// game time starts again. It is safe across goroutines.
type Playback struct {
	_       struct{} `state:"-"` // it is not game state
	mu      sync.Mutex
	started bool
	newest  time.Duration // game time
	arrival time.Duration // of the newest
	link    link

	// A snapshot that is far out of line may be one of a burst, or absurd, or the
	// first after the server has stalled.
	extra     time.Duration // how much later than usual the newest came, if far
	extraFrom time.Duration
	lateAt    time.Duration // when the last such snapshot came
	inBurst   bool
	early     int           // snapshots in a row that came far too early
	earlyBy   time.Duration // the last one's delay

	shown, shownAt time.Duration
	showing        bool
}

// Arrived reports that a snapshot of game time game came at real time at, on the
// timeline of [steady.Loop.Now]. Snapshots may come twice or out of order.
func (p *Playback) Arrived(game, at time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if game < 0 || game > maxTime || at < 0 || at > maxTime || p.started && game <= p.newest {
		return
	}
	delay, l := at-game, &p.link
	switch {
	case !p.started:
		p.started, l.usual, l.step, l.lag = true, delay, 50*time.Millisecond, delay+100*time.Millisecond
	case delay < l.usual-time.Second:
		if !p.believeEarly(delay) {
			return
		}
		l.shift(delay - l.usual)
	case delay > l.lag+maxBehind:
		p.cameLate(game, at)
	default:
		p.extra, p.inBurst = 0, false
		if at-p.lateAt > l.step { // the end of a burst says nothing about the path
			l.add(sample{at: at, wait: at - p.newest, step: game - p.newest})
		}
	}
	p.newest, p.arrival, p.early = game, at, 0
}

// believeEarly reports whether three snapshots agree that the server has jumped ahead.
func (p *Playback) believeEarly(delay time.Duration) bool {
	if (delay - p.earlyBy).Abs() > time.Second {
		p.early = 0
	}
	p.early++
	p.earlyBy = delay
	return p.early >= 3
}

// cameLate takes the snapshot's delay to be the new one, and keeps to that after a second.
func (p *Playback) cameLate(game, at time.Duration) {
	if p.extra == 0 {
		p.extraFrom = at
	}
	p.lateAt = at
	p.extra, p.inBurst = at-game-p.link.usual, game-p.newest > 2*(at-p.arrival)
	if since := at - p.extraFrom; since >= time.Second && since < linkWindow && !p.inBurst {
		p.link.shift(p.extra)
		p.extra = 0
	} else if since < 0 || since >= linkWindow {
		p.extraFrom = at
	}
}

// At returns the server's game time to draw in a frame. It is 0 until a snapshot has
// arrived, never goes back, and stops one snapshot's time after the newest.
func (p *Playback) At(frame *steady.Frame) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.started {
		return p.shown
	}
	now := min(max(frame.Real, 0), maxTime)
	elapsed, wanted := max(now-p.shownAt, 0), now-p.link.lag-p.extra
	next := p.shown + elapsed
	switch behind := wanted - next; {
	case !p.showing, behind > maxBehind && !p.inBurst, behind < 0 && p.extra > 0:
		next = wanted
	default:
		bend := float64(behind) / float64(max(closing, elapsed))
		next += time.Duration(float64(elapsed) * min(max(bend, -maxBend), maxBend))
	}
	p.shown, p.shownAt, p.showing = max(p.shown, min(next, p.newest+p.link.step)), now, true
	return p.shown
}
