package experiment

import (
	"fmt"
	"slices"

	"github.com/steady-go/steady/tool/race"
)

// A Control is one of the page's sliders.
type Control struct {
	Name   string // in the address
	Label  string
	Values []float64 // its stops, in order

	format string
	field  func(*Settings) *float64
	uses   func(*race.Scene) bool
}

// Controls returns every control, in the page's order.
func Controls() []Control {
	always := func(*race.Scene) bool { return true }
	online := func(scene *race.Scene) bool { return scene.Online }
	offline := func(scene *race.Scene) bool { return !scene.Online }
	ticking := func(scene *race.Scene) bool { return scene.Ticks }
	return []Control{
		{"fps", "Frame rate", []float64{2, 3, 5, 8, 12, 20, 30, 45, 60, 75, 120, 144, 240, 500}, "%v fps", func(s *Settings) *float64 { return &s.FPS }, always},
		{"framejitter", "Frame jitter", []float64{0, 10, 25, 50, 75, 90}, "±%v%%", func(s *Settings) *float64 { return &s.FrameJitter }, always},
		{"stall", "Stall", []float64{0, 100, 200, 400, 1000}, "%v ms", func(s *Settings) *float64 { return &s.Stall }, always},
		{"ticks", "Tick rate", []float64{2, 3, 5, 8, 10, 16, 20, 25, 30, 50, 60, 120}, "%v Hz", func(s *Settings) *float64 { return &s.TickRate }, ticking},
		{"scale", "Time scale", []float64{0.125, 0.25, 0.5, 1, 2}, "×%v", func(s *Settings) *float64 { return &s.Scale }, offline},
		{"delay", "Net delay", []float64{0, 25, 50, 100, 150, 200, 300, 400}, "%v ms", func(s *Settings) *float64 { return &s.Delay }, online},
		{"jitter", "Net jitter", []float64{0, 10, 20, 40, 60, 100}, "±%v ms", func(s *Settings) *float64 { return &s.Jitter }, online},
		{"loss", "Net loss", []float64{0, 2, 5, 10, 20, 35, 50}, "%v%%", func(s *Settings) *float64 { return &s.Loss }, online},
	}
}

// UsedBy reports whether the control does anything in a scene.
func (c Control) UsedBy(scene *race.Scene) bool { return c.uses(scene) }

// Stop returns the index among the control's Values of its setting.
func (c Control) Stop(s Settings) int { return slices.Index(c.Values, *c.field(&s)) }

// SetStop sets the control to one of its Values.
func (c Control) SetStop(s *Settings, index int) { *c.field(s) = c.Values[index] }

// Text returns the control's setting with its unit.
func (c Control) Text(s Settings) string {
	if !c.UsedBy(s.Scene) {
		return "not used"
	}
	return fmt.Sprintf(c.format, *c.field(&s))
}
