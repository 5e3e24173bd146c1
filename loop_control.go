package steady

import (
	"fmt"
	"time"

	"github.com/steady-go/steady/internal/loopconfig"
)

// Pause stops game time. Frames go on, with a Dt of 0 and no ticks.
func (l *Loop) Pause() {
	l.game.SetPaused(true)
	l.correctFrame()
}

// Resume undoes [Loop.Pause]. The time spent paused is not made up.
func (l *Loop) Resume() {
	l.game.SetPaused(false)
	l.correctFrame()
}

// Paused reports whether the loop is between [Loop.Pause] and [Loop.Resume].
func (l *Loop) Paused() bool { return l.game.Paused() }

// PauseFor stops game time for a length of real time, as in a hit-stop. Of two
// that overlap, the later end counts. It is independent of [Loop.Pause].
//
// An interpolated frame draws one tick late, so a hit-stop that is set in the tick of
// the hit freezes the picture before the hit. Set it in the next tick.
func (l *Loop) PauseFor(d time.Duration) {
	l.game.Freeze(d)
	l.correctFrame()
}

// Step makes the next frame of a paused loop run exactly one main tick. It
// does nothing unless the loop is paused.
func (l *Loop) Step() { l.game.Step() }

// ResetDelta makes the next frame's Dt 0, however long it took to come. Call it
// after loading a level. That frame's real time shows in its Dropped, but not
// in the statistics. Game time is not reset.
func (l *Loop) ResetDelta() { l.game.IgnoreNext() }

// SetScale sets how many seconds of game time pass in a second of real time,
// from 0 to 1000. It changes how often ticks come, never their Dt, so for even
// slow motion, draw through package interp.
//
// Above scale 1, a frame whose ticks have run for as long as the cap drops the rest of
// its time, so that frames keep coming.
func (l *Loop) SetScale(scale float64) error {
	if !(scale >= 0 && scale <= maxScale) {
		return loopconfig.RangeError("the scale", fmt.Sprint(scale), "from 0 to 1000")
	}
	l.scale = scale
	l.applyScale(l.speed())
	l.correctFrame()
	return nil
}

// Scale returns the scale last set; it starts at 1.
func (l *Loop) Scale() float64 { return l.scale }

// SetTickRate changes the rate of the main ticks. The new rate counts from the
// last tick. Ticks that this would put in the past are left out, and the next
// tick's Delta covers them.
func (l *Loop) SetTickRate(rate float64) error {
	if err := loopconfig.CheckRate("TickRate", rate); err != nil {
		return err
	}
	l.game.SetTickRate(rate)
	l.correctFrame()
	return nil
}

// TickRate returns the tick rate last set.
func (l *Loop) TickRate() float64 { return l.game.Main.Rate() }

// SetFrameRate changes the frame limit, starting with the next wait. 0 means
// no limit.
func (l *Loop) SetFrameRate(rate float64) error {
	if err := loopconfig.CheckFrameRate(rate); err != nil {
		return err
	}
	l.limiter.SetRate(rate)
	return nil
}

// FrameRate returns the frame limit, or 0 if there is none.
func (l *Loop) FrameRate() float64 { return l.limiter.Rate() }

// SetMaxDelta changes the cap, starting with the next frame. It takes the same
// values as [Config.MaxDelta].
func (l *Loop) SetMaxDelta(d time.Duration) error {
	if err := loopconfig.CheckMaxDelta(d); err != nil {
		return err
	}
	l.game.Cap = capOf(d)
	return nil
}

// MaxDelta returns the cap, or [NoCap].
func (l *Loop) MaxDelta() time.Duration {
	if l.game.Cap == capOf(NoCap) {
		return NoCap
	}
	return l.game.Cap
}

// correctFrame follows a change that, made inside a tick, moves the frame's end.
func (l *Loop) correctFrame() {
	if l.game.InTick() {
		l.refillFrame()
	}
}
