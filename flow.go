package steady

import (
	"math"
	"time"

	"github.com/steady-go/steady/internal/exact"
)

// A speed is what the game has decided about how game time follows real time.
type speed struct {
	scale  exact.Ratio
	hold   time.Duration // real time for which game time first stands still
	paused bool
}

// plain reports whether game time simply follows real time.
func (s *speed) plain() bool { return s.scale.Num == s.scale.Den && s.hold == 0 && !s.paused }

func (s *speed) stopped() bool { return s.paused || s.scale.Num == 0 }

// A flow maps real time to game time from one moment to the end of the current
// frame. It starts where the frame does, and starts again at each tick that
// changes the speed. Its real times count from that start, so they stay small.
type flow struct {
	speed
	length time.Duration // real time from the start to the end of the frame
	game   time.Duration // game time at the start
	carry  uint64        // and the fraction of a nanosecond after it, over scale.Den
}

// end returns the game time at the end of the frame, and its carry.
func (f *flow) end() (time.Duration, uint64) {
	if f.paused || f.length <= f.hold {
		return f.game, f.carry
	}
	passed, carry := f.length-f.hold, f.carry
	if f.scale.Num != f.scale.Den {
		passed, carry = exact.MulDiv(uint64(passed), f.scale.Num, f.carry, f.scale.Den)
	}
	return f.game + min(passed, exact.Horizon-f.game), carry
}

// until returns the least real time that brings game time to t.
func (f *flow) until(t time.Duration) time.Duration {
	if t <= f.game {
		return 0
	}
	if f.stopped() {
		return math.MaxInt64
	}
	needed := t - f.game
	if num, den := f.scale.Num, f.scale.Den; num != den {
		// ⌈(needed·den − carry) / num⌉, arranged to stay unsigned.
		needed, _ = exact.MulDiv(uint64(needed-1), den, den-f.carry+num-1, num)
	}
	return exact.Add(f.hold, needed)
}

// pass moves the start forward by some real time.
func (f *flow) pass(d time.Duration) {
	f.length -= d
	f.hold = max(f.hold-d, 0)
}

// restart moves the start to game time t, which the frame must reach.
func (f *flow) restart(t time.Duration) {
	if t > f.game {
		f.pass(min(f.until(t), f.length))
		f.game, f.carry = t, 0
	}
}

// setScale changes the scale and keeps the carry's worth.
func (f *flow) setScale(scale exact.Ratio) {
	if scale != f.scale {
		carry, _ := exact.MulDiv(f.carry, scale.Den, 0, f.scale.Den)
		f.scale, f.carry = scale, uint64(carry)
	}
}

// follow turns a flow that ended at the given game time into the next frame's,
// whose length is not yet known.
func (f *flow) follow(end time.Duration, carry uint64, next *speed) {
	f.game, f.carry = end, carry
	f.setScale(next.scale)
	f.hold = max(f.hold-f.length, next.hold)
	f.paused, f.length = next.paused, 0
}
