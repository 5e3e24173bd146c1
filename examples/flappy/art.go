package main

import (
	"bytes"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"

	"github.com/steady-go/steady/examples/snail"
	"github.com/steady-go/steady/interp"
)

const (
	spriteSize = 160 // sprites are painted at twice their size
	pipeLip    = 5
	seam       = 2 // pixels by which tiles overlap, so that filtering shows no line
)

// art is every picture of the game, painted once from formulas.
type art struct {
	sky, clouds, farHills, nearHills, ground, pipe, snail, wing *ebiten.Image
	font                                                        *text.GoTextFaceSource
}

// A pixel is red, green, blue and alpha, from 0 to 1 and premultiplied.
type pixel [4]float64

func rgb(hex int) pixel {
	return pixel{float64(hex>>16) / 255, float64(hex>>8&255) / 255, float64(hex&255) / 255, 1}
}

func mix(a, b pixel, t float64) pixel {
	for i := range a {
		a[i] = interp.Linear(a[i], b[i], min(max(t, 0), 1))
	}
	return a
}

// fill paints a shape, given the distance to its edge, which is negative inside.
func (p *pixel) fill(distance float64, c pixel) { *p = mix(*p, c, 0.5-distance) }

func (p *pixel) outlined(distance float64, c, line pixel) {
	p.fill(distance-2.5, line)
	p.fill(distance, c)
}

// capsule returns the distance from a line with round ends and a radius r.
func capsule(x, y, x0, y0, x1, y1, r float64) float64 {
	dx, dy := x1-x0, y1-y0
	t := min(max(((x-x0)*dx+(y-y0)*dy)/max(dx*dx+dy*dy, 1e-9), 0), 1)
	return math.Hypot(x-x0-t*dx, y-y0-t*dy) - r
}

func paint(w, h int, at func(p *pixel, x, y float64)) *ebiten.Image {
	picture := image.NewRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			var p pixel
			at(&p, float64(x)+0.5, float64(y)+0.5)
			picture.SetRGBA(x, y, color.RGBA{uint8(255 * p[0]), uint8(255 * p[1]), uint8(255 * p[2]), uint8(255 * p[3])})
		}
	}
	return ebiten.NewImageFromImage(picture)
}

// wave repeats n times across the screen.
func wave(x, n, phase float64) float64 { return math.Sin(2*math.Pi*n*x/width + phase) }

func newArt() *art {
	font, _ := text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF)) // it is built in
	return &art{
		font: font,
		sky: paint(width, height, func(p *pixel, x, y float64) {
			sun := math.Hypot(x-660, y-105)
			*p = mix(mix(rgb(0x4aa8e8), rgb(0xfdeed2), y/400), rgb(0xfff6d8), 0.75*math.Exp(-sun/70))
			p.fill(sun-34, rgb(0xfffbe6))
		}),
		clouds: paint(width+2*seam, 190, func(p *pixel, x, y float64) {
			for _, c := range [][2]float64{{120, 120}, {390, 50}, {660, 160}} {
				x, y := x-c[0], y-c[1]
				d := min(capsule(x, y, -48, 0, 48, 0, 14), math.Hypot(x+16, y+14)-25, math.Hypot(x-20, y+8)-20)
				p.fill(d, mix(rgb(0xffffff), rgb(0xe2eefa), (y+10)/24))
			}
		}),
		farHills: paint(width+2*seam, 220, func(p *pixel, x, y float64) {
			p.fill(50+30*wave(x, 2, 1)+14*wave(x, 5, 0)-y, mix(rgb(0x8fbfd6), rgb(0xc4dfdc), y/150))
		}),
		nearHills: paint(width+2*seam, 130, func(p *pixel, x, y float64) {
			p.fill(36+20*wave(x, 3, 2)+8*wave(x, 7, 1)-y, mix(rgb(0x86c98f), rgb(0x5fae7c), y/100))
		}),
		ground: paint(width+2*seam, 80, func(p *pixel, x, y float64) {
			*p = mix(rgb(0x8a5a3b), rgb(0x6e452e), y/70+0.12*wave(x+y, 20, 0))
			p.fill(y-13-3*math.Abs(wave(x, 20, 0)), mix(rgb(0x8fdc5a), rgb(0x4fa83c), y/16))
		}),
		pipe:  paint(snail.PipeWidth+2*pipeLip, 360, paintPipe),
		snail: paint(spriteSize, spriteSize, paintSnail),
		wing: paint(spriteSize, spriteSize, func(p *pixel, x, y float64) {
			x, y = x-spriteSize/2, y-spriteSize/2
			p.outlined(min(capsule(x, y, 0, 0, -40, -17, 6), capsule(x, y, 0, 0, -36, -4, 6), capsule(x, y, 0, 0, -25, 6, 6)), rgb(0xffffff), rgb(0x5d7896))
		}),
	}
}

func paintPipe(p *pixel, x, y float64) {
	const half = snail.PipeWidth / 2
	x -= half + pipeLip
	clay := mix(rgb(0x58c9a5), rgb(0x1f7f6b), math.Abs(x+12)/48)
	p.outlined(max(math.Abs(x)-half+2.5, 20-y), mix(rgb(0x175c4e), clay, (y-18)/22), rgb(0x17453c))
	p.outlined(max(math.Abs(x)-half-pipeLip+3, math.Abs(y-14)-11), clay, rgb(0x17453c))
}

func paintSnail(p *pixel, x, y float64) {
	x, y = x-spriteSize/2, y-spriteSize/2
	line, skin := rgb(0x5a3016), rgb(0xffe19a)
	p.outlined(min(capsule(x, y, -36, 24, 24, 22, 8), capsule(x, y, 24, 20, 32, 0, 12), capsule(x, y, 28, -4, 25, -26, 2), capsule(x, y, 36, -4, 44, -24, 2)), skin, line)
	for _, eye := range [][2]float64{{25, -28}, {44, -26}} {
		p.outlined(math.Hypot(x-eye[0], y-eye[1])-6, rgb(0xffffff), line)
		p.fill(math.Hypot(x-eye[0]-2, y-eye[1])-3, rgb(0x221510))
	}
	p.fill(max(math.Abs(math.Hypot(x-38, y)-7)-1, 3-y, x-43), line)
	r := math.Hypot(x+8, y+3)
	p.outlined(r-27, mix(rgb(0xffa63d), rgb(0xe4572e), (y+25)/55), line)
	turns := r/11 - math.Atan2(y+3, x+8)/(2*math.Pi)
	p.fill(max(11*math.Abs(turns-math.Round(turns))-1.3, r-27), line)
}
