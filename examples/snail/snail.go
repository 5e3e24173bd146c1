// Package snail is the rules of Flappy Snail. It imports no engine, so tests and
// replays run it headless; examples/flappy gives it a window.
//
// Each product that is added to something is wrapped in float64(), which keeps
// Go from fusing the two, so the game is the same on every processor.
package snail

import (
	"io"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/motion"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/timer"
)

// An Action is something that the player does. Replays store it by name.
type Action string

// The actions of the rules.
const (
	Flap    Action = "flap"
	Slow    Action = "slow"
	Restart Action = "restart"
)

// The world, in pixels with y downward, and seconds.
const (
	TickRate  = 50
	Ground    = 420.0
	Radius    = 15.0 // of the snail
	PipeWidth = 70.0
	Gap       = 150.0

	firstPipe, pipeSpacing = 620.0, 290.0
	speed, gravity         = 190.0, 1350.0
	flapSpeed, hoverHeight = 420.0, 230.0
	tumbleTicks            = 20 // after a crash, before the next round can start
)

// A Phase is a part of a round.
type Phase int

// The phases, in order.
const (
	Ready Phase = iota
	Flying
	Crashed
)

// A Vec is a position.
type Vec = [2]float64

// A World is the whole game.
type World struct {
	Phase              Phase
	Score, Best, Flaps int
	Snail, Camera      interp.Value[Vec]
	Tilt               interp.Value[float64]
	Wing               timer.Tween[float64]
	Scale              float64 // the time scale that the game asks for

	Seed, Round uint64
	VX, VY      float64
	Tumble      timer.Timer
}

// New returns a world whose pipes are decided by the seed.
func New(seed uint64) *World {
	w := &World{
		Seed: seed, Scale: 1,
		Snail: interp.New(Vec{}, interp.Vec2), Camera: interp.New(Vec{}, interp.Vec2), Tilt: interp.New(0.0, interp.Angle),
		Wing: timer.NewTween(1.0, 0, 300*time.Millisecond, timer.Out(timer.Quad)),
	}
	w.restart()
	return w
}

func (w *World) restart() {
	w.Round++
	w.Phase, w.Score, w.VX, w.VY = Ready, 0, 0, 0
	w.Snail.Teleport(Vec{0, hoverHeight})
	w.Camera.Teleport(Vec{0, hoverHeight})
	w.Tilt.Teleport(0)
}

// Tick runs one step, and reports whether the snail crashed in it.
func (w *World) Tick(tick steady.Tick, in *input.State[Action]) (crashed bool) {
	if in.Pressed(Restart) {
		w.restart()
	}
	w.Tumble.Advance(tick.Delta)
	// A flap during the tumble is kept, and starts the next round.
	if (w.Phase != Crashed || w.Tumble.Done()) && in.Consume(Flap, tumbleTicks) {
		if w.Phase == Crashed {
			w.restart()
		}
		w.Phase, w.VX, w.VY = Flying, speed, -flapSpeed // an impulse: never times dt
		w.Flaps++
		w.Wing.Reset()
	}
	w.Wing.Advance(tick.Delta)
	if w.Phase != Ready {
		w.fly(tick)
	}
	if w.Phase == Flying {
		crashed = w.checkPipe()
	}
	wanted := 1.0
	if in.Down(Slow) {
		wanted = 0.25
	}
	w.Scale = motion.MoveToward(w.Scale, wanted, 12, tick.Dt)
	return crashed
}

func (w *World) fly(tick steady.Tick) {
	from, to, camera := w.Snail.Get(), Vec{}, w.Camera.Get()
	friction := 0.0
	if w.Phase == Crashed {
		friction = 3
	}
	to[0], w.VX = motion.Drag(from[0], w.VX, 0, friction, tick.Dt)
	to[1], w.VY = motion.Bounce(from[1], w.VY, gravity, Ground-Radius, 0.4, tick.Dt)
	if to[1] < Radius {
		to[1], w.VY = Radius, 0
	}
	w.Snail.Set(tick, to)
	for axis := range camera {
		camera[axis] = motion.Follow(camera[axis], from[axis], to[axis], 0.2, tick.Dt)
	}
	w.Camera.Set(tick, camera)
	w.Tilt.Set(tick, motion.DampAngle(w.Tilt.Get(), motion.Atan2(w.VY, 4*speed), 0.05, tick.Dt))
}

// checkPipe scores a pipe that has been passed, and reports a crash.
func (w *World) checkPipe() bool {
	at, pipe := w.Snail.Get(), w.Pipe(w.Score)
	if at[0]-Radius > pipe[0]+PipeWidth {
		w.Score++
		w.Best = max(w.Best, w.Score)
	}
	inPipe := at[0]+Radius > pipe[0] && (at[1]-Radius < pipe[1]-Gap/2 || at[1]+Radius > pipe[1]+Gap/2)
	if !inPipe && at[1] < Ground-2*Radius {
		return false
	}
	w.Phase, w.VX, w.Tumble = Crashed, -speed/2, timer.After(tumbleTicks*time.Second/TickRate)
	return true
}

// Pipe returns the left edge of a pipe, counted from 0, and the middle of its gap.
func (w *World) Pipe(n int) Vec {
	var h replay.Hasher
	h.Int(int64(w.Seed), int64(w.Round), int64(n))
	return Vec{firstPipe + float64(pipeSpacing*float64(n)), float64(130 + h.Sum()%170)}
}

// Game describes the world to a recorder or a player of replays. Its own Hash
// keeps old replays playing when a field is added.
func (w *World) Game() replay.Game[Action] {
	return replay.Game[Action]{Actions: []Action{Flap, Slow, Restart}, World: w, Hash: func() uint64 {
		var h replay.Hasher
		snail, camera := w.Snail.Get(), w.Camera.Get()
		h.Float(snail[0], snail[1], camera[0], camera[1], w.VX, w.VY, w.Tilt.Get(), w.Wing.Value(), w.Scale)
		h.Int(int64(w.Phase), int64(w.Score), int64(w.Best), int64(w.Flaps), int64(w.Round))
		return h.Sum()
	}}
}

// Open returns the world of a replay, at its start, and the replay's player.
func Open(r io.Reader) (*World, *replay.Player[Action], error) {
	w := New(0)
	player, err := replay.NewPlayer(r, w.Game())
	if err != nil {
		return nil, nil, err
	}
	w.Seed = player.Header.Seed
	return w, player, nil
}

// WantsFlap is an autopilot, for tests and pictures.
func (w *World) WantsFlap() bool {
	return w.Phase != Flying || w.Snail.Get()[1] > w.Pipe(w.Score)[1]+32
}
