package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/steady-go/steady/tool/check"
)

// probePage keeps what the probe prints in window.out. It is tall, so that it could
// scroll. Under /framed it is in a frame, which starts with no focus.
const probePage = `<!doctype html><body style="margin: 0; height: 5000px"><script src="wasm_exec.js"></script><script>
	top.out = "";
	console.log = line => top.out += line + "\n";
	addEventListener("contextmenu", e => console.log("menu " + !e.defaultPrevented));
	const go = new Go();
	WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject).then(r => { go.run(r.instance); top.started = true });
</script>`

func serveProbe(t *testing.T, adapter string) string {
	t.Helper()
	need(t, "chromium")
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	check.NoError(t, err)
	program := build(t, "engine/"+adapter+"/testdata/probe", "GOOS=js", "GOARCH=wasm")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/main.wasm":
			http.ServeFile(w, r, program)
		case "/wasm_exec.js":
			http.ServeFile(w, r, filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js"))
		case "/framed":
			_, _ = io.WriteString(w, `<!doctype html><body style="margin: 0"><iframe src="/" width="600" height="400"></iframe>`)
		default:
			_, _ = io.WriteString(w, probePage)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func (p tab) untilSaid(line string) {
	p.t.Helper()
	eventually(p.t, "the probe says "+line, func() bool { return strings.Contains(p.eval("window.out"), line) })
}

func (p tab) touch(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
	check.NoError(p.t, err)
}

func (p tab) mouse(event input.DispatchMouseEventParams) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, input.DispatchMouseEvent, event)
	check.NoError(p.t, err)
}

func visitProbe(t *testing.T, url string) tab {
	t.Helper()
	p := visit(t, url)
	_, err := chromedp.Call(p.ctx, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 5})
	check.NoError(t, err)
	p.until("window.started === true")
	time.Sleep(time.Second)
	return p
}

func TestInABrowserEbitengineLosesNoTapBetweenTwoFrames(t *testing.T) {
	p := visitProbe(t, serveProbe(t, "ebitenloop"))
	p.key(input.DispatchKeyEventTypeKeyDown, "KeyW") // once this is seen, the game runs and has the focus
	p.untilSaid("press KeyW")
	p.key(input.DispatchKeyEventTypeKeyUp, "KeyW")
	p.untilSaid("release KeyW")
	p.eval(`(canvas => {
		const changedTouches = [new Touch({identifier: 0, target: canvas, clientX: 1084, clientY: 300})];
		for (let i = 0; i < 3; i++) for (const kind of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(kind, {code: "Space"}));
		for (const kind of ["mousedown", "mouseup"]) canvas.dispatchEvent(new MouseEvent(kind, {button: 2}));
		for (const kind of ["touchstart", "touchend"]) canvas.dispatchEvent(new TouchEvent(kind, {changedTouches}));
	})(document.querySelector("canvas"))`)
	p.untilSaid("release Touch1")
	for control, taps := range map[string]int{"Space": 3, "MouseRight": 1, "Touch1": 1, "KeyW": 1} {
		check.Equal(t, "presses of "+control, strings.Count(p.eval("out"), "press "+control), taps)
		check.Equal(t, "releases of "+control, strings.Count(p.eval("out"), "release "+control), taps)
	}
	// The screen of 400 by 300 is fitted to the middle of 1180 by 740: 200 + 494·300/740.
	check.Equal(t, "the finger's x", strings.Fields(said(p.eval("out"), "press Touch1 at"))[1], "400")
}

func TestTwoFingersAreTwoControls(t *testing.T) {
	// Ebitengine fits its screen of 400 by 300 to the middle of the page.
	for adapter, x := range map[string]string{"webloop": "591", "ebitenloop": "200"} {
		t.Run(adapter, func(t *testing.T) {
			p := visitProbe(t, serveProbe(t, adapter))
			first, second := &input.TouchPoint{X: 591, Y: 300, ID: new(4.0)}, &input.TouchPoint{X: 700, Y: 300, ID: new(9.0)}
			p.touch(input.DispatchTouchEventTypeTouchStart, first)
			p.untilSaid("press Touch1")
			check.Equal(t, "the finger's x", strings.Fields(said(p.eval("out"), "press Touch1 at"))[1], x)
			p.touch(input.DispatchTouchEventTypeTouchStart, first, second)
			p.untilSaid("press Touch2")
			p.touch(input.DispatchTouchEventTypeTouchEnd, first)
			p.untilSaid("release Touch1")
			check.Equal(t, "releases", said(p.eval("out"), "release"), "Touch1")
			p.touch(input.DispatchTouchEventTypeTouchEnd)
			p.untilSaid("release Touch2")
			check.Equal(t, "a click was made of it", strings.Contains(p.eval("out"), "MouseLeft"), false)
		})
	}
}

func TestAPageLeavesTheGamesControlsToTheGame(t *testing.T) {
	url := serveProbe(t, "webloop")
	p := visitProbe(t, url)
	for _, kind := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
		p.mouse(input.DispatchMouseEventParams{Type: kind, X: 100, Y: 100, Button: input.MouseButtonRight, ClickCount: 1})
	}
	p.untilSaid("release MouseRight")
	check.Says(t, p.eval("out"), "press MouseRight at 100", "menu false")
	p.mouse(input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: 100, Y: 100, DeltaX: 1, DeltaY: 120})
	p.untilSaid("move WheelY -120")
	time.Sleep(300 * ms)
	check.Equal(t, "scrollY", p.eval("scrollY"), "0")

	// As on macOS, W sends no keyup while Cmd is held.
	for _, code := range []string{"ShiftLeft", "KeyW", "MetaLeft"} {
		p.key(input.DispatchKeyEventTypeKeyDown, code)
	}
	p.key(input.DispatchKeyEventTypeKeyUp, "MetaLeft")
	p.untilSaid("release KeyW")
	check.Equal(t, "releases", said(p.eval("out"), "release"), "MouseRight, KeyW")

	p.do(chromedp.KeyEvent("anna"))
	eventually(t, "the text has come", func() bool { return said(p.eval("out"), "type") == "'a', 'n', 'n', 'a'" })

	// Events with no fields move nothing and press no key. A panic would end the probe.
	before := p.eval("out")
	p.eval(`["mousemove", "wheel", "mouseup", "keydown", "keyup", "touchstart", "touchend"].map(
		name => document.body.dispatchEvent(new Event(name, {bubbles: true})))`)
	p.eval("window.polls = 0, navigator.getGamepads = () => (polls++, [null, {mapping: 'standard', buttons: [{value: 0}, {}], axes: [null]}])")
	p.until("polls > 5")
	check.Equal(t, "what they did", p.eval("out"), before)

	p.eval("navigator.getGamepads = () => [null, {mapping: 'standard', buttons: [{value: 1}], axes: []}]")
	p.untilSaid("press PadSouth")
	p.eval("navigator.getGamepads = () => [null, null]")
	p.untilSaid("release PadSouth")

	p = visitProbe(t, url+"/framed")
	p.untilSaid("paused true")
	p.touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: 100, Y: 100})
	p.untilSaid("paused false")
}
