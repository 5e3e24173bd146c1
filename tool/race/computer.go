package race

import (
	"cmp"
	"math"
	"math/rand/v2"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/tool/link"
)

// afterStall is the least real time for which a scene goes on after a stall.
const afterStall = 250 * time.Millisecond

// A Computer is a simulated machine, which plays a whole scene at once.
type Computer struct {
	FPS, TickRate, Scale float64
	Jitter               float64       // frames vary by up to this fraction, either way
	Stall                time.Duration // added to one frame
	Length               time.Duration // of real time, less what is dropped; 0 means the scene's own
	Network              link.Path
}

// Play plays a scene by one method, and calls drawn after each frame. The last frame is
// cut short, so that every computer plays the same length of game. A stall is never cut:
// the scene runs over if it must, to show at least one frame after it.
func (c Computer) Play(scene *Scene, method Method, drawn func(*Snail, *steady.Frame)) (*Snail, error) {
	config := steady.Config{TickRate: c.TickRate, MaxDelta: capFor(c.FPS / (1 + c.Jitter))}
	snail, err := newSnail(scene, method, config, c.Scale, c.Network)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 2))
	end, stallAt := cmp.Or(c.Length, snail.stretch(scene.Duration)), snail.stretch(scene.stallAt(scene.Duration))
	for now, stall := time.Duration(0), c.Stall; now < end || stall > 0; {
		// Rounded up, so that a frame that should end with a tick includes it.
		elapsed := time.Duration(math.Ceil(1e9 / c.FPS * (1 + c.Jitter*(2*random.Float64()-1))))
		stalls := stall > 0 && now >= stallAt
		if stalls {
			elapsed += stall
		} else if stall == 0 && now+elapsed > end-time.Microsecond { // leave no frame of a few nanoseconds
			elapsed = end - now
		}
		frame := snail.Loop.Advance(elapsed)
		snail.play(frame)
		drawn(snail, frame)
		now = frame.Real
		if stalls {
			stall, end = 0, max(end+frame.Dropped, now+max(afterStall, time.Duration(1e9/c.FPS)))
		}
	}
	return snail, nil
}
