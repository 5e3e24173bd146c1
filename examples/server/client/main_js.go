// Client is the server's page. It draws every player a little in the past, between
// two snapshots, and tells the server which moment each shot was aimed at.
package main

import (
	"context"
	"encoding/json"
	"log"
	"slices"
	"syscall/js"
	"time"

	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/engine/webloop"
	"github.com/steady-go/steady/examples/server/wire"
)

func main() {
	document := js.Global().Get("document")
	canvas, status := document.Call("querySelector", "canvas"), document.Call("querySelector", "output")
	driver, err := webloop.New(webloop.Config[string]{
		Keys:    map[string]string{"ArrowLeft": "left", "ArrowRight": "right", "ArrowUp": "up", "ArrowDown": "down"},
		Buttons: map[int]string{0: "shoot"},
		Mouse:   map[engine.Mouse]string{engine.CursorX: "x", engine.CursorY: "y"},
		Target:  canvas,
	})
	if err != nil {
		log.Fatal(err)
	}
	v := view{players: map[int]*seen{}}
	socket := js.Global().Get("WebSocket").New("ws://" + js.Global().Get("location").Get("host").String() + "/play/lobby")
	socket.Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var s wire.Snapshot
		if json.Unmarshal([]byte(args[0].Get("data").String()), &s) == nil {
			v.add(s, driver.Loop.Now())
			status.Set("value", v.score)
		}
		return nil
	}))
	socket.Set("onclose", js.FuncOf(func(js.Value, []js.Value) any {
		status.Set("value", "The connection has closed. Reload the page to play again.")
		return nil
	}))
	send := func(message any) {
		if text, err := json.Marshal(message); err == nil && socket.Get("readyState").Equal(socket.Get("OPEN")) {
			socket.Call("send", string(text))
		}
	}

	var held []string
	go func() {
		for range time.Tick(250 * time.Millisecond) {
			if document.Get("hidden").Bool() { // and so gets no frames
				held = nil
			}
			send(held)
		}
	}()
	pen := canvas.Call("getContext", "2d")
	for frame := range driver.Frames(context.Background()) {
		in := driver.Input.Frame(frame)
		now := slices.DeleteFunc(slices.Clone(wire.Directions), func(key string) bool { return !in.Down(key) })
		if !slices.Equal(now, held) {
			held = now
			send(held)
		}
		if in.Pressed("shoot") { // at the picture that is on the screen, which is the last frame's
			send(wire.Shot{At: v.shown, Aim: [2]float64{in.Axis("x") - wire.Width/2, in.Axis("y") - wire.Height/2}})
		}
		v.draw(pen, frame)
	}
}
