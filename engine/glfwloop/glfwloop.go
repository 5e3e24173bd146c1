// Package glfwloop runs a steady loop on a GLFW window.
//
// GLFW must be called from the main thread. Importing this package locks the
// main goroutine to it, so call [New] and [Driver.Frames] from main.
//
// GLFW's events have no timestamps. Under vsync they reach the frame's first tick.
// Under a frame limit they are also polled during the wait, so their times are
// accurate to about 5 ms. See package engine for what all adapters do.
package glfwloop

import (
	"context"
	"errors"
	"iter"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/engine/internal/adapter"
	"github.com/steady-go/steady/input"
)

func init() { runtime.LockOSThread() }

// Config describes a [Driver]. Several controls may share an action.
type Config[A comparable] struct {
	engine.Options

	Keys    map[glfw.Key]A
	Buttons map[glfw.MouseButton]A
	Mouse   map[engine.Mouse]A
}

// A Driver fetches a window's events and paces its frames.
type Driver[A comparable] struct {
	Loop  *steady.Loop
	Input *input.Buffer[A]

	core   *adapter.Polled[A]
	window *glfw.Window
}

// New returns a driver for a window. It takes over the window's key, mouse and
// focus callbacks, and goes on calling those that were set before.
func New[A comparable](window *glfw.Window, c Config[A]) (*Driver[A], error) {
	if window == nil {
		return nil, errors.New("glfwloop: the window is nil; create it first")
	}
	core, err := adapter.NewPolled(c.Options, c.Mouse, func() bool {
		glfw.PollEvents()
		return window.ShouldClose()
	})
	if err != nil {
		return nil, err
	}
	d := &Driver[A]{Loop: core.Loop, Input: core.Input, core: core, window: window}
	d.listen(&c)
	return d, nil
}

// Frames yields frames until the window should close or ctx ends. It polls the
// events. If the window's OpenGL context is current, it also swaps the buffers
// after each frame, with vsync on unless the loop has a frame limit.
func (d *Driver[A]) Frames(ctx context.Context) iter.Seq[*steady.Frame] {
	return func(yield func(*steady.Frame) bool) {
		interval := -1
		d.core.Run(ctx, func(frame *steady.Frame) bool {
			if !yield(frame) {
				return false
			}
			if glfw.GetCurrentContext() != d.window {
				return true
			}
			wanted := 1
			if d.Loop.FrameRate() > 0 {
				wanted = 0
			}
			if wanted != interval {
				interval = wanted
				glfw.SwapInterval(interval)
			}
			// On some systems the swap blocks while a window is minimised.
			d.core.Wait(d.window.SwapBuffers)
			return true
		})
	}
}

func (d *Driver[A]) listen(c *Config[A]) {
	var (
		key    glfw.KeyCallback
		button glfw.MouseButtonCallback
		cursor glfw.CursorPosCallback
		scroll glfw.ScrollCallback
		focus  glfw.FocusCallback
	)
	core := d.core
	key = d.window.SetKeyCallback(func(w *glfw.Window, k glfw.Key, scancode int, act glfw.Action, mods glfw.ModifierKey) {
		if action, ok := c.Keys[k]; ok && act != glfw.Repeat {
			core.Set(adapter.Control{Code: int(k)}, action, act == glfw.Press, core.Since)
		}
		if key != nil {
			key(w, k, scancode, act, mods)
		}
	})
	button = d.window.SetMouseButtonCallback(func(w *glfw.Window, b glfw.MouseButton, act glfw.Action, mods glfw.ModifierKey) {
		if action, ok := c.Buttons[b]; ok {
			core.Set(adapter.Control{Device: 1, Code: int(b)}, action, act == glfw.Press, core.Since)
		}
		if button != nil {
			button(w, b, act, mods)
		}
	})
	cursor = d.window.SetCursorPosCallback(func(w *glfw.Window, x, y float64) {
		dx, dy := core.Point(x, y, core.Since)
		core.Move(engine.MoveX, dx, dy, core.Since)
		if cursor != nil {
			cursor(w, x, y)
		}
	})
	scroll = d.window.SetScrollCallback(func(w *glfw.Window, dx, dy float64) {
		core.Move(engine.WheelX, dx, dy, core.Since)
		if scroll != nil {
			scroll(w, dx, dy)
		}
	})
	focus = d.window.SetFocusCallback(func(w *glfw.Window, focused bool) {
		core.Focus(focused, core.Since)
		if focus != nil {
			focus(w, focused)
		}
	})
}
