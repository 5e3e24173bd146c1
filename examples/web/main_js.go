package main

import (
	"context"
	"fmt"
	"log"
	"syscall/js"

	"github.com/steady-go/steady/engine/webloop"
	"github.com/steady-go/steady/interp"
)

func main() {
	document := js.Global().Get("document")
	canvas, status := document.Call("querySelector", "canvas"), document.Call("querySelector", "output")
	pen := canvas.Call("getContext", "2d")
	driver, err := webloop.New(webloop.Config[string]{
		Keys: map[string]string{"Space": "hop", "ArrowRight": "run"}, Buttons: map[int]string{0: "hop"}, Target: canvas,
	})
	if err != nil {
		log.Fatal(err)
	}
	x, hops := interp.New(0.0, interp.Wrap(0.0, 640)), 0
	for frame := range driver.Frames(context.Background()) {
		for tick := range frame.Ticks() {
			in := driver.Input.Tick(tick)
			hops += in.Presses("hop")
			step := float64(40 * in.Presses("hop"))
			if in.Down("run") {
				step += 200 * tick.Dt
			}
			x.Set(tick, x.Get()+step)
		}
		pen.Call("clearRect", 0, 0, 640, 200)
		pen.Set("fillStyle", "#ff8c32")
		pen.Call("fillRect", x.At(frame), 80, 40, 40)
		status.Set("value", fmt.Sprintf("hops %d, x %.1f, game time %.2f s", hops, x.Get(), frame.Time.Seconds()))
	}
}
