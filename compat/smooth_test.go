package compat

import (
	"testing"
	"time"

	"github.com/jakecoffman/cp"
	"github.com/yohamta/donburi"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/tool/check"
)

// Entities are born at x = 0, move at 10 a second, and are removed at 3. donburi uses
// their numbers again.
func TestAnECSWorldIsDrawnOneTickLateWithNoStreaks(t *testing.T) {
	world, loop := donburi.NewWorld(), check.Loop(t, steady.Config{TickRate: 20})
	place, born := donburi.NewComponentType[cp.Vector](), donburi.NewComponentType[time.Duration]()
	shown, drawn := interp.NewMap[donburi.Entity](interp.XY[cp.Vector]), 0
	for range 500 {
		frame := loop.Advance(time.Second / 144)
		for tick := range frame.Ticks() {
			var old []donburi.Entity
			place.Each(world, func(e *donburi.Entry) {
				place.Get(e).X += 10 * tick.Dt
				if place.Get(e).X > 3 {
					old = append(old, e.Entity())
				}
			})
			for _, e := range old {
				world.Remove(e)
			}
			born.SetValue(world.Entry(world.Create(place, born)), tick.Time)
			place.Each(world, func(e *donburi.Entry) { shown.Set(tick, e.Entity(), *place.Get(e)) })
		}
		place.Each(world, func(e *donburi.Entry) {
			at, _ := shown.At(frame, e.Entity())
			age := frame.Time - 50*time.Millisecond - *born.Get(e)
			check.Near(t, "x", at.X, 10*max(age.Seconds(), 0), 1e-6)
			drawn++
		})
	}
	check.Equal(t, "entities were drawn", drawn > 1000, true)
}
