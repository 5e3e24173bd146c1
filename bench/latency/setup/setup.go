// Package setup is what the measured games share. Each is a small window that turns from
// black to white or back in the tick that sees Space.
package setup

import (
	"flag"
	"log"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
)

// Size is the window's width and height.
const Size = 128

// The flags.
var (
	Stock = flag.Bool("stock", false, "use the engine's usual loop, and not steady")
	FPS   = flag.Int("fps", 60, "the frame `rate`")
)

// Bindings are those of the games on steady.
var Bindings = input.Bindings[string]{{Control: "Space", Action: "flip"}}

// Options returns the default options, with the frame limit.
func Options() engine.Options { return engine.Options{Loop: steady.Config{FrameRate: float64(*FPS)}} }

// Flips returns the presses in a frame's ticks.
func Flips(frame *steady.Frame, keys *input.Buffer[string]) (n int) {
	for tick := range frame.Ticks() {
		n += keys.Tick(tick).Presses("flip")
	}
	return n
}

// StockLoop runs a frame, and sleeps for the rest of its time, for ever.
func StockLoop(frame func()) {
	for next := time.Now(); ; time.Sleep(time.Until(next)) {
		frame()
		next = next.Add(time.Second / time.Duration(*FPS))
	}
}

// Check ends the program at an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
