package interp

import (
	"maps"
	"time"

	"github.com/steady-go/steady"
)

// A Map is a [Value] for each of many entities, such as those of an ECS, kept beside
// the game so that no component changes. K is the ECS's own entity type, such as
// donburi.Entity. Set each entity in every tick. A new one starts still, and one that a
// whole tick has not set is forgotten. The zero value does not blend, as a zero Value
// does not.
type Map[K comparable, T any] struct {
	values map[K]Value[T]
	lerp   func(a, b T, t float64) T
	time   time.Duration // of the tick that last set a value
}

// NewMap returns an empty map. lerp is as for [New].
func NewMap[K comparable, T any](lerp func(a, b T, t float64) T) *Map[K, T] {
	return &Map[K, T]{lerp: lerp}
}

// Set is [Value.Set] for an entity.
func (m *Map[K, T]) Set(tick steady.Tick, key K, value T) {
	if m.values == nil {
		m.values = map[K]Value[T]{}
	}
	if tick.Time != m.time {
		maps.DeleteFunc(m.values, func(_ K, v Value[T]) bool { return v.stamp.time != tick.Time-tick.Delta })
		m.time = tick.Time
	}
	v, known := m.values[key]
	if !known {
		v = New(value, m.lerp)
	}
	v.Set(tick, value)
	m.values[key] = v
}

// Teleport makes an entity's next Set start afresh, with no blend from the old value.
func (m *Map[K, T]) Teleport(key K) { delete(m.values, key) }

// At is [Value.At] for an entity. It reports false for one that is not known.
func (m *Map[K, T]) At(frame *steady.Frame, key K) (T, bool) {
	v, known := m.values[key]
	return v.At(frame), known
}
