package main

import (
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
)

var keyNames = map[tcell.Key]input.Control{
	tcell.KeyUp: "ArrowUp", tcell.KeyDown: "ArrowDown", tcell.KeyLeft: "ArrowLeft", tcell.KeyRight: "ArrowRight",
	tcell.KeyEnter: "Enter", tcell.KeyEscape: "Escape",
}

// poll is the whole adapter for tcell. It returns what engine.Driver.Frames needs.
func poll[A comparable](screen tcell.Screen, driver *engine.Driver[A]) func(time.Duration) bool {
	return func(at time.Duration) (quit bool) {
		for screen.HasPendingEvent() {
			switch e := screen.PollEvent().(type) {
			case *tcell.EventKey:
				name := keyNames[e.Key()]
				if e.Key() == tcell.KeyRune {
					name = input.Control(strings.Replace("Key"+strings.ToUpper(string(e.Rune())), "Key ", "Space", 1))
					driver.Type(string(e.Rune()))
				}
				// A terminal reports no release, so every key is a tap.
				driver.Controls.Set(name, true, at)
				driver.Controls.Set(name, false, at)
				quit = quit || e.Key() == tcell.KeyCtrlC
			case *tcell.EventFocus:
				driver.Focus(e.Focused, at)
			case *tcell.EventError, nil: // the terminal has closed
				return true
			}
		}
		return quit
	}
}
