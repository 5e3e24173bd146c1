package main

import (
	"github.com/steady-go/steady/examples/lab/experiment"
	"github.com/steady-go/steady/tool/race"
)

// A track is the picture of where a card's two snails are now.
type track struct {
	canvas
	*experiment.Card
}

func (t track) draw(frames [2]experiment.Frame) {
	t.Call("clearRect", 0, 0, t.width, t.height)
	if s := t.Scene; s.Mark != 0 {
		t.box(markInk, t.along(s.Mark), 4, max(t.along(s.Mark+s.MarkWidth)-t.along(s.Mark), 2), t.height-16)
	}
	for lane, frame := range frames {
		if t.Scene.Picture == race.Circle {
			t.circle(lane, frame)
		} else {
			t.lane(lane, frame)
		}
	}
}

func (t track) along(x float64) float64 { return t.across(t.Scene.Along(x)) }

func (t track) lane(lane int, f experiment.Frame) {
	ink, x, y := laneInk(lane), t.along(f.X), t.height/2*float64(lane+1)-14
	t.line(ruleInk, 2, t.across(0), y+1, t.across(1), y+1)
	t.text(ink, "left", t.Lanes[lane].Label, t.across(0), y+13)
	t.snail(ink, x, y)
	t.path(t.along(f.ExactX), y-22, t.along(f.ExactX), y+3)
	t.dashes()
	switch t.Scene.Beyond(f.X) {
	case 1:
		t.arrow(alarmInk, t.width-8, y-9, 12, 0)
		t.text(alarmInk, "right", "off the scale, at "+t.Scene.Format(f.X), x-28, y-5)
	case -1:
		t.arrow(alarmInk, x+5, y-9, -12, 0)
		t.text(alarmInk, "left", "off the scale, at "+t.Scene.Format(f.X), x+22, y-5)
	}
}

// snail draws one whose nose is at x, on a lane at y.
func (t track) snail(ink string, x, y float64) {
	const skin = "#e9c27d"
	t.line(skin, 6, x-20, y-3, x-4, y-3, x-3, y-11)
	t.line(skin, 1.5, x-3, y-11, x, y-20)
	t.disc(textInk, x, y-20, 1.6)
	t.disc(ink, x-13, y-12, 8.5)
	t.arc(x-13, y-12, 4, 0.8)
	t.stroke("#fff", 1.5)
}

func (t track) circle(lane int, f experiment.Frame) {
	ink, x, y, radius := laneInk(lane), t.width*float64(1+2*lane)/4, t.height/2, t.height/2-10
	t.arc(x, y, radius, 1)
	t.stroke(ruleInk, 2)
	t.text(ink, "center", t.Lanes[lane].Label, x, y+4)
	t.disc(ink, x+radius*f.X, y-radius*f.Y, 6)
	t.arc(x+radius*f.ExactX, y-radius*f.ExactY, 8.5, 1)
	t.dashes()
}
