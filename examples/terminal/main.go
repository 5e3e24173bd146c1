// Terminal is Flappy Snail in a terminal, on tcell. It needs no C compiler. adapter.go
// shows how to put any engine on steady. Space flaps, R restarts, and Escape quits.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"github.com/gdamore/tcell/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/examples/snail"
	"github.com/steady-go/steady/input"
)

func main() {
	log.SetFlags(0)
	fps := flag.Float64("fps", 50, "the frame `rate`")
	flag.Parse()
	if *fps == 0 {
		log.Fatal("terminal: -fps is 0; a terminal has no vsync, so give a rate such as 50")
	}
	world := snail.New(rand.Uint64())
	if err := play(world, *fps); err != nil {
		log.Fatal("terminal: ", err)
	}
	fmt.Printf("flaps %d, best %d\n", world.Flaps, world.Best)
}

func play(world *snail.World, fps float64) error {
	driver, err := engine.New(
		engine.Options{Loop: steady.Config{TickRate: snail.TickRate, FrameRate: fps}, PauseUnfocused: true},
		input.Bindings[snail.Action]{
			{Control: "Space", Action: snail.Flap}, {Control: "ArrowUp", Action: snail.Flap},
			{Control: "KeyR", Action: snail.Restart}, {Control: "Escape", Action: "quit"},
		})
	if err != nil {
		return err
	}
	screen, err := tcell.NewScreen()
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return fmt.Errorf("%w; run this in a terminal", err)
	}
	defer screen.Fini()
	screen.EnableFocus()

	for frame := range driver.Frames(context.Background(), poll(screen, driver)) {
		for tick := range frame.Ticks() {
			world.Tick(tick, driver.Input.Tick(tick))
		}
		if driver.Input.Frame(frame).Pressed("quit") {
			break
		}
		draw(screen, world, frame)
	}
	return nil
}

func draw(screen tcell.Screen, world *snail.World, frame *steady.Frame) {
	screen.Clear()
	columns, rows := screen.Size()
	cellWidth, cellHeight := 800/float64(max(columns, 1)), snail.Ground/float64(max(rows, 1))
	left := world.Camera.At(frame)[0] - 200
	for n := max(world.Score-1, 0); n < world.Score+4; n++ {
		pipe := world.Pipe(n)
		for y := range rows {
			for x := pipe[0]; x < pipe[0]+snail.PipeWidth && math.Abs((float64(y)+0.5)*cellHeight-pipe[1]) > snail.Gap/2; x += cellWidth {
				screen.PutStrStyled(int(math.Floor((x-left)/cellWidth)), y, "#", tcell.StyleDefault.Foreground(tcell.ColorGreen))
			}
		}
	}
	at := world.Snail.At(frame)
	screen.PutStrStyled(int((at[0]-left)/cellWidth)-1, max(int(at[1]/cellHeight), 1), "_@/", tcell.StyleDefault.Foreground(tcell.ColorOrange))
	screen.PutStr(0, 0, fmt.Sprintf(" score %d, best %d, flaps %d. Space flaps, Escape quits. ", world.Score, world.Best, world.Flaps))
	screen.Show()
}
