package experiment

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/steady-go/steady/tool/check"
)

// A moment is the end of a frame, in seconds.
type moment struct {
	real, game   float64
	ticked, tick float64 // the last tick's game time, and a tick's length
	frames       float64 // so far
	squares      float64 // Σ dt²
	gap          float64 // Π (1 − 6 dt)
	firstDt      float64
}

func height(speed, t float64) float64 { return max(speed*t-10*t*t, 0) }

// places are the methods' closed forms. Every right method has one, but for the taps.
var places = map[string]func(m moment) float64{
	"speed 0.01 per frame":   func(m moment) float64 { return 0.01 * m.frames },
	"speed steady":           func(m moment) float64 { return 2 * m.game },
	"together times dt":      func(m moment) float64 { return m.game*m.game + m.squares },
	"together ticks":         func(m moment) float64 { return m.ticked * m.ticked },
	"accelerate speed first": func(m moment) float64 { return 5 * (m.game*m.game + m.squares) },
	"accelerate speed last":  func(m moment) float64 { return 5 * (m.game*m.game - m.squares) },
	"accelerate exact":       func(m moment) float64 { return 5 * m.game * m.game },
	"follow lerp by 0.1":     func(m moment) float64 { return 10 - 10*math.Pow(0.9, m.frames) },
	"follow lerp by 6 × dt":  func(m moment) float64 { return 10 - 10*m.gap },
	"follow damp":            func(m moment) float64 { return 10 - 10*math.Exp(60*math.Log(0.9)*m.game) },
	"jump impulse × dt":      func(m moment) float64 { return height(600*m.firstDt, m.game) },
	"jump ticks": func(m moment) float64 {
		before := height(10, m.ticked-m.tick)
		return before + (height(10, m.ticked)-before)*(m.game-m.ticked)/m.tick
	},
	"pause real time":     func(m moment) float64 { return 2 * m.real },
	"pause set in a tick": func(m moment) float64 { return 2 * m.game },
	"orbit raw":           func(m moment) float64 { return math.Sin(3 * m.ticked) },
	"orbit interpolated":  func(m moment) float64 { return math.Sin(3 * max(m.game-m.tick, 0)) },
	"orbit extrapolated": func(m moment) float64 {
		if m.ticked == 0 {
			return 0
		}
		return math.Sin(3 * m.game)
	},
	"wall ticks": func(m moment) float64 {
		if m.tick >= 1.0/16 { // it steps over the wall, at 16 Hz after stopping there once
			return math.NaN()
		}
		return min(4*m.ticked, 4.1)
	},
}

func judgeOffline(t *testing.T, s Settings, c *Card, want timeline) {
	check.Near(t, "the ideal computer's end", c.Lanes[1].Last().Real.Seconds(), want.length, 1e-6)
	judgePlaces(t, s, c, c.Lanes[0], want)
	judgePlaces(t, s, c, c.Lanes[1], timeline{})
	if c.Method.Right {
		judgeRight(t, s, c, want)
		return
	}
	for _, f := range c.Lanes[0].Frames {
		for i, heading := range s.Scene.Headings {
			fault := math.Abs(f.Figures[i])
			if heading == "stutter %" {
				fault = math.Floor(c.Lanes[0].Last().Figures[i])
			}
			if isFault(heading) && (says(c, "no harm") && fault >= 5e-4 || says(c, "too small") && fault >= 0.5) {
				t.Fatalf("%s at %s has %s %v, and the notes %q", c.Method.Name, s.Fragment(), heading, fault, c.Notes)
			}
		}
	}
}

func isFault(heading string) bool {
	return !slices.Contains([]string{"distance", "height", "taps", "delay ms"}, heading)
}

// judgePlaces checks each frame's game time and place.
func judgePlaces(t *testing.T, s Settings, c *Card, lane Lane, want timeline) {
	name := s.Scene.Name + " " + c.Method.Name
	m := moment{tick: 1 / s.TickRate, gap: 1}
	for _, f := range lane.Frames[1:] {
		m.real = f.Real.Seconds()
		game := s.Scale * m.real
		if m.real >= want.stallEnd {
			game -= s.Scale * want.dropped
		}
		if name == "pause set in a tick" {
			at := math.Ceil(s.TickRate/2) / s.TickRate
			game = min(game, at) + max(game-at-0.5, 0)/4
		}
		if name != "pause set in a frame" {
			check.Near(t, "game time", f.Game.Seconds(), game, 1e-6)
		}
		dt := game - m.game
		m.game, m.frames, m.squares, m.gap = game, m.frames+1, m.squares+dt*dt, m.gap*(1-6*dt)
		if m.frames == 1 {
			m.firstDt = dt
		}
		m.ticked = float64((int64(f.Game+1)*int64(s.TickRate)-1)/1e9) / s.TickRate // tick k ends at ⌊(k+1)·10⁹/rate⌋ ns

		place := math.NaN()
		if closed := places[name]; closed != nil {
			place = closed(m)
		}
		// Taps go on in dropped time. The stall's own ticks share those, so only the others are exact.
		if name == "taps buffer" && (m.real < want.stallEnd || m.ticked > s.Scale*(want.stallEnd-want.dropped)+1e-6) {
			tapped := m.ticked
			if m.real >= want.stallEnd {
				tapped += s.Scale * want.dropped
			}
			place = math.Floor((tapped-0.031)/0.203+1e-9) + 1
		}
		if !math.IsNaN(place) && !(math.Abs(f.X-place) < 1e-5*max(1, math.Abs(place))) {
			t.Errorf("%s is at %v after %v, want %v", lane.Label, f.X, f.Real, place)
			return
		}
	}
}

// judgeRight wants a note for each limit that the settings reach, and otherwise no fault.
func judgeRight(t *testing.T, s Settings, c *Card, want timeline) {
	odd := int(s.TickRate)%2 == 1
	coarse := map[string]bool{"jump": odd, "pause": odd, "wall": s.TickRate <= 16}[s.Scene.Name]
	check.Equal(t, "a note on the tick rate", says(c, fmt.Sprintf("At %v Hz", s.TickRate)), coarse)
	check.Equal(t, "a note on the cap", says(c, "The cap let"), want.dropped >= 0.0005)
	check.Equal(t, "its figure", says(c, fmt.Sprintf("dropped %.0f ms", 1000*want.dropped)), want.dropped >= 0.0005)
	if overran := want.length > s.Scene.Duration.Seconds()/s.Scale; !overran && !coarse && want.dropped == 0 {
		check.Equal(t, "notes", len(c.Notes), 0)
	}
	if s.Scene.Name != "taps" || want.dropped == 0 {
		check.Near(t, "your end, against the ideal computer's", c.Lanes[0].Last().X, c.Lanes[1].Last().X, 1e-6)
	}
	for _, lane := range c.Lanes {
		for _, f := range lane.Frames {
			for i, heading := range s.Scene.Headings {
				if !coarse && isFault(heading) && !(math.Abs(f.Figures[i]) < 5e-4) {
					t.Errorf("%s has %s %v after %v", lane.Label, heading, f.Figures[i], f.Real)
					return
				}
			}
		}
	}
}
