package main

import (
	"context"
	"log"
	"syscall/js"
	"time"

	"github.com/steady-go/steady/engine/webloop"
	"github.com/steady-go/steady/examples/lab/experiment"
	"github.com/steady-go/steady/tool/race"
)

const resultTime = 2500 * time.Millisecond // how long the result stays before a scene restarts

type lab struct {
	settings experiment.Settings
	sliders  []slider
	cards    []*card
	now      time.Duration // since the scene started
}

func main() {
	var l lab
	l.build()
	l.open()

	driver, err := webloop.New(webloop.Config[int]{})
	if err != nil {
		log.Fatal(err)
	}
	for frame := range driver.Frames(context.Background()) {
		l.now += frame.Delta
		if l.settings.Repeat && l.now > l.cards[0].Length()+resultTime {
			l.restart()
		}
		l.draw()
	}
}

// build adds the links and the sliders, and listens to the page.
func (l *lab) build() {
	for _, scene := range race.Scenes() {
		add(find(document, "nav"), "a", scene.Name)
	}
	for _, control := range experiment.Controls() {
		s := newSlider(control)
		l.sliders = append(l.sliders, s)
		on(s.input, "input", func() {
			s.SetStop(&l.settings, s.stop())
			l.playInPlace()
		})
	}
	repeat := find(document, "#repeat")
	on(repeat, "input", func() {
		l.settings.Repeat = repeat.Get("checked").Bool()
		l.showSettings()
	})
	on(find(document, "#reset"), "click", func() {
		l.settings = l.settings.Open(l.settings.Scene)
		l.playInPlace()
	})
	on(find(document, "#again"), "click", l.restart)
	on(js.Global(), "hashchange", l.open)
	on(js.Global(), "resize", l.redraw)
}

// open shows what the address names, unless the page has just put it there.
func (l *lab) open() {
	settings := experiment.Parse(js.Global().Get("location").Get("hash").String())
	if settings == l.settings {
		l.showSettings()
		return
	}
	l.settings = settings
	l.play()
}

// showSettings brings the controls and the address up to date.
func (l *lab) showSettings() {
	for i, scene := range race.Scenes() {
		link := find(document, "nav").Get("children").Index(i)
		link.Set("href", l.settings.Open(scene).Fragment())
		link.Call("setAttribute", "aria-current", scene == l.settings.Scene)
	}
	find(document, "#lesson").Set("textContent", l.settings.Scene.Lesson)
	find(document, "#repeat").Set("checked", l.settings.Repeat)
	for _, s := range l.sliders {
		s.show(l.settings)
	}
	// Not history.replaceState, which throws in Safari when a slider is dragged for long.
	if location := js.Global().Get("location"); location.Get("hash").String() != l.settings.Fragment() {
		location.Call("replace", l.settings.Fragment())
	}
}

// play makes the cards for the settings, and starts them.
func (l *lab) play() {
	played, err := l.settings.Cards()
	if err != nil { // the controls allow no such value
		log.Fatal(err)
	}
	l.showSettings()
	find(document, "main").Call("replaceChildren")
	l.cards = nil
	for _, c := range played {
		l.cards = append(l.cards, newCard(c))
	}
	l.restart()
}

// playInPlace plays the same scene anew. The first card whose pictures have not scrolled
// away stays where it is, though notes come and go above it.
func (l *lab) playInPlace() {
	bottom := func(i int) float64 {
		return find(l.cards[i].element, ".graph").Call("getBoundingClientRect").Get("bottom").Float()
	}
	seen := 0
	for seen < len(l.cards)-1 && bottom(seen) <= 0 {
		seen++
	}
	before := bottom(seen)
	l.play()
	js.Global().Call("scrollBy", 0, bottom(seen)-before)
}

func (l *lab) restart() {
	l.now = 0
	l.redraw()
}

func (l *lab) redraw() {
	for _, c := range l.cards {
		c.clear()
	}
	l.draw()
}

func (l *lab) draw() {
	for _, c := range l.cards {
		c.show(l.now)
	}
	document.Get("body").Get("classList").Call("toggle", "finished", l.now >= l.cards[0].Length())
}
