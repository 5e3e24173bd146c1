package main

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/engine/ebitenloop"
	"github.com/steady-go/steady/examples/snail"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
)

// These actions are not part of the rules. They are read once a frame, so they work
// while the game is paused.
const (
	pause snail.Action = "pause"
	limit snail.Action = "limit"
	blend snail.Action = "blend"
	stall snail.Action = "stall"
	quit  snail.Action = "quit"

	rewind  snail.Action = "rewind"
	forward snail.Action = "forward"
	save    snail.Action = "save"
	load    snail.Action = "load"
	cursorX snail.Action = "cursor x"
	cursorY snail.Action = "cursor y"
)

var limits = []float64{0, 5, 12, 30, 60, 144, 240}

// rules describes the game to its session.
var rules = netplay.Game[snail.World, snail.Action]{
	Name: "Flappy Snail", TickRate: snail.TickRate, Actions: []snail.Action{snail.Flap, snail.Slow, snail.Restart},
	Start: snail.New,
	Hash:  func(w *snail.World) uint64 { return w.Game().Hash() },
	Tick: func(w *snail.World, tick steady.Tick, players []netplay.Player[snail.Action]) {
		w.Tick(tick, players[0].State)
	},
}

type game struct {
	*netplay.Session[snail.World, snail.Action]
	loop        *steady.Loop
	blended     bool
	overlay     ebitenloop.Overlay
	art         *art
	notice      string // what came of saving or loading
	noticeUntil time.Duration
	capture     *capture.Recorder // or nil

	phase snail.Phase // in the last frame
	ticks int64
}

func (g *game) frame(frame *steady.Frame, in *input.State[snail.Action]) error {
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
	for g.ticks = max(g.ticks, frame.TickCount()-20); g.ticks < frame.TickCount(); g.ticks++ {
		g.overlay.Tick()
	}
	g.ticks = frame.TickCount()
	if g.World().Phase == snail.Crashed && g.phase == snail.Flying {
		g.loop.PauseFor(120 * time.Millisecond) // a hit-stop
	}
	g.phase = g.World().Phase
	switch {
	case *replayName != "" && g.Done():
		return ebiten.Termination
	case *replayName != "":
		return g.seek(in)
	case in.Down(rewind):
		return g.Rewind(time.Duration(frame.RealDt * 1e9))
	case in.Pressed(save):
		g.tell(frame, "Saved", g.SaveSlot("quick"))
	case in.Pressed(load):
		g.tell(frame, "Loaded", g.LoadSlot("quick"))
	}
	return g.loop.SetScale(g.World().Scale)
}

func (g *game) tell(frame *steady.Frame, success string, err error) {
	g.notice, g.noticeUntil = success, frame.Real+2*time.Second
	if err != nil {
		g.notice = err.Error()
	}
}
