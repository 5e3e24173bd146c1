package main

import (
	"fmt"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/snail"
)

const width, height = 800, 480

func (g *game) draw(screen *ebiten.Image, w *snail.World, frame *steady.Frame) {
	if g.art == nil {
		g.art = newArt()
	}
	a := g.art
	at, camera, tilt := w.Snail.Get(), w.Camera.Get(), w.Tilt.Get()
	if g.blended {
		at, camera, tilt = w.Snail.At(frame), w.Camera.At(frame), w.Tilt.At(frame)
	}
	left, top := camera[0]-200, (camera[1]-snail.Ground)/12

	put(screen, a.sky, 0, 0)
	tile(screen, a.clouds, left/8, 40-top/4)
	tile(screen, a.farHills, left/4, 250-top/2)
	tile(screen, a.nearHills, left/2, 320-top)
	for n := max(w.Score-2, 0); n < w.Score+4; n++ {
		pipe := w.Pipe(n)
		put(screen, a.pipe, pipe[0]-left-pipeLip, pipe[1]+snail.Gap/2-top)
		var upper ebiten.DrawImageOptions
		upper.GeoM.Scale(1, -1)
		upper.GeoM.Translate(pipe[0]-left-pipeLip, pipe[1]-snail.Gap/2-top)
		screen.DrawImage(a.pipe, &upper)
	}
	tile(screen, a.ground, left, snail.Ground-top)

	var body ebiten.GeoM
	body.Rotate(tilt)
	body.Translate(at[0]-left, at[1]-top)
	sprite(screen, a.snail, 0, 0, 0, body)
	sprite(screen, a.wing, -9, -9, 0.35-1.5*w.Wing.Value(), body)

	g.drawWords(screen, frame)
	if *replayName != "" {
		g.drawSeekBar(screen)
	}
	g.overlay.Draw(screen)
	if g.capture != nil {
		g.capture.Record(frame)
	}
}

func (g *game) drawWords(screen *ebiten.Image, frame *steady.Frame) {
	say := func(words string, size, y float64) {
		for i, ink := range []color.Color{color.RGBA{20, 40, 60, 170}, color.White} {
			o := text.DrawOptions{LayoutOptions: text.LayoutOptions{PrimaryAlign: text.AlignCenter}}
			shadow := float64(1-i) * max(size/16, 1)
			o.GeoM.Translate(width/2+shadow, y+shadow)
			o.ColorScale.ScaleWithColor(ink)
			text.Draw(screen, words, &text.GoTextFace{Source: g.art.font, Size: size}, &o)
		}
	}
	switch {
	case g.loop.Paused():
		say("Paused", 48, 170)
	case g.World().Phase == snail.Ready:
		say("Flappy Snail", 56, 110)
		say("Press Space to flap", 22, 185)
	case g.World().Phase == snail.Crashed:
		say(fmt.Sprint("Best ", g.World().Best), 34, 130)
		say("Press Space to fly again", 22, 185)
	}
	if g.World().Phase != snail.Ready {
		say(fmt.Sprint(g.World().Score), 56, 20)
	}
	if frame.Real < g.noticeUntil {
		say(g.notice, 20, 90)
	}
	if *replayName == "" {
		say("hold ←  rewind      F5  save      F9  load", 14, height-41)
	}
	rate, blended := "vsync", "off"
	if g.loop.FrameRate() > 0 {
		rate = fmt.Sprint(g.loop.FrameRate(), " fps")
	}
	if g.blended {
		blended = "on"
	}
	say(fmt.Sprintf("S  slow motion      P  pause      R  restart      F  limit: %s      I  interpolation: %s      X  stall", rate, blended), 14, height-21)
}

func put(screen, image *ebiten.Image, x, y float64) {
	o := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	o.GeoM.Translate(x, y)
	screen.DrawImage(image, &o)
}

// tile repeats an image that is as wide as the screen, scrolled by x.
func tile(screen, image *ebiten.Image, x, y float64) {
	x -= width * math.Floor(x/width)
	put(screen, image, -x-seam, y)
	put(screen, image, width-x-seam, y)
}

// sprite draws an image with its middle at x and y on a body.
func sprite(screen, image *ebiten.Image, x, y, angle float64, body ebiten.GeoM) {
	o := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	o.GeoM.Translate(-spriteSize/2, -spriteSize/2)
	o.GeoM.Scale(0.5, 0.5)
	o.GeoM.Rotate(angle)
	o.GeoM.Translate(x, y)
	o.GeoM.Concat(body)
	screen.DrawImage(image, &o)
}
