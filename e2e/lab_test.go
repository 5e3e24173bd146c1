package e2e

import (
	"fmt"
	"image/color"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/steady-go/steady/tool/check"
)

const (
	finished   = "document.body.classList.contains('finished')"
	rightArrow = "\u0303"
)

var yourSnail = color.RGBA{0xe4, 0x57, 0x2e, 255}

// playLab opens an address of the lab's, and waits for the end of its scene.
func (p tab) playLab(fragment string) {
	p.t.Helper()
	p.until("document.querySelector('article') != null")
	p.eval(fmt.Sprintf("window.opened = false, addEventListener('hashchange', () => opened = true, {once: true}), location.hash = %q", fragment))
	p.until("opened && " + finished)
}

// sliders returns what a screen reader is told of each slider that is enabled.
func (p tab) sliders() string {
	p.t.Helper()
	return p.eval("[...document.querySelectorAll('[type=range]:enabled')].map(e => e.labels[0].textContent + ' ' + e.ariaValueText).join(', ')")
}

func TestTheLabShowsWrongBesideRight(t *testing.T) {
	url := serveLab(t)
	p := visit(t, url)
	p.until("document.querySelector('article') != null")
	p.do(chromedp.Click("#repeat"))
	p.until(finished)
	check.Equal(t, "game times, distances and errors at 12 and 60 fps", p.texts("tbody td"),
		"2.000 s 0.240 -3.760 2.000 s 1.200 -2.800 2.000 s 4.000 0.000 2.000 s 4.000 0.000")
	check.Says(t, p.texts("pre"), "s.X += 0.01", "s.X += 2 * frame.Dt")
	p.do(chromedp.Click("header summary"))
	check.Says(t, p.texts("details[open] dt"), "frame dt tick cap error")
	p.shows("lab-words", yourSnail)
	p.do(chromedp.Click("header summary"))

	p.do(chromedp.SendKeys("#fps", rightArrow), chromedp.SendKeys("#stall", strings.Repeat(rightArrow, 3)))
	p.until(finished + " && location.hash == '#speed?fps=20&framejitter=0&stall=400&scale=1&repeat=false'")
	check.Says(t, p.texts(".right td"), "2.000 s 4.000 0.000 2.000 s 4.000 0.000")
	check.Says(t, p.texts(".right .verdict, .right .notes"), "right, but", "a frame of 450 ms", "let 250 ms", "dropped 200 ms")
	p.shows("lab-stall", yourSnail)

	p.do(chromedp.Click("#reset"))
	check.Equal(t, "after a reset", p.sliders(), "Frame rate 12 fps, Frame jitter ±0%, Stall 0 ms, Time scale ×1")
	check.Equal(t, "Repeat after a reset", p.eval("repeat.checked"), "false")

	for _, scene := range strings.Fields(p.texts("nav a")) {
		p.do(chromedp.Click(`nav a[href^="#` + scene + `?"]`))
		p.until("location.hash.startsWith('#" + scene + "?')")
		p.until("document.querySelector('[aria-current=true]').textContent == '" + scene + "' && " + finished)
		check.Equal(t, "Repeat in another scene", p.eval("repeat.checked"), "false")
		p.shows("lab-"+scene, yourSnail)
	}
	check.Equal(t, "what was loaded", p.eval("performance.getEntriesByType('resource').map(r => r.name)"), url+"wasm_exec.js,"+url+"main.wasm")
}

func TestALinkToTheLabRestoresTheView(t *testing.T) {
	const link = "#wall?fps=144&framejitter=25&stall=100&ticks=8&scale=2&repeat=false"
	p := visit(t, serveLab(t)+link)
	p.until(finished)
	check.Equal(t, "the sliders", p.sliders(), "Frame rate 144 fps, Frame jitter ±25%, Stall 100 ms, Tick rate 8 Hz, Time scale ×2")
	check.Equal(t, "their stops, Repeat and the address",
		p.eval("[fps.value, framejitter.value, stall.value, ticks.value, scale.value, repeat.checked, location.hash]"), "11,2,1,3,4,false,"+link)
	check.Says(t, p.texts(".right .notes"), "At 8 Hz one tick moves 0.50")
	p.shows("lab-slow-ticks", yourSnail)

	p.playLab("#rollback?delay=300&jitter=0&loss=2&ticks=2&repeat=false")
	check.Equal(t, "the sliders online", p.sliders(), "Frame rate 60 fps, Frame jitter ±0%, Stall 0 ms, Net delay 300 ms, Net jitter ±0 ms, Net loss 2%")
	p.eval("history.back()")
	p.until("location.hash == '" + link + "' && ticks.ariaValueText == '8 Hz'")

	p.playLab("#Wall?Repeat=false")
	check.Equal(t, "a scene in capitals", p.texts("[aria-current=true]"), "wall")

	p.playLab("#<img src=x>?fps=1e9&stall=<img src=x>&scale=NaN&repeat=0")
	check.Equal(t, "nonsense", p.eval("[location.hash, document.images.length]"), "#speed?fps=500&framejitter=0&stall=0&scale=1&repeat=false,0")
}

func TestTheLabMarksASnailThatLeavesTheScale(t *testing.T) {
	p := visit(t, serveLab(t))
	// The marks are the only things in this red on a canvas.
	const marked = `[...document.querySelectorAll('canvas')].map(c => new Uint32Array(
		c.getContext('2d').getImageData(0, 0, c.width, c.height).data.buffer).includes(0xff3e2fc6))`
	p.playLab("#taps?fps=5&repeat=false")
	check.Equal(t, "marks on each track and graph", p.eval(marked), "true,true,false,false")
	check.Says(t, p.texts(".wrong .notes"), "leaves the scale", "reaches 100") // ten taps, seen by ten ticks each
	p.shows("lab-off-the-scale", yourSnail)
}

func TestResizingTheLabDoesNotRestartIt(t *testing.T) {
	p := visit(t, serveLab(t)+"#speed?repeat=false")
	p.until(finished)
	p.eval("new MutationObserver(() => window.restarted ||= !" + finished + ").observe(document.body, {attributes: true})")
	p.do(chromedp.EmulateViewport(800, 600))
	p.until("innerWidth == 800 && [...document.querySelectorAll('canvas')].every(c => c.width == c.clientWidth)")
	check.Equal(t, "restarted", p.eval("window.restarted === true"), "false")
	// The right card's line ends at 4 of 10, and was drawn again up to there.
	check.Equal(t, "the end of the graph", p.eval(
		"(c => c.getContext('2d').getImageData(c.width - 26, 10 + (c.height - 28) * 0.6, 1, 1).data)(document.querySelector('.right .graph'))"), "228,87,46,255")

	p.do(chromedp.Click("#again"))
	p.until("window.restarted === true")
}

func TestOnAPhoneTheLabsControlsAndCardsAreSeenTogether(t *testing.T) {
	p := visit(t, serveLab(t)+"#speed")
	p.do(chromedp.EmulateViewport(390, 844))
	p.until("document.querySelector('article') != null")
	const together = `(card => {
		const seen = e => (r => r.width > 0 && r.top >= -1 && r.bottom <= innerHeight)(e.getBoundingClientRect())
		return [...document.querySelectorAll('form :enabled')].every(seen) && seen(card.querySelector('h2')) &&
			card.querySelector('table').getBoundingClientRect().bottom <= document.querySelector('form').getBoundingClientRect().top
	})`
	for _, scene := range strings.Fields(p.texts("nav a")) {
		p.playLab("#" + scene + "?repeat=false")
		p.eval("scrollTo(0, 0)")
		check.Equal(t, scene+": the first card, with no scrolling", p.eval(together+"(document.querySelector('article'))"), "true")
		p.shows("lab-phone-"+scene, yourSnail)
		check.Equal(t, scene+": every card", p.eval("[...document.querySelectorAll('article')].every(c => (c.scrollIntoView(), "+together+"(c)))"), "true")
		check.Equal(t, scene+": the page's width", p.eval("document.documentElement.scrollWidth <= innerWidth"), "true")
	}
	top := p.eval("scrollY")
	p.do(chromedp.SendKeys("#loss", rightArrow))
	p.until("location.hash.includes('loss=20') && " + finished)
	check.Equal(t, "the scroll after a slider has moved", p.eval("scrollY"), top)
	p.shows("lab-phone-scrolled", yourSnail)
}

func TestOnASmallPhoneASnailIsOnTheFirstScreenAndCardsStayPut(t *testing.T) {
	p := visit(t, serveLab(t))
	p.do(chromedp.EmulateViewport(320, 568))
	p.until("document.querySelector('article') != null")
	p.eval("window.box = (selector, i) => [...document.querySelectorAll(selector)].at(i).getBoundingClientRect()")
	const layout = "[...document.querySelectorAll('canvas, th, pre, form')].map(e => (r => [r.x, r.y])(e.getBoundingClientRect()))"
	for _, scene := range strings.Fields(p.texts("nav a")) {
		p.eval("location.hash = '#" + scene + "?stall=1000&scale=2&repeat=false'")
		p.until("document.querySelector('[aria-current=true]').textContent == '" + scene + "' && stall.value == 4")
		p.eval("scrollTo(0, 0), again.click()")
		atStart := p.eval(layout)
		check.Equal(t, scene+": both snails are above the controls", p.eval("box('.track', 0).bottom <= box('form', 0).top"), "true")
		p.until(finished)
		check.Equal(t, scene+": the layout at the end", p.eval(layout), atStart)
		check.Equal(t, scene+": all fits across", p.eval("[document.documentElement, ...document.querySelectorAll('td, th, pre')].every(e => e.scrollWidth <= e.clientWidth)"), "true")
		p.shows("lab-small-"+scene, yourSnail)

		p.eval("document.querySelector('article:last-child').scrollIntoView(), window.was = box('.track', -1).top")
		for _, change := range []string{"fps.value = 13", "fps.value = 0", "stall.value = 0", "fps.value = 8"} {
			slider, _, _ := strings.Cut(change, ".")
			p.eval(change + ", " + slider + ".dispatchEvent(new Event('input'))")
			check.Equal(t, scene+": the last card stays after "+change, p.eval("Math.abs(box('.track', -1).top - was) < 2"), "true")
		}
	}
}

func TestALabThatCannotRunSaysWhy(t *testing.T) {
	need(t, "chromium")
	site := t.TempDir()
	check.NoError(t, exec.CommandContext(t.Context(), build(t, "examples/lab"), "-out", site).Run())
	// The first folder of a path names a file to leave out, or with "cut-", to cut short.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		spoiled, name, _ := strings.Cut(r.URL.Path[1:], "/")
		switch spoiled {
		case name:
			http.NotFound(w, r)
		case "cut-" + name:
			fmt.Fprint(w, "\x00asm")
		default:
			http.ServeFile(w, r, site+"/"+name)
		}
	}))
	t.Cleanup(server.Close)
	p := visit(t, "about:blank")
	for url, cause := range map[string]string{
		server.URL + "/main.wasm/":       "404 for main.wasm",
		server.URL + "/cut-main.wasm/":   "main.wasm: WebAssembly",
		server.URL + "/wasm_exec.js/":    "wasm_exec.js did not load",
		"file://" + site + "/index.html": "must be served over HTTP",
	} {
		p.do(chromedp.Navigate(url))
		p.until("lesson.textContent.includes('cannot run')")
		check.Says(t, p.texts("#lesson"), cause)
	}
}
