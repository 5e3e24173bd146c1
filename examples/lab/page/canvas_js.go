package main

import (
	"math"
	"syscall/js"
)

// A canvas is a 2D context that draws in CSS pixels.
type canvas struct {
	js.Value
	width, height float64
}

// newCanvas clears an element, and makes it as sharp as the screen.
func newCanvas(element js.Value) canvas {
	c := canvas{element.Call("getContext", "2d"), element.Get("clientWidth").Float(), element.Get("clientHeight").Float()}
	density := js.Global().Get("devicePixelRatio").Float()
	element.Set("width", c.width*density)
	element.Set("height", c.height*density)
	c.Call("scale", density, density)
	c.Set("lineCap", "round")
	return c
}

func (c canvas) stroke(ink string, width float64) {
	c.Set("strokeStyle", ink)
	c.Set("lineWidth", width)
	c.Call("stroke")
}

func (c canvas) line(ink string, width, x0, y0, x1, y1 float64) {
	c.Call("beginPath")
	c.Call("moveTo", x0, y0)
	c.Call("lineTo", x1, y1)
	c.stroke(ink, width)
}

func (c canvas) arc(x, y, radius, turns float64) {
	c.Call("beginPath")
	c.Call("arc", x, y, radius, 0, 2*math.Pi*turns)
}

func (c canvas) disc(ink string, x, y, radius float64) {
	c.arc(x, y, radius, 1)
	c.Set("fillStyle", ink)
	c.Call("fill")
}

// snail draws one whose nose is at x, on a lane at y.
func (c canvas) snail(ink string, x, y float64) {
	const skin = "#e9c27d"
	c.line("#dfe4ec", 2, margin, y+1, c.width-margin, y+1)
	c.line(skin, 6, x-20, y-3, x-4, y-3)
	c.line(skin, 6, x-4, y-3, x-3, y-11)
	c.line(skin, 1.5, x-3, y-11, x, y-20)
	c.disc("#1d2433", x, y-20, 1.6)
	c.disc(ink, x-13, y-12, 8.5)
	c.arc(x-13, y-12, 4, 0.8)
	c.stroke("#fff", 1.5)
}

func (c canvas) orbit(ink string, middle, x, y float64) {
	radius := c.height/2 - 9
	c.arc(middle, c.height/2, radius, 1)
	c.stroke("#dfe4ec", 2)
	c.disc(ink, middle+radius*x, c.height/2-radius*y, 7)
}
