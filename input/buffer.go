// Package input puts each input event on the tick in which it happened.
//
// A frame runs no tick, one or many, so input that is read once a frame is lost
// or repeated. Feed events to a [Buffer] as they arrive, and read them in each
// tick. Every event reaches exactly one tick: the first whose Real is at or
// after the event's time. With true timestamps that is the same tick at any
// frame rate and under any time scale.
//
// [Controls] feed buffers from keys, gamepads and touches, through [Bindings] that can
// change while the game runs.
//
// # Limits
//
// A Buffer holds up to 16,384 waiting events. Past that it merges the oldest into the
// next tick: presses, releases and movement all still count, and only their timing is
// lost. It tracks up to 16,384 active actions at once, and ignores further ones. A
// Buffer that nobody reads therefore stays under 8 MB, for actions of up to 16 bytes.
package input

import (
	"math"
	"sync"
	"time"

	"github.com/steady-go/steady"
)

// A Buffer carries events from a window or a connection to the game. A is the
// game's own name for its actions and axes.
//
// Each event has a time on the timeline of [steady.Loop.Now]. A time already past, such
// as 0, means the next tick. Events may arrive out of order; those of equal time keep
// their order. An event with a time of 0 waits for earlier ones of the same action, so
// a Release or ReleaseAll at 0 always leaves the key up.
//
// Any goroutine may add events. Call [Buffer.Tick] and [Buffer.Frame] only from the
// loop's goroutine.
type Buffer[A comparable] struct {
	mu               sync.Mutex
	arrivals         uint64
	started          bool // a tick or a frame has been read, so time 0 is past
	ticks, frames    reader[A]
	latest           table[A, time.Duration] // the last time at which each action has an event waiting
	latestReleaseAll time.Duration

	tick       steady.Tick
	tickState  State[A]
	frameCount int64 // the Index of the frame last read, plus one
	frameReal  time.Duration
	frameState State[A]
}

// NewBuffer returns an empty buffer.
func NewBuffer[A comparable]() *Buffer[A] { return new(Buffer[A]) }

// Press records that an action went down. It does nothing if the action is already
// down, so the OS's key repeat does not count as a new press.
func (b *Buffer[A]) Press(action A, at time.Duration) { b.add(press, action, 0, at) }

// Release records that an action came up.
func (b *Buffer[A]) Release(action A, at time.Duration) { b.add(release, action, 0, at) }

// Move records a relative movement, such as a mouse's. Here and in the
// methods below, a NaN or an infinity is ignored.
func (b *Buffer[A]) Move(axis A, delta float64, at time.Duration) { b.add(move, axis, delta, at) }

// SetAxis records the value of an axis that centres at 0, such as a stick.
func (b *Buffer[A]) SetAxis(axis A, value float64, at time.Duration) { b.add(setAxis, axis, value, at) }

// SetPosition records the value of an axis with no centre, such as a cursor
// coordinate. [Buffer.ReleaseAll] does not reset it.
func (b *Buffer[A]) SetPosition(axis A, value float64, at time.Duration) {
	b.add(setPosition, axis, value, at)
}

// ReleaseAll releases every action and returns every stick to 0. Call it when
// the window loses focus, because the real releases will never arrive.
func (b *Buffer[A]) ReleaseAll(at time.Duration) {
	var none A
	b.add(releaseAll, none, 0, at)
}

// Discard drops the presses and movement that no tick has read yet. Call it when a
// pause ends, so that the click on "Resume" does not fire a gun. In the next tick, a
// key that is still held is Down, and one that was let go is Released.
func (b *Buffer[A]) Discard() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ticks.catchUp(math.MaxInt64)
	b.ticks.sums.discard()
}

// Tick returns the input of a tick, which is valid until the next. Asking again
// for the same tick gives the same state. Give each lane that reads input a
// Buffer of its own.
func (b *Buffer[A]) Tick(tick steady.Tick) *State[A] {
	if tick == b.tick && tick.Dt != 0 {
		return &b.tickState
	}
	b.tick = tick
	b.mu.Lock()
	defer b.mu.Unlock()
	b.started = true
	b.latest.keep(func(at *time.Duration) bool { return *at > tick.Real })
	b.ticks.catchUp(tick.Real)
	b.ticks.sums.flush(&b.tickState, tick.Delta)
	b.frames.catchUp(tick.Real) // keeps its queue short if Frame is never called
	return &b.tickState
}

// Frame returns the same events as the ticks get, for code that runs once a frame,
// such as menus and mouse look. It does not consume the ticks' events, and works while
// the loop is paused. Call it in every frame: it returns everything since the last
// call. The state is valid until the next frame.
func (b *Buffer[A]) Frame(frame *steady.Frame) *State[A] {
	if frame.Index+1 == b.frameCount && frame.Real == b.frameReal {
		return &b.frameState
	}
	elapsed := max(frame.Real-b.frameReal, 0)
	b.frameCount, b.frameReal = frame.Index+1, frame.Real
	b.mu.Lock()
	defer b.mu.Unlock()
	b.started = b.started || frame.Real > 0
	b.frames.catchUp(frame.Real)
	b.frames.sums.flush(&b.frameState, elapsed)
	return &b.frameState
}

func (b *Buffer[A]) add(kind kind, action A, value float64, at time.Duration) {
	//nolint:staticcheck,gocritic // a NaN action would never be found again
	if action != action || math.IsNaN(value) || math.IsInf(value, 0) {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case kind == releaseAll && at <= 0:
		// It must also undo the presses that came before it and are not due yet.
		for _, row := range b.latest.rows {
			b.queue(reset, row.key, 0, row.value)
		}
	case kind == releaseAll:
		b.latestReleaseAll = max(b.latestReleaseAll, at)
	case kind != move: // movements add up in any order
		at = b.place(action, at)
	}
	b.queue(kind, action, value, at)
}

// place returns the time at which to queue an event. One with no time follows
// those of its action that came before it. Otherwise a release could precede
// its press, and the key would stick.
func (b *Buffer[A]) place(action A, at time.Duration) time.Duration {
	latest := b.latest.find(action)
	if at <= 0 && b.started {
		at = b.latestReleaseAll
		if latest != nil {
			at = max(at, *latest)
		}
	}
	if latest == nil && at > 0 && len(b.latest.rows) < maxActions {
		latest = b.latest.insert(action)
	}
	if latest != nil {
		*latest = max(*latest, at)
	}
	return at
}

func (b *Buffer[A]) queue(kind kind, action A, value float64, at time.Duration) {
	b.arrivals++
	e := event[A]{at: at, arrival: b.arrivals, value: value, action: action, kind: kind}
	b.ticks.add(e)
	b.frames.add(e)
}
