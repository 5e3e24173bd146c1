package interp

import (
	"math"
	"reflect"

	"github.com/steady-go/steady/internal/funcs"
)

// Wrap returns a blend for a coordinate in a world whose edge at high joins the
// one at low. It goes the short way, and its result is from low up to high.
// Unless low is less than high, both finite, nothing wraps.
func Wrap[F ~float32 | ~float64](low, high F) func(a, b F, t float64) F {
	if reflect.TypeFor[F]().Kind() == reflect.Float32 {
		return funcs.As[func(a, b F, t float64) F](wrap32(edges[float32]{float32(low), float32(high)}))
	}
	return funcs.As[func(a, b F, t float64) F](wrap64(edges[float64]{float64(low), float64(high)}))
}

// Wrap2 is [Wrap] for each axis of a 2D vector.
func Wrap2[V ~[2]F, F ~float32 | ~float64](low, high V) func(a, b V, t float64) V {
	if reflect.TypeFor[F]().Kind() == reflect.Float32 {
		return funcs.As[func(a, b V, t float64) V](wrapBox32(box[float32]{float32(low[0]), float32(high[0]), float32(low[1]), float32(high[1])}))
	}
	return funcs.As[func(a, b V, t float64) V](wrapBox64(box[float64]{float64(low[0]), float64(high[0]), float64(low[1]), float64(high[1])}))
}

// These are types with a method, and not function literals, so that a world that holds one can
// be saved. Loading cannot make new generic code, so each size of float has one blend.
type (
	edges[F float32 | float64] [2]F // low and high
	box[F float32 | float64]   [4]F // the edges of each axis
)

func (e edges[F]) blend(a, b F, t float64) F { return wrap(a, b, t, e[0], e[1]) }

func (e box[F]) blend(a, b [2]F, t float64) [2]F {
	return [2]F{wrap(a[0], b[0], t, e[0], e[1]), wrap(a[1], b[1], t, e[2], e[3])}
}

func wrap32(e edges[float32]) func(a, b float32, t float64) float32 { return e.blend }
func wrap64(e edges[float64]) func(a, b float64, t float64) float64 { return e.blend }

func wrapBox32(e box[float32]) func(a, b [2]float32, t float64) [2]float32 { return e.blend }
func wrapBox64(e box[float64]) func(a, b [2]float64, t float64) [2]float64 { return e.blend }

func wrap[F float32 | float64](a, b F, t float64, low, high F) F {
	size := float64(high) - float64(low)
	if !(size > 0 && size <= math.MaxFloat64) {
		return Linear(a, b, t)
	}
	offset := math.Mod(shortWay(float64(a), float64(b), t, size)-float64(low), size)
	if offset < 0 {
		offset += size
	}
	x := F(float64(low) + offset)
	if x >= high { // by rounding
		return low
	}
	return x
}
