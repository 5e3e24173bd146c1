package main

import (
	"fmt"
	"log"
	"math"
	"syscall/js"
	"time"

	"github.com/steady-go/steady/internal/tool/race"
)

const (
	yourInk, referenceInk = "#e4572e", "#7f93ad"
	margin                = 22.0
)

// A card shows one method on the chosen computer and on one at an even 60 fps.
type card struct {
	scene            *race.Scene
	method           race.Method
	element          js.Value
	yours, reference *race.Live
	track, graph     canvas
	pens             [2][2]float64 // where each snail's line in the graph has got to
}

func newCard(scene *race.Scene, method race.Method) *card {
	element := find(document, "main").Call("appendChild", find(document, "template").Get("content").Get("firstElementChild").Call("cloneNode", true))
	element.Set("className", map[bool]string{true: "right", false: "wrong"}[method.Right])
	find(element, "h2").Set("textContent", method.Name)
	find(element, "pre").Set("textContent", scene.Code(method))
	for _, heading := range scene.Headings {
		add(find(element, "thead tr"), "th", heading)
		add(find(element, ".yours"), "td", "")
		add(find(element, ".reference"), "td", "")
	}
	return &card{scene: scene, method: method, element: element}
}

func (c *card) start(computer race.Computer) {
	find(c.element, ".yours th").Set("textContent", fmt.Sprint(computer.FPS, " fps"))
	live := func() *race.Live {
		snail, err := race.NewLive(c.scene, c.method, computer)
		if err != nil { // the sliders allow no such value
			log.Fatal(err)
		}
		return snail
	}
	c.yours = live()
	computer.FPS, computer.Jitter, computer.Stalls = 60, 0, false
	c.reference = live()

	c.track, c.graph = newCanvas(find(c.element, ".track")), newCanvas(find(c.element, ".graph"))
	c.graph.line("#dfe4ec", 1, margin, c.height(0), c.graph.width-margin, c.height(0))
	if c.scene.Mark != 0 {
		c.graph.line("#c9a227", 1, margin, c.height(c.scene.Mark), c.graph.width-margin, c.height(c.scene.Mark))
	}
	c.pens = [2][2]float64{{margin, c.height(0)}, {margin, c.height(0)}}
}

// fraction returns how far along the track x is, from 0 to 1.
func (c *card) fraction(x float64) float64 {
	if math.IsNaN(x) {
		return 1
	}
	return min(max((x-c.scene.Low)/(c.scene.High-c.scene.Low), 0), 1)
}

func (c *card) height(x float64) float64 { return 8 + (c.graph.height-16)*(1-c.fraction(x)) }

func (c *card) along(x float64) float64 { return margin + (c.track.width-2*margin)*c.fraction(x) }

func (c *card) show(now time.Duration) {
	c.track.Call("clearRect", 0, 0, c.track.width, c.track.height)
	if c.scene.Mark != 0 {
		c.track.line("#c9a227", 3, c.along(c.scene.Mark), 4, c.along(c.scene.Mark), c.track.height-4)
	}
	for i, side := range [2]struct {
		snail    *race.Live
		row, ink string
	}{{c.yours, ".yours", yourInk}, {c.reference, ".reference", referenceInk}} {
		side.snail.RunTo(now, func(at time.Duration) {
			x, y := margin+(c.graph.width-2*margin)*float64(at)/float64(side.snail.Length()), c.height(side.snail.X)
			c.graph.Set("globalCompositeOperation", [2]string{"source-over", "destination-over"}[i])
			c.graph.line(side.ink, [2]float64{1, 3}[i], c.pens[i][0], c.pens[i][1], x, y)
			if i == 0 {
				c.graph.disc(side.ink, x, y, 2.2)
			}
			c.pens[i] = [2]float64{x, y}
		})
		if c.scene.Low < 0 { // an orbit scene
			c.track.orbit(side.ink, c.track.width*float64(1+2*i)/4, side.snail.X, side.snail.Y)
		} else {
			c.track.snail(side.ink, c.along(side.snail.X), 34+38*float64(i))
		}
		for j, figure := range side.snail.Figures {
			find(c.element, side.row).Get("children").Index(j+1).Set("textContent", c.scene.Format(figure))
		}
	}
}
