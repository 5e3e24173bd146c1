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

// workerSource beats for as long as it has last been sent true.
const workerSource = "data:text/javascript,let t;onmessage=e=>{clearInterval(t);if(e.data)t=setInterval(()=>postMessage(0),16)}"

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
	} else {
		storage("removeItem")
	}
	if t.worker.Truthy() {
		t.worker.Call("postMessage", isHidden())
	}
}

func (t *tab) beat() {
	if isHidden() && len(t.beats) == 0 {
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
