package steady

import (
	"cmp"
	"context"
	"math"
	"runtime/trace"
	"sync"
	"time"

	"github.com/steady-go/steady/internal/exact"
	"github.com/steady-go/steady/internal/limiter"
	"github.com/steady-go/steady/internal/mailbox"
	"github.com/steady-go/steady/internal/meter"
	"github.com/steady-go/steady/internal/queue"
	"github.com/steady-go/steady/internal/smooth"
	"github.com/steady-go/steady/internal/steer"
	"github.com/steady-go/steady/internal/timeline"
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
//
// In a [runtime/trace], it marks the regions steady.tick, steady.lane and, under
// Frames, steady.frame.
type Loop struct {
	steerHandle

	clock    Clock
	system   systemClock // the default clock
	limiter  limiter.Limiter
	noSpin   bool
	waited   time.Duration    // in Wait, since the frame began
	smoother *smooth.Smoother // nil unless Config.Smooth

	game        timeline.Timeline
	scale       float64 // as the game gave it
	frame       Frame
	sync        *syncState    // nil until SyncTo
	tickReal    time.Duration // Real of the latest tick
	ticksJumped int64         // the frame's tick count minus the statistics' count

	lanes            queue.Queue[*Lane]
	lanesAdded       uint64
	lanesWithNewRate []*Lane // their rates start with the next frame

	mail mailbox.Mailbox

	mu         sync.Mutex    // held to write the fields below, and to read them from another goroutine
	real       time.Duration // at the end of the current frame
	reading    time.Duration // the clock at that moment
	hasReading bool          // false before the first frame and under Advance
	meter      meter.Meter
}

// New returns a loop at time 0. The error for a field that is out of range
// matches [ErrOutOfRange].
func New(c Config) (*Loop, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	l := &Loop{
		clock:  c.Clock,
		noSpin: c.NoSpin,
		game:   timeline.New(cmp.Or(c.TickRate, defaultTickRate), capOf(c.MaxDelta), int64(c.MaxTicks)),
		scale:  1,
	}
	if l.clock == nil {
		l.system.Clock = wait.NewClock()
		l.clock = &l.system
	}
	if c.Smooth {
		l.smoother = smooth.New(c.RefreshRate)
	}
	l.limiter.SetRate(c.FrameRate)
	l.frame = Frame{Index: -1, loop: l}
	l.steerHandle = steer.NewHandle(steeredLoop{l})
	return l, nil
}

// Advance begins a frame that lasted for the given real time. It reads no
// clock and never waits. A negative time counts as 0.
func (l *Loop) Advance(elapsed time.Duration) *Frame {
	l.finish()
	l.mail.Run()
	m := measurement{limit: l.game.Cap}
	m.Elapsed = max(elapsed, 0)
	return l.begin(&m)
}

// A measurement is a frame's real time, as the driver of the loop found it.
type measurement struct {
	meter.Sample
	limit      time.Duration // the cap on this frame
	reading    time.Duration // the clock at its end
	hasReading bool
}

// begin starts the next frame. The current one must be finished.
func (l *Loop) begin(m *measurement) *Frame {
	elapsed, budget := m.Elapsed, l.game.Main.Period()
	if l.smoother != nil && !m.Server {
		elapsed = l.smoothed(elapsed)
	}
	if l.limiter.Rate() > 0 && !m.Server {
		budget = l.limiter.Period()
	}
	m.SkipStats = m.SkipStats || l.game.IgnoresNext()
	if l.sync == nil {
		l.game.Begin(elapsed, m.limit)
	} else {
		l.beginSynced(elapsed, m.limit)
	}
	l.fillFrame()

	l.mu.Lock()
	l.real = exact.Add(l.real, m.Elapsed)
	l.reading, l.hasReading = m.reading, m.hasReading
	l.meter.Add(&m.Sample, budget, l.frame.Dropped, l.frame.ticks-l.ticksJumped)
	if l.sync != nil {
		l.meter.SyncBehind, l.meter.SyncSpeed = l.sync.Behind, l.sync.speed
	}
	l.mu.Unlock()

	l.frame.Index++
	l.frame.Real, l.frame.RealDt, l.frame.Waited = l.real, exact.Seconds(m.Elapsed), m.Waited
	return &l.frame
}

// smoothed returns the real time that a frame is taken to have lasted.
func (l *Loop) smoothed(measured time.Duration) time.Duration {
	elapsed := l.smoother.Next(measured)

	// Snap near-multiples of the tick period, as for 60 Hz ticks on a 59.94 Hz screen.
	period := l.game.Main.Period()
	ticks := elapsed/period + elapsed%period*2/period
	near := ticks > 0 && ticks <= 1000 && (elapsed-ticks*period).Abs() <= elapsed/600
	if !near || l.scale != 1 || l.sync != nil || l.game.Paused() {
		return elapsed
	}
	end, following := l.game.Main.Ahead(int64(ticks))
	return l.smoother.Hold(elapsed, end-l.game.End(), following-1-l.game.End())
}

// fillFrame sets the frame's fields that depend on game time.
func (l *Loop) fillFrame() {
	f := &l.frame
	f.Time, f.Delta, f.Dropped = l.game.End(), l.game.Delta(), l.game.Dropped()
	f.Dt = exact.Seconds(l.game.Delta())
	f.ticks, f.Alpha = l.game.Position()
}

// tickDue reports whether the frame has a main tick or a lane's left to run.
func (l *Loop) tickDue() bool { return l.game.Due(&l.game.Main) || l.dueLane() != nil }

// runNext runs the earliest tick that is due. A main tick goes to yield, and a lane's
// to the lane's function. It reports false if yield does.
func (l *Loop) runNext(yield func(Tick) bool) bool {
	if lane := l.dueLane(); lane != nil && lane.grid.Next() < l.game.Main.Next() {
		lane.run()
		return true
	}
	return l.runTick(&l.game.Main, tickRegion, yield)
}

// runTick gives the next tick of grid to fn, and returns what fn does.
func (l *Loop) runTick(grid *timeline.Grid, region string, fn func(Tick) bool) bool {
	tick := l.game.StartTick(grid)
	l.tickReal = max(l.real-l.tickAge(), l.tickReal)
	if trace.IsEnabled() {
		defer trace.StartRegion(context.Background(), region).End()
	}
	more := fn(Tick{tick.Index, tick.Dt, tick.Delta, tick.Time, l.tickReal})
	l.game.EndTick()

	// Above scale 1 a frame can hold far more game time than the cap. It ends
	// once it has both simulated and taken that long, so that frames keep coming.
	if l.game.RanPastLimit() && l.hasReading && since(l.reading, l.clock.Now()) >= l.game.Limit() {
		l.dropRestOfFrame()
	}
	return more
}

// dropRestOfFrame ends the frame with the last tick that ran.
func (l *Loop) dropRestOfFrame() {
	l.game.DropRest()
	if l.sync != nil {
		l.sync.Restart()
	}
	l.refillFrame()
}

// refillFrame updates the frame and the statistics after its end has moved.
func (l *Loop) refillFrame() {
	l.fillFrame()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.meter.Correct(l.frame.Dropped, l.frame.ticks-l.ticksJumped)
}

// tickAge returns the real time from the running tick to the end of the frame.
func (l *Loop) tickAge() time.Duration {
	age, known := l.game.TickAge()
	switch {
	case !known:
		return 0
	case l.smoother != nil:
		return max(age+l.smoother.Owed(), 0)
	}
	return age
}

// finish ends the current frame. It runs the lanes that are still due, skips the
// main ticks that were not taken, and starts the rates set outside a tick.
func (l *Loop) finish() {
	for lane := l.dueLane(); lane != nil; lane = l.dueLane() {
		l.game.Main.SkipTo(lane.grid.Next())
		lane.run()
	}
	l.game.Finish()
	for i, lane := range l.lanesWithNewRate {
		lane.startRate()
		l.lanesWithNewRate[i] = nil
	}
	l.lanesWithNewRate = l.lanesWithNewRate[:0]
}

// Now returns the real time since the first frame, to stamp input with. It is
// 0 before that frame, and the last frame's Real under [Loop.Advance].
func (l *Loop) Now() time.Duration {
	l.mu.Lock()
	now, reading, hasReading := l.real, l.reading, l.hasReading
	l.mu.Unlock()
	if hasReading {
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

// Post has fn run on the loop's goroutine, between two frames, in the order of
// posting. It is how another goroutine pauses or resumes a loop or touches the
// game's state, and it wakes a loop that is asleep in [Loop.Ticks] or a [Pool].
// It never blocks. Functions wait for as long as nothing drives the loop.
func (l *Loop) Post(fn func()) {
	if fn != nil {
		l.mail.Post(fn)
	}
}

// The names of regions in a runtime/trace. A frame of Next or Advance has none,
// because it does not nest within the game's own regions, and a trace whose
// regions overlap cannot be read.
const (
	frameRegion = "steady.frame"
	tickRegion  = "steady.tick"
	laneRegion  = "steady.lane"
)
