// Bumpers is football with bumper cars, for desktops and browsers in one match. The arrow
// keys or WASD steer, Space dashes at the ball, and Escape quits. Its rules are in package
// football, and its flags in package connect.
package main

import (
	"errors"
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine/ebitenloop"
	"github.com/steady-go/steady/examples/bumpers/connect"
	"github.com/steady-go/steady/examples/bumpers/football"
	_ "github.com/steady-go/steady/examples/internal/display"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
)

var bindings = input.Bindings[string]{
	{Control: "ArrowLeft", Action: football.SteerX, Scale: -1}, {Control: "ArrowRight", Action: football.SteerX, Scale: 1},
	{Control: "ArrowUp", Action: football.SteerY, Scale: -1}, {Control: "ArrowDown", Action: football.SteerY, Scale: 1},
	{Control: "KeyA", Action: football.SteerX, Scale: -1}, {Control: "KeyD", Action: football.SteerX, Scale: 1},
	{Control: "KeyW", Action: football.SteerY, Scale: -1}, {Control: "KeyS", Action: football.SteerY, Scale: 1},
	{Control: "PadLeftX", Action: football.SteerX, DeadZone: 0.2}, {Control: "PadLeftY", Action: football.SteerY, DeadZone: 0.2},
	{Control: "Space", Action: football.Dash}, {Control: "PadSouth", Action: football.Dash}, {Control: "Escape", Action: "quit"},
}

type game struct {
	match  *connect.Match
	keys   *input.Buffer[string]
	rings  []ring
	notice string
	result string
	err    error
}

func (g *game) Frame(frame *steady.Frame, in *input.State[string]) error {
	if in.Pressed("quit") {
		return ebiten.Termination
	}
	if err := g.match.Update(frame, g.keys); err != nil && g.result == "" {
		g.err, g.notice = err, netplay.ReasonOf(err).Sentence()
	}
	for event := range g.match.Events() {
		g.notice = event.String()
	}
	if world := g.match.World(); world != nil {
		g.updateRings(world, frame)
	}
	if result := g.match.World().Result(g.match.Confirmed()); result != g.result {
		g.result, g.notice, g.err = result, result, nil
		fmt.Println(result)
	}
	return nil
}

// Tick has nothing to do, as the match has taken the frame's ticks.
func (*game) Tick(steady.Tick, *input.State[string]) error { return nil }

func run() error {
	driver, err := ebitenloop.New(ebitenloop.Config[string]{Bindings: bindings})
	if err != nil {
		return err
	}
	match, err := connect.Open(driver.Loop)
	if err != nil {
		return err
	}
	ebiten.SetWindowTitle("Bumpers")
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	g := &game{match: match, keys: driver.Input}
	err = driver.Run(g)
	return errors.Join(err, g.err, match.Close())
}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("bumpers: ", err)
	}
}
