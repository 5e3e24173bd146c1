// Package glfwloop runs a steady loop on a GLFW window.
//
// GLFW must be called from the main thread. Importing this package locks the
// main goroutine to it, so call [New] and [Driver.Frames] from main, after glfw.Init.
//
// GLFW's events have no timestamps. Under vsync they reach the frame's first tick.
// Under a frame limit they are polled every 4 ms, and land on their own tick within 5
// ms; see [engine.Driver.Frames]. Capturing or freeing the cursor, or resizing the
// window, does not count as mouse movement. There is no touch input. See package engine
// for what all adapters do.
package glfwloop

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
)

func init() { runtime.LockOSThread() }

// Config describes a [Driver]. Several controls may share an action.
type Config[A comparable] struct {
	engine.Options

	// Bindings are by names that every engine shares. The maps below add to them.
	Bindings input.Bindings[A]

	Keys    map[glfw.Key]A
	Buttons map[glfw.MouseButton]A
	Mouse   map[engine.Mouse]A
}

// A Driver fetches a window's events and paces its frames.
type Driver[A comparable] struct {
	Loop     *steady.Loop
	Input    *input.Buffer[A]   // the first player's
	Controls *input.Controls[A] // to change bindings, and to add players

	core   *engine.Driver[A]
	window *glfw.Window
	at     time.Duration // of the events that are being fetched

	cursorMode    int
	width, height int
	sizeChecked   bool // in this poll
}

// New returns a driver for a window. It takes over the window's key, character, mouse
// and focus callbacks, and still calls any that were set before. Do not set them afterward.
func New[A comparable](window *glfw.Window, c Config[A]) (*Driver[A], error) {
	if window == nil {
		return nil, errors.New("glfwloop: the window is nil; create it first")
	}
	core, err := engine.New(c.Options, slices.Concat(c.Bindings,
		engine.Bindings(c.Keys, keyName), engine.Bindings(c.Buttons, buttonName), engine.Bindings(c.Mouse, engine.Mouse.Control)))
	if err != nil {
		return nil, err
	}
	d := &Driver[A]{Loop: core.Loop, Input: core.Input, Controls: core.Controls, core: core, window: window}
	d.listenToKeys()
	d.listenToMouse()
	return d, nil
}

// Text returns what was typed for this frame; see [engine.Driver.Text].
func (d *Driver[A]) Text() string { return d.core.Text() }

// Frames yields frames until the window should close or ctx ends. It polls the
// events. If the window's OpenGL context is current, it also swaps the buffers
// after each frame, with vsync on unless the loop has a frame limit.
func (d *Driver[A]) Frames(ctx context.Context) iter.Seq[*steady.Frame] {
	return func(yield func(*steady.Frame) bool) {
		d.core.Focus(d.window.GetAttrib(glfw.Focused) == glfw.True, d.Loop.Now())
		interval := -1
		for frame := range d.core.Frames(ctx, d.poll) {
			if !yield(frame) {
				return
			}
			if glfw.GetCurrentContext() != d.window {
				continue
			}
			wanted := 1
			if d.Loop.FrameRate() > 0 {
				wanted = 0
			}
			if wanted != interval {
				interval = wanted
				glfw.SwapInterval(interval)
			}
			start := d.Loop.Now()
			d.window.SwapBuffers() // on some systems this blocks while a window is minimised
			d.core.Blocked(d.Loop.Now() - start)
		}
	}
}
