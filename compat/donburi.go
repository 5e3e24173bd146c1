package compat

import (
	"math/rand/v2"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/replay"
)

type (
	spark struct{ X, Speed float64 }
	fuse  struct{ Ticks int }
	trail struct{ Places []float64 }
)

var (
	sparks = donburi.NewComponentType[spark]()
	fuses  = donburi.NewComponentType[fuse]()
	trails = donburi.NewComponentType[trail]()
)

// Fireworks is a game on the donburi entity library. Its entities come and go, and
// gain components.
type Fireworks struct {
	ECS     donburi.World
	burning *donburi.Query
	random  *rand.Rand
}

// NewFireworks returns an empty sky.
func NewFireworks() *Fireworks {
	return &Fireworks{ECS: donburi.NewWorld(), burning: donburi.NewQuery(filter.Contains(sparks, fuses)), random: rand.New(rand.NewPCG(1, 2))}
}

// Tick burns the fuses. A push lights more.
func (f *Fireworks) Tick(tick steady.Tick, in *input.State[string]) {
	for range 9 * in.Presses(Push) {
		e := f.ECS.Entry(f.ECS.Create(sparks, fuses))
		sparks.Get(e).Speed, fuses.Get(e).Ticks = f.random.Float64(), 20+f.random.IntN(90)
	}
	var all []*donburi.Entry
	fuses.Each(f.ECS, func(e *donburi.Entry) { all = append(all, e) })
	for _, e := range all {
		s, left := sparks.Get(e), &fuses.Get(e).Ticks
		s.X += s.Speed * tick.Dt
		*left--
		switch {
		case *left == 0:
			e.Remove()
		case *left == 15:
			e.AddComponent(trails)
		case *left < 15:
			trails.Get(e).Places = append(trails.Get(e).Places, s.X)
		}
	}
}

// Hash returns a hash of the sparks, by donburi's own queries.
func (f *Fireworks) Hash() uint64 {
	var h replay.Hasher
	f.burning.Each(f.ECS, func(e *donburi.Entry) {
		h.Int(int64(e.Entity()), int64(fuses.Get(e).Ticks))
		h.Float(sparks.Get(e).X)
		if e.HasComponent(trails) {
			h.Float(trails.Get(e).Places...)
		}
	})
	return h.Sum()
}
