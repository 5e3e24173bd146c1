package race

import (
	"fmt"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/tool/check"
)

func TestAComputerKeepsItsOwnFrameRateAndFinishesExactly(t *testing.T) {
	frames := 0
	computer := Computer{FPS: 10, TickRate: 50, Scale: 0.5, Stall: 100 * time.Millisecond}
	snail, err := computer.Play(&speed, speed.Methods[1], func(*Snail, *steady.Frame) { frames++ })
	check.NoError(t, err)
	check.Equal(t, "frames", frames, 39)
	check.Near(t, "X", snail.X, 4, 1e-9)
}

func TestAStallIsWholeAndAFrameFollowsIt(t *testing.T) {
	var ends []float64
	computer := Computer{FPS: 2, TickRate: 50, Scale: 2, Stall: time.Second}
	snail, err := computer.Play(&speed, speed.Methods[1], func(_ *Snail, f *steady.Frame) { ends = append(ends, f.Real.Seconds()) })
	check.NoError(t, err)
	check.Equal(t, "the frames' ends", fmt.Sprint(ends), "[0.5 2 2.5]")
	check.Near(t, "X, with a cap of 0.75 s", snail.X, 2*2*(0.5+0.75+0.5), 1e-9)
}
