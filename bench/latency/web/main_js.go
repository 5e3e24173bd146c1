// Web is the measured game in a browser.
package main

import (
	"context"
	"syscall/js"

	"github.com/steady-go/steady/bench/latency/setup"
	"github.com/steady-go/steady/engine/webloop"
)

func main() {
	window, flips := js.Global(), 0
	draw := func() {
		window.Get("document").Get("body").Get("style").Set("background", []string{"black", "white"}[flips%2])
	}
	window.Get("document").Set("title", "latency")
	if window.Get("location").Get("search").String() == "?stock=true" {
		window.Set("onkeydown", js.FuncOf(func(js.Value, []js.Value) any {
			flips++
			return nil
		}))
		var frame js.Func
		frame = js.FuncOf(func(js.Value, []js.Value) any {
			draw()
			return window.Call("requestAnimationFrame", frame)
		})
		frame.Invoke()
		select {}
	}
	driver, err := webloop.New(webloop.Config[string]{Bindings: setup.Bindings})
	setup.Check(err)
	for frame := range driver.Frames(context.Background()) {
		flips += setup.Flips(frame, driver.Input)
		draw()
	}
}
