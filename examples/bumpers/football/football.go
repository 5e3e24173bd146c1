// Package football is the rules of Bumpers, on the Chipmunk physics library. It has no
// code for the network or for rolling back, and imports no engine.
package football

import (
	"fmt"
	"time"

	"github.com/jakecoffman/cp"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/timer"
)

// The actions: two axes, and a button.
const (
	SteerX = "x"
	SteerY = "y"
	Dash   = "dash"
)

// The pitch, in pixels from its middle. Even players attack the right goal.
const (
	HalfWidth  = 340.0
	HalfHeight = 190.0
	HalfGoal   = 70.0
	GoalDepth  = 40.0
	CarRadius  = 22.0
	BallRadius = 14.0

	thrust, dashSpeed = 1500.0, 480.0
	carDrag, ballDrag = 4.0, 0.7 // of speed, a second
)

// Game is Bumpers. Its seed is the length of a match in seconds.
var Game = netplay.Game[World, string]{Actions: []string{SteerX, SteerY, Dash}, Start: start, TickRate: 60, Tick: (*World).tick, Version: "bumpers 1"}

// A World is a match.
type World struct {
	Ball    Disc
	Cars    []Car
	Score   [2]int
	Clock   timer.Timer
	EndTick int64 // the one in which the time ran out; 0 until then
	Sparks  netplay.Effects[Spark]

	space *cp.Space
}

// A Disc is a body, and where to draw it.
type Disc struct {
	Place interp.Value[cp.Vector]
	body  *cp.Body
}

// A Car is a player's disc.
type Car struct {
	Disc
	Present  bool
	Dashes   int
	Recharge time.Duration // until the next dash
}

// A Spark is something to show: a goal, or a player's dash.
type Spark struct {
	Goal   bool
	Player int // or for a goal, the team
}

func start(seconds uint64) *World {
	w := &World{space: cp.NewSpace(), Clock: timer.After(time.Duration(min(seconds, 3600)) * time.Second)}
	corners := []cp.Vector{
		{Y: HalfHeight}, {X: HalfWidth - 50, Y: HalfHeight}, {X: HalfWidth, Y: HalfHeight - 50}, {X: HalfWidth, Y: HalfGoal},
		{X: HalfWidth + GoalDepth, Y: HalfGoal}, {X: HalfWidth + GoalDepth},
	}
	for _, flip := range []cp.Vector{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}} {
		for i := range corners[1:] {
			a, b := corners[i], corners[i+1]
			wall := cp.NewSegment(w.space.StaticBody, cp.Vector{X: a.X * flip.X, Y: a.Y * flip.Y}, cp.Vector{X: b.X * flip.X, Y: b.Y * flip.Y}, 8)
			w.space.AddShape(wall).SetElasticity(0.9)
		}
	}
	w.Ball = w.newDisc(BallRadius, 0.4)
	return w
}

// Walls calls draw for each wall.
func (w *World) Walls(draw func(a, b cp.Vector)) {
	w.space.StaticBody.EachShape(func(shape *cp.Shape) {
		if wall, ok := shape.Class.(*cp.Segment); ok {
			draw(wall.A(), wall.B())
		}
	})
}

func (w *World) newDisc(radius, mass float64) Disc {
	body := w.space.AddBody(cp.NewBody(mass, cp.INFINITY))
	w.space.AddShape(cp.NewCircle(body, radius, cp.Vector{})).SetElasticity(0.85)
	return Disc{interp.New(cp.Vector{}, interp.XY), body}
}

func (d *Disc) put(at cp.Vector) {
	d.body.SetPosition(at)
	d.body.SetVelocity(0, 0)
	d.Place.Teleport(at)
}

func (w *World) kickOff() {
	w.Ball.put(cp.Vector{Y: float64((w.Score[0]+w.Score[1])%2*80 - 40)}) // off the line between the cars, or they would only clash
	for i := range w.Cars {
		w.Cars[i].put(cp.Vector{X: float64(i%2*2-1) * 220, Y: []float64{0, 60, -60, 120}[i/2]})
	}
}

func (w *World) tick(tick steady.Tick, players []netplay.Player[string]) {
	if w.EndTick > 0 {
		return
	}
	if tick.Index == 0 {
		for range players {
			w.Cars = append(w.Cars, Car{Disc: w.newDisc(CarRadius, 1)})
		}
		w.kickOff()
	}
	for i, p := range players {
		w.drive(tick, i, p)
	}
	w.Ball.body.SetVelocityVector(w.Ball.body.Velocity().Mult(1 - ballDrag*tick.Dt).Clamp(900)) // or it could pass a wall
	w.space.Step(tick.Dt)
	w.Ball.Place.Set(tick, w.Ball.body.Position())
	for i := range w.Cars {
		w.Cars[i].Place.Set(tick, w.Cars[i].body.Position())
	}
	for team, side := range []float64{1, -1} {
		if w.Ball.Place.Get().X*side > HalfWidth+BallRadius {
			w.Score[team]++
			w.Sparks.Add(tick, Spark{Goal: true, Player: team})
			w.kickOff()
		}
	}
	w.Clock.Advance(tick.Delta)
	if w.Clock.Done() {
		w.EndTick = max(tick.Index, 1)
	}
}

func (w *World) drive(tick steady.Tick, i int, p netplay.Player[string]) {
	car := &w.Cars[i]
	car.Present, car.Recharge = p.Present, max(car.Recharge-tick.Delta, 0)
	steer := cp.Vector{X: p.Axis(SteerX), Y: p.Axis(SteerY)}.Clamp(1)
	velocity := car.body.Velocity().Mult(1 - carDrag*tick.Dt).Add(steer.Mult(thrust * tick.Dt))
	if car.Recharge == 0 && p.Consume(Dash, 6) {
		velocity = velocity.Add(w.Ball.Place.Get().Sub(car.Place.Get()).Normalize().Mult(dashSpeed)) // always at the ball
		car.Recharge = time.Second
		car.Dashes++
		w.Sparks.Add(tick, Spark{Player: i})
	}
	car.body.SetVelocityVector(velocity)
}

// Result returns a line about a match whose end is among its confirmed ticks, or "".
func (w *World) Result(confirmed int64) string {
	if w == nil || w.EndTick == 0 || w.EndTick >= confirmed {
		return ""
	}
	var dashes []int
	for _, car := range w.Cars {
		dashes = append(dashes, car.Dashes)
	}
	return fmt.Sprintf("score %d:%d, dashes %v, hash %016x", w.Score[0], w.Score[1], dashes, state.Hash(w))
}
