package timer

import (
	"math"
	"sort"
	"time"

	"github.com/steady-go/steady/internal/exact"
)

// A Playback says what an [Animation] does after its last sprite.
type Playback int

// The kinds of playback.
const (
	Repeat   Playback = iota // start again
	Once                     // stay on the last sprite
	PingPong                 // go back to the first, then start again
)

// An Animation picks which sprite of a sequence to show. Copies play independently, so
// one can be the template for many. The zero value shows sprite 0.
type Animation struct {
	ends    []time.Duration // when each step of one cycle ends
	sprites int
	timer   Timer

	// The last Advance began this far into a cycle, and finished this many.
	from   time.Duration
	cycles int
	first  bool // it was the first in which time passed
	begun  bool
}

// NewAnimation returns an animation that shows each sprite for its duration.
// One with a duration of 0 or less is skipped.
func NewAnimation(playback Playback, durations ...time.Duration) Animation {
	a := Animation{sprites: len(durations)}
	steps := a.sprites
	if playback == PingPong {
		steps += max(a.sprites-2, 0)
	}
	var end time.Duration
	for i := range steps {
		end = exact.Add(end, max(durations[a.spriteOf(i)], 0))
		a.ends = append(a.ends, end)
	}
	a.timer = Timer{period: end, once: playback == Once}
	return a
}

// Advance lets time pass.
func (a *Animation) Advance(elapsed time.Duration) {
	a.first = !a.begun && elapsed > 0
	a.begun = a.begun || a.first
	a.from = a.timer.elapsed
	a.cycles = a.timer.Advance(elapsed)
}

// Entered returns how many times the last Advance came to a sprite, including
// one that a long step passed over. Use it for footsteps and hit boxes, which a
// test on [Animation.Sprite] misses at a low frame rate. The first sprite is
// entered when time first passes.
func (a *Animation) Entered(sprite int) (times int) {
	var start time.Duration
	for step, end := range a.ends {
		if a.spriteOf(step) == sprite && end > start {
			times += a.crossings(start)
		}
		start = end
	}
	return times
}

// crossings returns how often the last Advance reached a place in the cycle.
func (a *Animation) crossings(place time.Duration) (n int) {
	if !a.timer.once {
		n = a.cycles
	}
	if a.from >= place && !a.first {
		n--
	}
	if a.timer.elapsed >= place && n < math.MaxInt {
		n++
	}
	return n
}

// Sprite returns the index of the sprite to show.
func (a *Animation) Sprite() int {
	if len(a.ends) == 0 {
		return 0
	}
	return a.spriteOf(sort.Search(len(a.ends)-1, func(i int) bool { return a.ends[i] > a.timer.elapsed }))
}

// Done reports whether an animation that plays [Once] has ended.
func (a *Animation) Done() bool { return a.timer.Done() }

// Reset goes back to the start.
func (a *Animation) Reset() {
	a.timer.Reset()
	a.from, a.cycles, a.first, a.begun = 0, 0, false, false
}

func (a *Animation) spriteOf(step int) int { return min(step, 2*(a.sprites-1)-step) }
