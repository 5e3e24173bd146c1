package compat

import (
	"math/rand/v2"
	"slices"

	"github.com/solarlune/resolv"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/replay"
)

// Rain is drops that fall past posts, on the resolv collision library.
type Rain struct {
	Space   *resolv.Space
	Drops   []*resolv.Circle
	Touches int

	random *rand.Rand
}

// NewRain returns the posts, with no drops yet.
func NewRain() *Rain {
	r := &Rain{Space: resolv.NewSpace(320, 240, 16, 16), random: rand.New(rand.NewPCG(1, 2))}
	for i := range 8 {
		r.Space.Add(resolv.NewRectangle(float64(40*i+20), 150, 20, 8))
	}
	return r
}

// Tick lets the drops fall, and counts what they touch. A push makes more.
func (r *Rain) Tick(tick steady.Tick, in *input.State[string]) {
	for range 12 * in.Presses(Push) {
		drop := resolv.NewCircle(320*r.random.Float64(), 40*r.random.Float64(), 9)
		r.Space.Add(drop)
		r.Drops = append(r.Drops, drop)
	}
	r.Drops = slices.DeleteFunc(r.Drops, func(drop *resolv.Circle) bool {
		drop.Move(0, (60+drop.Position().X/4)*tick.Dt)
		drop.SelectTouchingCells(1).ForEach(func(other resolv.IShape) bool {
			if drop.IsIntersecting(other) {
				r.Touches++
			}
			return true
		})
		if drop.Position().Y > 230 {
			r.Space.Remove(drop)
		}
		return drop.Position().Y > 230
	})
}

// Hash returns a hash of the drops.
func (r *Rain) Hash() uint64 {
	var h replay.Hasher
	h.Int(int64(r.Touches))
	for _, drop := range r.Drops {
		h.Float(drop.Position().X, drop.Position().Y)
	}
	return h.Sum()
}
