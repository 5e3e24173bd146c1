package interp

import (
	"slices"

	"github.com/steady-go/steady"
)

// A Slice is a [Value] for many numbers at once, such as the coordinates of
// thousands of entities laid end to end. The zero value is empty. An index out
// of range panics, as for any slice.
type Slice struct {
	prev, next []float32
	drawn      []float32 `state:"-"`
	stamp      stamp
}

// Append adds stationary values at the end.
func (s *Slice) Append(values ...float32) {
	s.prev, s.next = append(s.prev, values...), append(s.next, values...)
}

// Delete removes the values from i up to j. Those after them move down, and
// keep their motion.
func (s *Slice) Delete(i, j int) {
	s.prev, s.next = slices.Delete(s.prev, i, j), slices.Delete(s.next, i, j)
}

// Edit returns the true state for a tick to change in place. It is valid until
// the next Append or Delete.
func (s *Slice) Edit(tick steady.Tick) []float32 {
	if s.stamp.set(tick) {
		copy(s.prev, s.next)
	}
	return s.next
}

// Get returns the true state, to read.
func (s *Slice) Get() []float32 { return s.next }

// Teleport sets the values from index i on, without blending from the old ones.
func (s *Slice) Teleport(i int, values ...float32) {
	for k, value := range values {
		s.prev[i+k], s.next[i+k] = value, value
	}
}

// Shift moves the world's origin and keeps all motion. The offset repeats along the
// slice, so give one number for each coordinate of an entity.
func (s *Slice) Shift(offset ...float32) {
	for k, by := range offset {
		for i := k; i < len(s.next); i += len(offset) {
			s.prev[i] += by
			s.next[i] += by
		}
	}
}

// At is [Value.At]. The result is valid until the next At or Ahead.
func (s *Slice) At(frame *steady.Frame) []float32 { return s.blend(s.stamp.behind(frame)) }

// Ahead is [Value.Ahead]. The result is valid until the next At or Ahead.
func (s *Slice) Ahead(frame *steady.Frame) []float32 { return s.blend(s.stamp.ahead(frame)) }

func (s *Slice) blend(t float64) []float32 {
	s.drawn = slices.Grow(s.drawn[:0], len(s.next))[:len(s.next)]
	if t == 1 {
		copy(s.drawn, s.next)
	} else {
		Blend(s.drawn, s.prev, s.next, float32(t))
	}
	return s.drawn
}
