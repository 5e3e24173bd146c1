package main

import (
	"fmt"
	"time"

	"github.com/steady-go/steady/examples/lab/experiment"
	"github.com/steady-go/steady/tool/race"
)

// A graph is the picture of a card's places over real time. It grows frame by frame.
type graph struct {
	canvas
	*experiment.Card
}

func (g graph) x(t time.Duration) float64 { return g.across(float64(t) / float64(g.Length())) }

func (g graph) y(place float64) float64 { return 10 + (g.height-28)*(1-g.Scene.Along(place)) }

// begin draws the axes and the exact answer.
func (g graph) begin() {
	s, left, right := g.Scene, g.across(0), g.across(1)
	for _, place := range []float64{s.Low, s.High} {
		g.line(ruleInk, 1, left, g.y(place), right, g.y(place))
		g.text(faintInk, "right", fmt.Sprint(place), left-4, g.y(place)+4)
	}
	g.text(faintInk, "center", "place over real time", g.width/2, g.height-4)
	g.text(faintInk, "right", fmt.Sprintf("%.3g s", g.Length().Seconds()), right, g.height-4)
	if s.Mark != 0 {
		top := g.y(s.Mark + s.MarkWidth)
		g.box(markInk, left, top, right-left, max(g.y(s.Mark)-top, 1))
	}
	g.exact(g.Lanes[1])
	if s.Picture == race.Players {
		g.exact(g.Lanes[0])
	}
}

func (g graph) exact(lane experiment.Lane) {
	var points []float64
	for _, f := range lane.Frames {
		points = append(points, g.x(f.Real), g.y(f.ExactX))
	}
	g.path(points...)
	g.dashes()
}

// add draws a lane's step from one frame to the next.
func (g graph) add(lane int, from, to experiment.Frame) {
	ink, x, y := laneInk(lane), g.x(to.Real), g.y(to.X)
	if beyond := float64(g.Scene.Beyond(to.X)); beyond != 0 && int(x/12) != int(g.x(from.Real)/12) { // one in 12 pixels
		g.arrow(alarmInk, x, y-9*beyond, 0, -7*beyond)
	}
	g.Call("save")
	defer g.Call("restore")
	if lane == 0 {
		g.line(ink, 1.5, g.x(from.Real), g.y(from.X), x, y)
		if x-g.x(from.Real) > 3 { // closer dots would only thicken the line
			g.disc(ink, x, y, 2.2)
		}
	}
	g.Set("globalCompositeOperation", "destination-over") // the rest goes beneath
	if lane == 1 {
		g.line(ink, 3, g.x(from.Real), g.y(from.X), x, y)
	}
	if to.Dropped > 0 {
		start, end := g.x(from.Real), g.x(from.Real+to.Dropped)
		g.text(textInk, "center", "dropped", (start+end)/2, g.y(g.Scene.High)+13)
		g.box("#f0b42944", start, g.y(g.Scene.High), end-start, g.y(g.Scene.Low)-g.y(g.Scene.High))
	}
}
