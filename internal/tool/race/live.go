package race

import (
	"math/rand/v2"
	"time"

	"github.com/steady-go/steady"
)

// A Computer describes the simulated machine that a Live runs on.
type Computer struct {
	FPS, TickRate, Scale float64
	Jitter               float64 // frames vary by up to this fraction, either way
	Stalls               bool    // whether the scene's own stall happens
}

// A Live is a snail whose frames are simulated at the Computer's rate, while a real
// display draws it at another.
type Live struct {
	*Snail
	computer     Computer
	random       *rand.Rand
	length       time.Duration // of the scene, in real time
	drawn, next  time.Duration // when the last frame and the coming one end
	stall, ownAt time.Duration // the scene's own stall, until it has happened
}

// NewLive returns a live snail at time 0.
func NewLive(scene *Scene, method Method, c Computer) (*Live, error) {
	snail, err := NewSnail(scene, method, steady.Config{TickRate: c.TickRate, MaxDelta: Cap(c.FPS / (1 + c.Jitter))}, c.Scale)
	if err != nil {
		return nil, err
	}
	stretch := func(d time.Duration) time.Duration { return time.Duration(float64(d) / c.Scale) }
	l := &Live{
		Snail: snail, computer: c, random: rand.New(rand.NewPCG(1, 2)),
		length: stretch(scene.Duration), stall: scene.Stall, ownAt: stretch(scene.StallAt),
	}
	l.plan()
	return l, nil
}

// Length returns the real time that the scene takes.
func (l *Live) Length() time.Duration { return l.length }

// Stall makes the coming frame longer.
func (l *Live) Stall(d time.Duration) { l.next = min(l.next+d, l.length) }

// RunTo plays the frames that end by now, and calls drawn after each with its time.
func (l *Live) RunTo(now time.Duration, drawn func(at time.Duration)) {
	for l.next <= now && l.drawn < l.length {
		l.Play(l.Loop.Advance(l.next - l.drawn))
		l.drawn = l.next
		drawn(l.drawn)
		l.plan()
	}
}

func (l *Live) plan() {
	l.next = l.drawn
	l.Stall(time.Duration(1e9/l.computer.FPS*(1+l.computer.Jitter*(2*l.random.Float64()-1))) + 1)
	if l.computer.Stalls && l.stall > 0 && l.drawn >= l.ownAt {
		l.Stall(l.stall)
		l.stall = 0
	}
}
