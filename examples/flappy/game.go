package main

import (
	"cmp"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/engine/ebitenloop"
	"github.com/steady-go/steady/examples/snail"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/replay"
)

// These actions are not part of the rules. They are read once a frame, so they work
// while the game is paused.
const (
	pause snail.Action = "pause"
	limit snail.Action = "limit"
	blend snail.Action = "blend"
	stall snail.Action = "stall"
	quit  snail.Action = "quit"
)

var limits = []float64{0, 5, 12, 30, 60, 144, 240}

type game struct {
	loop    *steady.Loop
	world   *snail.World
	blended bool
	overlay ebitenloop.Overlay
	art     *art

	// Each may be nil.
	recorder *replay.Recorder[snail.Action]
	player   *replay.Player[snail.Action]
	capture  *capture.Recorder
}

func (g *game) Frame(frame *steady.Frame, in *input.State[snail.Action]) error {
	switch {
	case in.Pressed(quit):
		return ebiten.Termination
	case in.Pressed(pause) && g.loop.Paused():
		g.loop.Resume()
	case in.Pressed(pause):
		g.loop.Pause()
	case in.Pressed(blend):
		g.blended = !g.blended
	case in.Pressed(stall):
		time.Sleep(400 * time.Millisecond)
	case in.Pressed(limit):
		rate := limits[(slices.Index(limits, g.loop.FrameRate())+1)%len(limits)]
		ebiten.SetVsyncEnabled(rate == 0)
		return g.loop.SetFrameRate(rate)
	}
	if g.player == nil {
		return nil
	}
	// The replay takes the frame's ticks, so none is left for Tick.
	for tick, recorded := range g.player.Ticks(g.loop, frame) {
		if err := g.step(tick, recorded); err != nil {
			return err
		}
	}
	if g.player.Done() {
		return cmp.Or(g.player.Err(), ebiten.Termination)
	}
	return nil
}

func (g *game) Tick(tick steady.Tick, in *input.State[snail.Action]) error {
	if g.player != nil {
		return nil
	}
	if err := g.step(tick, in); err != nil || g.recorder == nil {
		return err
	}
	return g.recorder.Record(tick, in)
}

func (g *game) step(tick steady.Tick, in *input.State[snail.Action]) error {
	g.overlay.Tick()
	crashed := g.world.Tick(tick, in)
	if crashed {
		g.loop.PauseFor(120 * time.Millisecond) // a hit-stop
	}
	return g.loop.SetScale(g.world.Scale)
}

func (*game) Layout(int, int) (int, int) { return width, height }
