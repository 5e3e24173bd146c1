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
	Picture:  Circle,
	Low:      -1,
	Ticks:    true,
	High:     1,
	Headings: []string{"stutter %", "delay ms"},
	Judge:    judgeOrbit,
	Methods: []Method{
		{Name: "raw", Why: "Frames between two ticks all show the same place, and then it leaps.", Start: func(s *Snail) func(*steady.Frame) {
			sphere, camera, turn := newOrbit()
			return func(frame *steady.Frame) {
				for tick := range frame.Ticks() {
					turn(tick)
				}
				s.look(sphere.Get(), camera.Get())
			}
		}},
		{Name: "interpolated", Right: true, Why: "It blends the last two ticks, so it is smooth and one tick late.", Start: func(s *Snail) func(*steady.Frame) {
			sphere, camera, turn := newOrbit()
			return func(frame *steady.Frame) {
				for tick := range frame.Ticks() {
					turn(tick)
				}
				s.look(sphere.At(frame), camera.At(frame))
			}
		}},
		{Name: "extrapolated", Right: true, Why: "From the first tick on, it guesses ahead, so it is smooth and on time.", Start: func(s *Snail) func(*steady.Frame) {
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

func (s *Snail) look(sphere, camera float64) {
	s.angle = sphere - camera
	s.X, s.Y = math.Sincos(s.angle)
}

func judgeOrbit(s *Snail, frame *steady.Frame) {
	s.ExactX, s.ExactY = math.Sincos(seenSpeed * frame.Time.Seconds())
	s.stutter.add(s.angle/seenSpeed, frame.Time.Seconds(), frame.TickCount() > 0)
	s.Figures[0], s.Figures[1] = s.stutter.figures()
}
