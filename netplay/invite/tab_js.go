package invite

import (
	"encoding/json"
	"syscall/js"
)

// A tab keeps a match going while the page is hidden. Then no animation frame comes, and the page's timers come once
// a second or once a minute. A worker's timers are not slowed, and its messages wake Go's too.
type tab struct {
	savedState func() savedState
	hidden     func()
	worker     js.Value
	stops      []func()
	beats      chan struct{}
}

// workerSource beats once, 16 ms after it was last asked to. Unasked beats would pile up in a tab that is short of
// processor time, and packets would wait behind them for longer and longer.
const workerSource = "data:text/javascript,let t;onmessage=()=>{clearTimeout(t);t=setTimeout(()=>postMessage(0),16)}"

func watchTab(saved func() savedState, hidden, leaves func()) *tab {
	t := &tab{savedState: saved, hidden: hidden, beats: make(chan struct{}, 1)}
	t.stops = append(t.stops,
		listen(js.Global().Get("document"), "visibilitychange", t.checkVisibility),
		listen(js.Global(), "pagehide", func() {
			go func() { // which runs before the event is over
				t.save()
				leaves()
			}()
		}))
	try(func() {
		t.worker = js.Global().Get("Worker").New(workerSource)
		t.stops = append(t.stops, listen(t.worker, "message", t.beat), func() { t.worker.Call("terminate") })
	})
	t.checkVisibility()
	go func() { // an event's handler must not wait for a lock
		for range t.beats {
			t.hidden()
		}
	}()
	return t
}

func isHidden() bool {
	document := js.Global().Get("document")
	return document.Truthy() && document.Get("hidden").Truthy()
}

func (t *tab) save() {
	text, _ := json.Marshal(t.savedState()) // it has only plain fields
	storage("setItem", string(text))
}

func (t *tab) checkVisibility() {
	if isHidden() {
		go t.save()
		t.askForBeat()
	} else {
		storage("removeItem")
	}
}

func (t *tab) askForBeat() {
	if t.worker.Truthy() {
		t.worker.Call("postMessage", 0)
	}
}

func (t *tab) beat() {
	if !isHidden() {
		return
	}
	t.askForBeat()
	if len(t.beats) == 0 {
		t.beats <- struct{}{}
	}
}

func (t *tab) close() {
	if t == nil {
		return
	}
	for _, stop := range t.stops {
		stop()
	}
	close(t.beats)
	storage("removeItem")
}
