package steady

import (
	"cmp"
	"math"
	"sync"
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/queue"
	"github.com/steady-go/steady/internal/smooth"
	"github.com/steady-go/steady/internal/wait"
)

// A Loop turns real time into frames and ticks. Make one with [New], and drive
// it in one of four ways:
//
//   - [Loop.Frames] runs the loop for you. Most games want this.
//   - [Loop.Ticks] does the same for a server, which has no frames. For
//     thousands of loops, use a [Pool].
//   - [Loop.Next] is for a loop that you or an engine run.
//   - [Loop.Advance] is for when you measure the time too.
//
// A Loop belongs to one goroutine, except that [Loop.Now], [Loop.Stats] and
// [Loop.Post] are safe from any. It starts no goroutine, and there is nothing
// to close.
type Loop struct {
	clock    Clock
	system   systemClock // the default clock, kept here to save a server a cache miss
	maxDelta time.Duration
	maxTicks int64
	smoother *smooth.Smoother // nil unless Config.Smooth

	main       series
	lanes      queue.Queue[*Lane]
	lanesAdded uint64
	retuned    []*Lane // their new rates start with the next frame

	// The current frame.
	frame      Frame
	flow       flow
	start, end time.Duration // game time
	carry      uint64        // of end
	dropped    time.Duration
	firstTick  int64 // index of its first main tick
	stepping   bool  // it is a single step
	inTick     bool
	tickTime   time.Duration // Time of the tick being run
	tickReal   time.Duration // Real of the latest tick

	// Decisions about the next frame.
	next        speed
	scale       float64 // as the game gave it
	step, reset bool
	mail        mailbox

	mu      sync.Mutex    // held to write the rest, and to read it from another goroutine
	real    time.Duration // at the end of the current frame
	reading time.Duration // the clock at that moment
	clocked bool          // the frame was measured on the clock, so reading is valid
	meter   meter

	// A room needs nothing from here on, so a pool does not load it.
	limiter limiter
	alarm   wait.Alarm // of Ticks
}

// New returns a loop at time 0. The error for a field that is out of range
// matches [ErrOutOfRange].
func New(c Config) (*Loop, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	l := &Loop{
		clock:    c.Clock,
		maxDelta: cmp.Or(c.MaxDelta, defaultMaxDelta),
		maxTicks: int64(c.MaxTicks),
		limiter:  limiter{spin: !c.NoSpin},
		main:     newSeries(cmp.Or(c.TickRate, defaultTickRate), 0),
		next:     speed{scale: exact.Ratio{Num: 1, Den: 1}},
		scale:    1,
	}
	if l.clock == nil {
		l.clock, l.system.epoch = &l.system, time.Now()
	}
	if l.maxDelta == NoCap {
		l.maxDelta = math.MaxInt64
	}
	if c.Smooth {
		l.smoother = smooth.New(c.RefreshRate)
	}
	l.limiter.setRate(c.FrameRate)
	l.flow.speed = l.next
	l.frame = Frame{Index: -1, loop: l}
	return l, nil
}

// Advance begins a frame that lasted for the given real time. It reads no
// clock and never waits. A negative time counts as 0.
func (l *Loop) Advance(elapsed time.Duration) *Frame {
	l.finish()
	l.mail.deliver()
	return l.begin(&measurement{elapsed: max(elapsed, 0), limit: l.maxDelta})
}

// Now returns the real time since the first frame, to stamp input with. It is
// 0 before that frame, and the last frame's Real under [Loop.Advance].
func (l *Loop) Now() time.Duration {
	l.mu.Lock()
	now, reading, clocked := l.real, l.reading, l.clocked
	l.mu.Unlock()
	if clocked {
		now = exact.Add(now, since(reading, l.clock.Now()))
	}
	return now
}

// since returns the time between two readings of a clock that may step back.
func since(then, now time.Duration) time.Duration {
	if now <= then {
		return 0
	}
	return time.Duration(min(uint64(now-then), math.MaxInt64))
}

// A measurement is what the driver of a loop knows about a frame's real time.
type measurement struct {
	elapsed time.Duration
	limit   time.Duration // the cap on this frame
	void    bool          // elapsed says nothing about how the game runs

	clocked bool // the rest is known
	reading time.Duration
	work    time.Duration // the part of elapsed not spent waiting
	waited  time.Duration // the rest of it
	late    time.Duration // how long after its deadline the frame began
	serving bool          // it is a wake-up of a server, which draws nothing
}

// begin starts the next frame. The current one must be finished.
func (l *Loop) begin(m *measurement) *Frame {
	elapsed := m.elapsed
	if l.smoother != nil && !m.serving {
		elapsed = l.smoothed(elapsed)
	}
	kept := min(elapsed, m.limit)
	if l.reset {
		kept, m.void = 0, true
	}
	l.dropped = elapsed - kept

	l.start, l.firstTick, l.stepping = l.end, l.main.index, l.step
	if l.flow.plain() && l.next.plain() && !l.step && l.maxTicks == 0 && kept < exact.Horizon-l.end {
		// The usual frame, which is the other branch with all that is idle left out.
		l.flow.game, l.flow.length = l.end, kept
		l.end += kept
		l.publish()
	} else {
		l.flow.follow(l.end, l.carry, &l.next)
		l.flow.length = elapsed
		l.flow.pass(l.dropped)
		l.settle()
	}

	l.mu.Lock()
	l.real = exact.Add(l.real, m.elapsed)
	l.reading, l.clocked = m.reading, m.clocked
	l.meter.add(m, l.dropped, l.budget(m))
	l.meter.ticks = l.frame.ended
	l.mu.Unlock()

	l.next.hold, l.step, l.reset = 0, false, false
	l.frame.Index++
	l.frame.Real, l.frame.RealDt = l.real, exact.Seconds(m.elapsed)
	l.frame.Waited = m.waited
	return &l.frame
}

// settle works out where the frame ends in game time, when it begins and again
// after each tick that changes its course.
func (l *Loop) settle() {
	switch {
	case !l.stepping:
		l.end, l.carry = l.flow.end()
		if l.maxTicks > 0 {
			l.limitTicks()
		}
	case l.main.index == l.firstTick:
		l.end, l.carry = min(l.main.Next, exact.Horizon), 0
	}
	l.publish()
	if l.inTick { // the frame has been counted already
		l.mu.Lock()
		l.meter.ticks = l.frame.ended
		l.mu.Unlock()
	}
}

// publish sets the frame's fields that follow from where it ends.
func (l *Loop) publish() {
	ended, last, next := l.main.around(l.end)
	f := &l.frame
	f.ended = ended
	f.Time, f.Delta, f.Dropped = l.end, l.end-l.start, l.dropped
	f.Dt = exact.Seconds(f.Delta)
	f.Alpha = float64(l.end-last) / float64(next-last)
}

// limitTicks drops the earliest real time of a frame that has too many ticks,
// so that it ends with the last one allowed.
func (l *Loop) limitTicks() {
	allowed := max(l.maxTicks-(l.main.index-l.firstTick), 0)
	if l.main.Due(l.end) <= allowed {
		return
	}
	ticks := l.main.Cadence
	ticks.Skip(allowed)
	excess := l.flow.length - l.flow.until(ticks.Last)
	l.flow.length -= excess
	l.dropped += excess
	if l.inTick { // the frame has been counted already
		l.mu.Lock()
		l.meter.drop(excess)
		l.mu.Unlock()
	}
	l.end, l.carry = l.flow.end()
}

// finish ends the current frame: it runs the lanes that are still due, skips
// the main ticks that were not taken, and starts the rates set outside a tick.
func (l *Loop) finish() {
	for lane := l.dueLane(); lane != nil; lane = l.dueLane() {
		l.main.skipTo(lane.ticks.Next)
		lane.run()
	}
	l.inTick = false // a tick that panicked never left
	if l.main.Next <= l.end {
		l.main.skipTo(l.end)
	}
	if l.main.wanted != l.main.rate {
		l.main.adopt(l.end)
	}
	if len(l.retuned) > 0 {
		for _, lane := range l.retuned {
			lane.adopt()
		}
		clear(l.retuned)
		l.retuned = l.retuned[:0]
	}
}

// gameNow returns the game time at which a decision made now takes effect.
func (l *Loop) gameNow() time.Duration {
	if l.inTick {
		return l.tickTime
	}
	return l.end
}

// budget returns the real time that a frame's work may take.
func (l *Loop) budget(m *measurement) time.Duration {
	if !m.serving && l.limiter.rate > 0 {
		return l.limiter.frames.Period()
	}
	return l.main.Period()
}
