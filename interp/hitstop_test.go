package interp_test

import (
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/tool/check"
)

// This is the recipe in the comment of Loop.PauseFor.
func TestAHitStopInTheTickAfterTheHitShowsTheHit(t *testing.T) {
	for _, fps := range []float64{24, 50, 60, 144, 1000} {
		loop := check.Loop(t, steady.Config{TickRate: 50, FrameRate: fps, Clock: new(steady.ManualClock)})
		x, hit, shown := 0.0, false, interp.New(0.0, interp.Linear)
		var drawn []float64
		for frame := loop.Next(); frame.Real < time.Second; frame = loop.Next() {
			for tick := range frame.Ticks() {
				if hit {
					loop.PauseFor(200 * time.Millisecond)
				}
				x += 10
				hit = x == 30
				shown.Set(tick, x)
			}
			drawn = append(drawn, shown.At(frame))
			if frame.Index > 0 && frame.Dt == 0 {
				check.Equal(t, "the frozen picture", shown.At(frame), 30)
			}
		}
		check.Equal(t, "never steps back", slices.IsSorted(drawn), true)
		frozen := len(drawn) - len(slices.DeleteFunc(drawn, func(x float64) bool { return x == 30 }))
		check.Near(t, "frozen frames", float64(frozen), 0.2*fps, 1)
	}
}
