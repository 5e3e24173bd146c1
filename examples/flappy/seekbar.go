package main

import (
	"cmp"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/steady-go/steady/examples/snail"
	"github.com/steady-go/steady/input"
)

const barLeft, barWidth, barY = 60, width - 120, height - 36

// seek follows the arrow keys, and the mouse while its button is down.
func (g *game) seek(in *input.State[snail.Action]) error {
	target := g.NextTick().Index + 5*snail.TickRate*int64(in.Presses(forward)-in.Presses(rewind))
	if in.Down(snail.Flap) && in.Axis(cursorY) > barY-20 {
		target = g.Info.FirstTick + int64(float64(g.Info.Ticks)*(in.Axis(cursorX)-barLeft)/barWidth)
	}
	return cmp.Or(g.SeekTick(min(target, g.Info.FirstTick+g.Info.Ticks-1)), g.loop.SetScale(g.World().Scale))
}

func (g *game) drawSeekBar(screen *ebiten.Image) {
	played := barWidth * float32(g.NextTick().Index-g.Info.FirstTick) / float32(max(g.Info.Ticks, 1))
	vector.StrokeLine(screen, barLeft, barY, barLeft+barWidth, barY, 6, color.RGBA{20, 40, 60, 170}, true)
	vector.StrokeLine(screen, barLeft, barY, barLeft+played, barY, 6, color.White, true)
	vector.StrokeCircle(screen, barLeft+played, barY, 4, 8, color.White, true)
}
