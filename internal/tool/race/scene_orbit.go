package race

import (
	"math"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/interp"
)

// Radians a second. The camera circles too, so the sphere seems to turn at the
// difference.
const (
	sphereSpeed = 4.0
	cameraSpeed = 1.0
	seenSpeed   = sphereSpeed - cameraSpeed
)

var orbit = Scene{
	Name:     "orbit",
	Lesson:   "A sphere and a camera circle on fixed ticks. Drawn as they are, they stutter. Interpolation is smooth and one tick late; extrapolation is smooth and on time while the motion is even.",
	Duration: 2 * time.Second,
	FPS:      []float64{30, 60, 144},
	Low:      -1,
	High:     1,
	Headings: []string{"stutter %", "delay ms"},
	Judge:    judgeOrbit,
	Methods: []Method{
		{Name: "raw", Start: func(s *Snail) func(*steady.Frame) {
			sphere, camera, turn := newOrbit()
			return func(frame *steady.Frame) {
				for tick := range frame.Ticks() {
					turn(tick)
				}
				s.look(sphere.Get(), camera.Get())
			}
		}},
		{Name: "interpolated", Right: true, Start: func(s *Snail) func(*steady.Frame) {
			sphere, camera, turn := newOrbit()
			return func(frame *steady.Frame) {
				for tick := range frame.Ticks() {
					turn(tick)
				}
				s.look(sphere.At(frame), camera.At(frame))
			}
		}},
		{Name: "extrapolated", Right: true, Start: func(s *Snail) func(*steady.Frame) {
			sphere, camera, turn := newOrbit()
			return func(frame *steady.Frame) {
				for tick := range frame.Ticks() {
					turn(tick)
				}
				s.look(sphere.Ahead(frame), camera.Ahead(frame))
			}
		}},
	},
}

func newOrbit() (sphere, camera *interp.Value[float64], turn func(steady.Tick)) {
	sphere, camera = new(interp.New(0.0, interp.Angle)), new(interp.New(0.0, interp.Angle))
	return sphere, camera, func(tick steady.Tick) {
		sphere.Set(tick, sphere.Get()+sphereSpeed*tick.Dt)
		camera.Set(tick, camera.Get()+cameraSpeed*tick.Dt)
	}
}

type orbitNotes struct {
	angle, lastAngle  float64
	started           bool
	frames            float64
	squares, lateness float64
}

func (s *Snail) look(sphere, camera float64) {
	s.orbit.angle = sphere - camera
	s.X, s.Y = math.Sincos(s.orbit.angle)
}

// judgeOrbit measures stutter as the RMS error of the drawn speed, and delay as
// how long ago, on average, the sphere truly was where it is drawn.
func judgeOrbit(s *Snail, frame *steady.Frame) {
	n := &s.orbit
	if n.started && frame.Dt > 0 {
		off := (n.angle-n.lastAngle)/frame.Dt/seenSpeed - 1
		n.frames++
		n.squares += off * off
		n.lateness += frame.Time.Seconds() - n.angle/seenSpeed
		s.Figures[0], s.Figures[1] = 100*math.Sqrt(n.squares/n.frames), 1000*n.lateness/n.frames
	}
	n.lastAngle, n.started = n.angle, frame.TickCount() > 0
}
