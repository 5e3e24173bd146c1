// Package probe is a game that only says what input it gets. Each adapter has a small
// program around it in its testdata, which the tests in e2e press real keys at.
package probe

import (
	"fmt"
	"os"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
)

// Options returns the probe's options. Its first argument, if any, is a frame rate.
func Options() engine.Options {
	o := engine.Options{Loop: steady.Config{FrameRate: 60}, PauseUnfocused: true}
	if len(os.Args) > 1 {
		_, _ = fmt.Sscan(os.Args[1], &o.Loop.FrameRate) // or else it stays
	}
	return o
}

// Hidden reports whether a second argument asks for a window that is never shown.
func Hidden() bool { return len(os.Args) > 2 }

// Bindings returns controls that are each bound to an action of their own name.
func Bindings() (b input.Bindings[string]) {
	for _, name := range []input.Control{
		"Space", "KeyC", "KeyL", "KeyW", "ShiftLeft", "Escape", "MouseLeft", "MouseRight", "MouseX", "CursorX", "WheelY",
		"Touch1", "Touch1X", "Touch2", "PadSouth",
	} {
		b = append(b, input.Binding[string]{Control: name, Action: string(name)})
	}
	return b
}

// A Probe prints a line for each thing that happens.
type Probe struct {
	Loop     *steady.Loop
	Controls *input.Controls[string]
	paused   bool
}

// Frame prints a frame's input. From a press of L until Escape, it listens instead.
func (p *Probe) Frame(in *input.State[string], text string) {
	if p.paused != p.Loop.Paused() {
		p.paused = !p.paused
		fmt.Println("paused", p.paused)
	}
	for e := range in.Events() {
		if e.Pressed {
			fmt.Println("press", e.Action, "at", e.Axis("CursorX"), e.Axis("Touch1X"))
		} else {
			fmt.Println("release", e.Action)
		}
	}
	for _, axis := range []string{"MouseX", "WheelY"} {
		if moved := in.Moved(axis); moved != 0 {
			fmt.Println("move", axis, moved)
		}
	}
	for _, r := range text {
		fmt.Printf("type %q\n", r)
	}
	if in.Pressed("KeyL") {
		p.Controls.Listen(p.heard)
	}
}

func (p *Probe) heard(control input.Control, _ int) {
	fmt.Println("heard", control)
	if control != "Escape" {
		p.Controls.Listen(p.heard)
	}
}
