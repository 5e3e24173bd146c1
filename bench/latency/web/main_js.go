// Web is the measured game in a browser.
package main

import (
	"context"
	"strings"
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
	query := window.Get("location").Get("search").String()
	if strings.Contains(query, "stock=true") {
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
	driver, err := webloop.New(webloop.Config[string]{Bindings: setup.Bindings, NoTimestamps: strings.Contains(query, "NoTimestamps")})
	setup.Check(err)
	for frame := range driver.Frames(context.Background()) {
		flips += setup.Flips(frame, driver.Input)
		draw()
	}
}
