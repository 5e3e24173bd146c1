package interp

import (
	"cmp"
	"slices"
	"time"
)

const maxHistory = 4096 // values

// A History holds the recent values of one thing, by game time. On a client it
// draws an entity from a server's snapshots, at the time that a [Playback] gives. On
// a server it is lag compensation: where a target was on the shooter's screen.
//
// It holds up to 4,096 values, and allocates nothing once it is full. It is not safe
// for concurrent use.
type History[T any] struct {
	// Extrapolate is how long At extrapolates from the last two values when there is no
	// later one. After that, and by default, the value is held.
	Extrapolate time.Duration

	keep    time.Duration
	lerp    func(a, b T, t float64) T
	points  []point[T] // in time order
	now     time.Duration
	lastPut time.Duration
}

type point[T any] struct {
	time       time.Duration
	value      T
	jump, gone bool
}

// NewHistory returns an empty history that looks back by keep from its newest value.
// lerp is as for [New].
func NewHistory[T any](keep time.Duration, lerp func(a, b T, t float64) T) *History[T] {
	return &History[T]{keep: min(max(keep, 0), maxTime), lerp: lerp}
}

// Put adds the value at a game time. Values may come late, twice or out of order.
func (h *History[T]) Put(game time.Duration, value T) { h.add(point[T]{time: game, value: value}) }

// Teleport is Put for a value that is never blended with those before it.
func (h *History[T]) Teleport(game time.Duration, value T) {
	h.add(point[T]{time: game, value: value, jump: true})
}

// Remove records that the thing is gone from a game time until its next value.
func (h *History[T]) Remove(game time.Duration) { h.add(point[T]{time: game, jump: true, gone: true}) }

func (h *History[T]) add(p point[T]) {
	if p.time < -maxTime || p.time > maxTime {
		return
	}
	h.moveOn(p.time)
	i, found := h.search(p.time)
	if found {
		p.jump = p.jump || h.points[i].jump
		h.points[i] = p
		return
	}
	h.points = slices.Insert(h.points, i, p)

	// One value from before the limit stays, to blend from.
	old, _ := h.search(h.now - h.keep)
	h.points = slices.Delete(h.points, 0, max(old-1, 0))
	if last := len(h.points) - 1; last == maxHistory && h.points[last].time > h.now+h.keep {
		h.points = slices.Delete(h.points, last, last+1)
	} else if last == maxHistory {
		h.points = slices.Delete(h.points, 0, 1)
	}
}

// moveOn updates the time from which keep counts. One value that is far from the
// rest may be absurd, so it takes two.
func (h *History[T]) moveOn(game time.Duration) {
	switch {
	case len(h.points) == 0:
		h.now = game
	case (game - h.now).Abs() <= h.keep:
		h.now = max(h.now, game)
	case min(game, h.lastPut) > h.now:
		h.now = min(game, h.lastPut)
	case max(game, h.lastPut) < h.now-h.keep:
		h.now = max(game, h.lastPut)
	}
	h.lastPut = game
}

func (h *History[T]) search(game time.Duration) (int, bool) {
	return slices.BinarySearchFunc(h.points, game, func(p point[T], game time.Duration) int { return cmp.Compare(p.time, game) })
}

// At returns the value at a game time, or the nearest that there is. It looks back no
// further than the history keeps. With no values it returns the zero value.
func (h *History[T]) At(game time.Duration) T {
	value, _ := h.Find(game)
	return value
}

// Find is At, and also reports whether the thing was there: not before its first value,
// not after a Remove, and not further back than the history keeps. Use it to check a
// shot. If the time is too far back, tell the shooter, or every shot on a slow
// connection seems to miss for no reason.
func (h *History[T]) Find(game time.Duration) (value T, ok bool) {
	if len(h.points) == 0 {
		return value, false
	}
	ok = game >= h.now-h.keep
	game = min(max(game, h.now-h.keep), maxTime)
	i, found := h.search(game)
	if !found {
		i--
	}
	if i < 0 {
		return h.points[0].value, false
	}
	p := &h.points[i]
	switch {
	case p.gone:
		return h.points[max(i-1, 0)].value, false
	case game == p.time:
	case h.joins(i + 1):
		return h.blend(i+1, game), ok
	case h.Extrapolate > 0 && h.joins(i) && (i+1 == len(h.points) || !h.points[i+1].jump):
		return h.blend(i, p.time+min(game-p.time, h.Extrapolate)), ok
	}
	return p.value, ok
}

// joins reports whether point i can be blended with the one before it. Across an
// outage it cannot.
func (h *History[T]) joins(i int) bool {
	return i > 0 && i < len(h.points) && h.lerp != nil &&
		!h.points[i].jump && !h.points[i-1].gone && h.points[i].time-h.points[i-1].time <= h.keep
}

func (h *History[T]) blend(i int, game time.Duration) T {
	a, b := &h.points[i-1], &h.points[i]
	return h.lerp(a.value, b.value, float64(game-a.time)/float64(b.time-a.time))
}
