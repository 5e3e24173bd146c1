package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"strings"
	"syscall/js"
	"time"

	"github.com/steady-go/steady/engine/webloop"
	"github.com/steady-go/steady/internal/tool/race"
)

const resultTime = 1800 * time.Millisecond // how long the result stays before a scene restarts

var document = js.Global().Get("document")

type lab struct {
	scene *race.Scene
	cards []*card
	now   time.Duration // since the scene started
}

func main() {
	var l lab
	for _, scene := range race.Scenes() {
		link := add(find(document, "nav"), "a", scene.Name)
		link.Set("href", "#"+scene.Name)
	}
	on(js.Global(), "hashchange", l.open)
	on(js.Global(), "resize", l.restart)
	on(find(document, "form"), "input", l.restart)
	on(find(document, "#stall"), "click", l.stall)
	l.open()

	driver, err := webloop.New(webloop.Config[int]{})
	if err != nil {
		log.Fatal(err)
	}
	for frame := range driver.Frames(context.Background()) {
		l.now += frame.Delta
		over := l.now - l.cards[0].yours.Length()
		if over > resultTime && find(document, "#repeat").Get("checked").Bool() {
			l.restart()
			continue
		}
		for _, c := range l.cards {
			c.show(l.now)
		}
		document.Get("body").Get("classList").Call("toggle", "finished", over >= 0)
	}
}

// open shows the scene that the address names.
func (l *lab) open() {
	var err error
	l.scene, err = race.Find(strings.TrimPrefix(js.Global().Get("location").Get("hash").String(), "#"))
	if err != nil {
		l.scene = race.Scenes()[0]
	}
	for i, scene := range race.Scenes() {
		find(document, "nav").Get("children").Index(i).Call("setAttribute", "aria-current", scene == l.scene)
	}
	find(document, "#lesson").Set("textContent", l.scene.Lesson)
	find(document, "main").Call("replaceChildren")
	l.cards = nil
	for _, method := range l.scene.Methods {
		l.cards = append(l.cards, newCard(l.scene, method))
	}
	l.restart()
}

func (l *lab) restart() {
	rates := []float64{2, 3, 5, 8, 12, 20, 30, 45, 60, 75, 120, 144, 240, 500}
	fps := rates[int(slider("fps"))]
	computer := race.Computer{FPS: fps, TickRate: slider("ticks"), Jitter: slider("jitter") / 100, Scale: math.Exp2(slider("scale")), Stalls: true}
	for id, text := range map[string]string{
		"fps": fmt.Sprint(fps, " fps"), "ticks": fmt.Sprint(computer.TickRate, " Hz"),
		"jitter": fmt.Sprintf("±%.0f%%", 100*computer.Jitter), "scale": fmt.Sprintf("× %.3g", computer.Scale),
	} {
		find(document, "output[for="+id+"]").Set("value", text)
	}
	l.now = 0
	document.Get("body").Get("classList").Call("remove", "finished")
	for _, c := range l.cards {
		c.start(computer)
	}
}

func (l *lab) stall() {
	if l.now >= l.cards[0].yours.Length() {
		l.restart()
	}
	for _, c := range l.cards {
		c.yours.Stall(400 * time.Millisecond)
	}
}

func slider(id string) float64 { return find(document, "#"+id).Get("valueAsNumber").Float() }

func find(within js.Value, selector string) js.Value { return within.Call("querySelector", selector) }

func add(parent js.Value, tag, text string) js.Value {
	element := parent.Call("appendChild", document.Call("createElement", tag))
	element.Set("textContent", text)
	return element
}

func on(source js.Value, event string, handle func()) {
	source.Call("addEventListener", event, js.FuncOf(func(js.Value, []js.Value) any { handle(); return nil }))
}
