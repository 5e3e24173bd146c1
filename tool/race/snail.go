package race

import (
	"math"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/tool/link"
)

// TickRate is the rate of the scenes' ticks.
const TickRate = 50

// A Snail is one method playing one scene on a loop of its own.
type Snail struct {
	Loop           *steady.Loop
	X, Y           float64   // where it is drawn; the scene's Picture says what Y is
	ExactX, ExactY float64   // where it should be
	Figures        []float64 // under its scene's Headings

	scene   *Scene
	method  Method
	scale   float64 // the time scale that it was started with
	network link.Path
	step    func(*steady.Frame)
	notes   // what the judge needs beyond X
}

type notes struct {
	peak, leap, lastX float64
	dropped           time.Duration
	stutter           stutter
	angle             float64
	taps              tapNotes
	snapshots         snapshotNotes
	duel              *duel
}

// newSnail returns a snail on the starting line.
func newSnail(scene *Scene, method Method, config steady.Config, scale float64, network link.Path) (*Snail, error) {
	if scene.Online { // these scenes take only real time from this loop
		config.MaxDelta = steady.NoCap
	}
	loop, err := steady.New(config)
	if err != nil {
		return nil, err
	}
	if err := loop.SetScale(scale); err != nil {
		return nil, err
	}
	s := &Snail{Loop: loop, Figures: make([]float64, len(scene.Headings)), scene: scene, method: method, scale: scale, network: network}
	s.step = method.Start(s)
	return s, nil
}

// play runs one frame of the snail's loop.
func (s *Snail) play(frame *steady.Frame) {
	s.dropped += frame.Dropped
	s.step(frame)
	s.peak, s.leap = max(s.peak, s.X), max(s.leap, math.Abs(s.X-s.lastX))
	s.lastX = s.X
	s.scene.Judge(s, frame)
}

// Caveat says why a right method has fallen short so far, or is empty if it has not.
func (s *Snail) Caveat() string {
	if s.method.Caveat == nil {
		return ""
	}
	return s.method.Caveat(s)
}

// stretch returns the real time that a part of the scene takes at the snail's scale.
func (s *Snail) stretch(d time.Duration) time.Duration { return time.Duration(float64(d) / s.scale) }

// stateTime returns the seconds of game time that the snail's state has reached.
func (s *Snail) stateTime(frame *steady.Frame) float64 {
	if s.method.OnTicks {
		return float64(frame.TickCount()) / s.Loop.TickRate()
	}
	return frame.Time.Seconds()
}

// against returns a Judge that compares the snail's position with a closed form in
// game time.
func against(exact func(t float64) float64) func(*Snail, *steady.Frame) {
	return func(s *Snail, frame *steady.Frame) {
		s.ExactX = exact(s.stateTime(frame))
		s.Figures[0], s.Figures[1] = s.X, s.X-s.ExactX
	}
}

// capFor returns a cap under which a game at the given frame rate keeps full speed.
func capFor(fps float64) time.Duration { return max(250*time.Millisecond, time.Duration(1.5e9/fps)) }
