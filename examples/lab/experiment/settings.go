// Package experiment is the part of the lab that needs no browser: its controls, their
// place in the address, and what each card shows.
package experiment

import (
	"time"

	"github.com/steady-go/steady/tool/link"
	"github.com/steady-go/steady/tool/race"
)

// Settings are a scene and the value of every control, in the units that the page shows.
type Settings struct {
	Scene *race.Scene

	FPS, TickRate, Scale float64
	FrameJitter, Loss    float64 // percent
	Stall, Delay, Jitter float64 // milliseconds
	Repeat               bool
}

// Defaults returns the settings at which a scene's lesson is plain.
func Defaults(scene *race.Scene) Settings {
	s := Settings{Scene: scene, FPS: 30, TickRate: race.TickRate, Scale: 1, Repeat: true}
	switch scene.Name {
	case "speed":
		s.FPS = 12
	case "together":
		s.FPS = 2
	case "accelerate", "pause":
		s.FPS = 3
	case "orbit": // ticks few enough to see
		s.TickRate = 5
	case "follow", "wall": // with a frame, just under the cap
		s.Stall = 200
	}
	if scene.Online {
		n := race.UsualNetwork()
		s.FPS, s.Delay, s.Jitter, s.Loss = 60, millis(n.Delay), millis(n.Jitter), 100*n.Loss
	}
	return s
}

// Open returns a scene's defaults, with Repeat as it is.
func (s Settings) Open(scene *race.Scene) Settings {
	opened := Defaults(scene)
	opened.Repeat = s.Repeat
	return opened
}

// yours returns the computer that the controls describe.
func (s Settings) yours() race.Computer {
	return race.Computer{
		FPS: s.FPS, TickRate: s.TickRate, Scale: s.Scale, Jitter: s.FrameJitter / 100, Stall: duration(s.Stall),
		Network: link.Path{Delay: duration(s.Delay), Jitter: duration(s.Jitter), Loss: s.Loss / 100},
	}
}

// ideal returns a computer with the same game, an even 60 fps and a perfect network.
func (s Settings) ideal(length time.Duration) race.Computer {
	return race.Computer{FPS: 60, TickRate: s.TickRate, Scale: s.Scale, Length: length}
}

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func duration(millis float64) time.Duration { return time.Duration(millis * float64(time.Millisecond)) }
