package ebitenloop

import (
	"slices"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady/input"
)

// listen notes the events on Ebitengine's canvas. It lasts as long as the page, as a game does.
func (t *taps) listen() {
	document := js.Global().Get("document")
	if !document.Truthy() {
		return
	}
	on := func(kind string, note func(event js.Value)) {
		document.Call("addEventListener", kind, js.FuncOf(func(_ js.Value, args []js.Value) any {
			if args[0].Get("target").Get("tagName").String() == "CANVAS" {
				note(args[0])
			}
			return nil
		}), true)
	}
	t.presses = map[input.Control]int{}
	on("keydown", func(event js.Value) {
		if !event.Get("repeat").Truthy() {
			t.presses[input.Control(event.Get("code").String())]++
		}
	})
	on("mousedown", func(event js.Value) { t.presses[buttonName(ebiten.MouseButton(event.Get("button").Int()))]++ })
	on("touchstart", func(event js.Value) { t.begun = append(t.begun, changedTouches(event)...) })
	on("touchend", func(event js.Value) {
		for _, touch := range changedTouches(event) {
			if i := slices.IndexFunc(t.begun, func(begun input.Touch) bool { return begun.ID == touch.ID }); i >= 0 {
				t.ended = append(t.ended, t.begun[i])
				t.begun = slices.Delete(t.begun, i, i+1)
			}
		}
	})
}

func changedTouches(event js.Value) (touches []input.Touch) {
	list := event.Get("changedTouches")
	for i := range list.Length() {
		touch := list.Index(i)
		touches = append(touches, input.Touch{ID: touch.Get("identifier").Int(), X: touch.Get("clientX").Float(), Y: touch.Get("clientY").Float()})
	}
	return touches
}
