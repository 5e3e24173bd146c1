package race

import (
	"testing"
	"time"

	"github.com/steady-go/steady/internal/tool/check"
)

func TestALiveSnailKeepsItsOwnFrameRateAndFinishesExactly(t *testing.T) {
	live, err := NewLive(&speed, speed.Methods[1], Computer{FPS: 10, TickRate: 50, Scale: 0.5})
	check.NoError(t, err)
	frames := 0
	live.Stall(100 * time.Millisecond)
	for now := time.Duration(0); now < 5*time.Second; now += 7 * time.Millisecond {
		live.RunTo(now, func(time.Duration) { frames++ })
	}
	check.Equal(t, "frames", frames, 39)
	check.Near(t, "X", live.X, 4, 1e-9)
}
