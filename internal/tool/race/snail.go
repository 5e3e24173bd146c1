package race

import (
	"math"
	"time"

	"github.com/steady-go/steady"
)

// TickRate is the rate of the scenes' ticks.
const TickRate = 50

// A Snail is one method playing one scene on a loop of its own.
type Snail struct {
	Loop    *steady.Loop
	X, Y    float64   // where it is drawn; only the orbit scene uses Y
	Figures []float64 // under its scene's Headings

	scene *Scene
	scale float64 // the time scale that it was started with
	step  func(*steady.Frame)
	notes // what the judge needs beyond X
}

type notes struct {
	peak, leap, lastX float64
	orbit             orbitNotes
	taps              tapNotes
}

// NewSnail returns a snail on the starting line.
func NewSnail(scene *Scene, method Method, config steady.Config, scale float64) (*Snail, error) {
	loop, err := steady.New(config)
	if err != nil {
		return nil, err
	}
	if err := loop.SetScale(scale); err != nil {
		return nil, err
	}
	s := &Snail{Loop: loop, Figures: make([]float64, len(scene.Headings)), scene: scene, scale: scale}
	s.step = method.Start(s)
	return s, nil
}

// Play runs one frame of the snail's loop.
func (s *Snail) Play(frame *steady.Frame) {
	s.step(frame)
	s.peak, s.leap = max(s.peak, s.X), max(s.leap, math.Abs(s.X-s.lastX))
	s.lastX = s.X
	s.scene.Judge(s, frame)
}

// against returns a Judge that compares the snail's position with a closed form in
// game time.
func against(exact func(t float64) float64) func(*Snail, *steady.Frame) {
	return func(s *Snail, frame *steady.Frame) {
		s.Figures[0], s.Figures[1] = s.X, s.X-exact(frame.Time.Seconds())
	}
}

// Cap returns a cap under which a game at the given frame rate keeps full speed.
func Cap(fps float64) time.Duration { return max(250*time.Millisecond, time.Duration(1.5e9/fps)) }
