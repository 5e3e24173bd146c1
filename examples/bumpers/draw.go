package main

import (
	"fmt"
	"image/color"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/jakecoffman/cp"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/bumpers/football"
	"github.com/steady-go/steady/netplay"
)

const (
	width, height = 800, 480
	ringLife      = 400 * time.Millisecond
)

var (
	teams = [2]color.RGBA{{255, 140, 50, 255}, {80, 200, 255, 255}}
	chalk = color.RGBA{70, 100, 90, 255}
)

// A ring is a spark that is being shown.
type ring struct {
	spark football.Spark
	tick  int64
	at    cp.Vector
	since time.Duration
}

func (g *game) updateRings(world *football.World, frame *steady.Frame) {
	for e := range world.Sparks.Changes(g.match.Confirmed()) {
		switch {
		case e.Status == netplay.Cancelled:
			g.rings = slices.DeleteFunc(g.rings, func(r ring) bool { return r.spark == e.Value && r.tick == e.Tick })
		case e.Status == netplay.Confirmed && e.Value.Goal: // a goal is cheered only when it is certain
			g.rings = append(g.rings, ring{e.Value, e.Tick, cp.Vector{}, frame.Real})
		case e.Status == netplay.Predicted && !e.Value.Goal:
			g.rings = append(g.rings, ring{e.Value, e.Tick, world.Cars[e.Value.Player].Place.Get(), frame.Real})
		}
	}
	g.rings = slices.DeleteFunc(g.rings, func(r ring) bool { return frame.Real-r.since > ringLife })
}

func onScreen(at cp.Vector) (x, y float32) { return float32(at.X + width/2), float32(at.Y + height/2) }

func circle(screen *ebiten.Image, at cp.Vector, radius, thickness float64, c color.Color) {
	x, y := onScreen(at)
	vector.StrokeCircle(screen, x, y, float32(radius-thickness/2), float32(thickness), c, false)
}

func line(screen *ebiten.Image, a, b cp.Vector, thickness float32, c color.Color) {
	x0, y0 := onScreen(a)
	x1, y1 := onScreen(b)
	vector.StrokeLine(screen, x0, y0, x1, y1, thickness, c, false)
}

func (g *game) Draw(screen *ebiten.Image, frame *steady.Frame) {
	screen.Fill(color.RGBA{18, 36, 34, 255})
	s, world := g.match.Stats(), g.match.World()
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("round trip %d ms   loss %.0f%%   delay %d ms   predicted %d   rollbacks %d   ticks run again %d   stalls %d\n%s",
		s.RoundTrip.Milliseconds(), 100*s.Loss, s.Delay.Milliseconds(), s.Predicted, s.Rollbacks, s.TicksRunAgain, s.Stalls, g.notice), 8, height-36)
	if world == nil {
		circle(screen, cp.Vector{Y: -40}, football.CarRadius, 10, teams[0])
		ebitenutil.DebugPrintAt(screen, fmt.Sprintf("Waiting for players: %d of %d", s.Present, s.Players), width/2-81, height/2)
		return
	}
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("orange %d : %d blue     %3.0f s", world.Score[0], world.Score[1], world.Clock.Remaining().Seconds()), width/2-51, 4)
	ebitenutil.DebugPrintAt(screen, "The arrow keys steer, and Space dashes at the ball.", width/2-153, 20)
	line(screen, cp.Vector{Y: -football.HalfHeight}, cp.Vector{Y: football.HalfHeight}, 2, chalk)
	circle(screen, cp.Vector{}, 60, 2, chalk)
	for team, x := range []float64{-football.HalfWidth, football.HalfWidth} {
		line(screen, cp.Vector{X: x, Y: -football.HalfGoal}, cp.Vector{X: x, Y: football.HalfGoal}, 3, teams[team])
	}
	world.Walls(func(a, b cp.Vector) {
		line(screen, a, b, 16, chalk)
		circle(screen, b, 8, 8, chalk)
	})
	g.drawDiscs(screen, world, frame)
}

func (g *game) drawDiscs(screen *ebiten.Image, world *football.World, frame *steady.Frame) {
	for _, r := range g.rings {
		age, size := float64(frame.Real-r.since)/float64(ringLife), 50.0
		if r.spark.Goal {
			size = 400
		}
		circle(screen, r.at, 20+size*age, 1+size/10*(1-age), teams[r.spark.Player%2])
	}
	for i := range world.Cars {
		car, shade := &world.Cars[i], teams[i%2]
		if !car.Present {
			shade = chalk
		}
		at := car.Place.At(frame)
		circle(screen, at, football.CarRadius, 6+10*(1-car.Recharge.Seconds()), shade)
		if i == g.match.Seat() {
			circle(screen, at, 4, 4, color.White)
		}
	}
	circle(screen, world.Ball.Place.At(frame), football.BallRadius, football.BallRadius, color.White)
}

func (*game) Layout(int, int) (int, int) { return width, height }
