package webloop

import (
	"syscall/js"
	"time"

	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/engine/internal/adapter"
)

// listen feeds the page's events to the core until stop is called.
func (d *Driver[A]) listen() (stop func()) {
	window, document, target := js.Global(), js.Global().Get("document"), d.config.Target
	if !target.Truthy() {
		target = document.Get("documentElement")
	}
	var removers []func()
	on := func(source js.Value, name string, handle func(event js.Value, at time.Duration)) {
		listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
			var at time.Duration
			if d.clock.Now() > 0 { // real time has started
				at = milliseconds(args[0].Get("timeStamp")) - d.origin
			}
			handle(args[0], at)
			return nil
		})
		source.Call("addEventListener", name, listener)
		removers = append(removers, func() {
			source.Call("removeEventListener", name, listener)
			listener.Release()
		})
	}

	on(window, "keydown", func(e js.Value, at time.Duration) { d.key(e, true, at) })
	on(window, "keyup", func(e js.Value, at time.Duration) { d.key(e, false, at) })
	on(target, "mousedown", func(e js.Value, at time.Duration) { d.button(e, true, at) })
	// A button may be let go outside the target.
	on(window, "mouseup", func(e js.Value, at time.Duration) { d.button(e, false, at) })
	on(target, "mousemove", func(e js.Value, at time.Duration) {
		box := target.Call("getBoundingClientRect")
		d.core.Point(e.Get("clientX").Float()-box.Get("left").Float(), e.Get("clientY").Float()-box.Get("top").Float(), at)
		d.core.Move(engine.MoveX, e.Get("movementX").Float(), e.Get("movementY").Float(), at)
	})
	on(target, "wheel", func(e js.Value, at time.Duration) {
		d.core.Move(engine.WheelX, e.Get("deltaX").Float(), -e.Get("deltaY").Float(), at)
	})
	on(window, "blur", func(_ js.Value, at time.Duration) { d.core.Focus(false, at) })
	on(window, "focus", func(_ js.Value, at time.Duration) { d.core.Focus(true, at) })
	on(document, "visibilitychange", func(_ js.Value, at time.Duration) {
		d.core.Focus(!document.Get("hidden").Bool() && document.Call("hasFocus").Bool(), at)
		d.Loop.ResetDelta() // a hidden tab gets no frames
	})
	return func() {
		for _, remove := range removers {
			remove()
		}
	}
}

func (d *Driver[A]) key(e js.Value, down bool, at time.Duration) {
	code := e.Get("code").String()
	action, ok := d.config.Keys[code]
	if !ok {
		return
	}
	if down {
		target := e.Get("target")
		if target.Get("isContentEditable").Truthy() ||
			target.Get("matches").Truthy() && target.Call("matches", "input, textarea, select").Bool() {
			return
		}
		if !e.Get("ctrlKey").Truthy() && !e.Get("altKey").Truthy() && !e.Get("metaKey").Truthy() {
			e.Call("preventDefault")
		}
	}
	if !e.Get("repeat").Truthy() {
		d.core.Set(adapter.Control{Code: d.codes[code]}, action, down, at)
	}
}

func (d *Driver[A]) button(e js.Value, down bool, at time.Duration) {
	button := e.Get("button").Int()
	if action, ok := d.config.Buttons[button]; ok {
		d.core.Set(adapter.Control{Device: 1, Code: button}, action, down, at)
	}
}
