package e2e

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/steady-go/steady/tool/check"
)

// A tab is a page in a Chromium of its own.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func visit(t *testing.T, url string, more ...chromedp.ExecAllocatorOption) tab {
	t.Helper()
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(need(t, "chromium")), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(patience),
	}
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync", "disable-dev-shm-usage", "enable-unsafe-swiftshader"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	ctx, cancel = context.WithTimeout(ctx, 10*time.Minute) // a step that waits for an element has no limit of its own
	t.Cleanup(cancel)
	p := tab{t, ctx}
	p.do(chromedp.EmulateViewport(1180, 740), chromedp.Navigate(url))
	return p
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	check.NoError(p.t, chromedp.Do(p.ctx, steps...))
}

// eval returns the value of a JavaScript expression, as text.
func (p tab) eval(expression string) string {
	p.t.Helper()
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	check.NoError(p.t, err)
	return text
}

func (p tab) until(expression string) {
	p.t.Helper()
	eventually(p.t, expression, func() bool { return p.eval(expression) == "true" })
}

func (p tab) texts(selector string) string {
	p.t.Helper()
	return p.eval(fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent).join(' ')", selector))
}

// shows wants the page to have a pixel of the given colour.
func (p tab) shows(name string, want color.RGBA) {
	p.t.Helper()
	shot, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	check.NoError(p.t, err)
	keep(p.t, name, shot)
	picture, err := png.Decode(bytes.NewReader(shot))
	check.NoError(p.t, err)
	check.Equal(p.t, fmt.Sprint("the colour ", want, " is missing"), find(picture, func(c color.RGBA) bool { return c == want }).Empty(), false)
}

func (p tab) picture() image.Image {
	p.t.Helper()
	shot, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	check.NoError(p.t, err)
	picture, err := png.Decode(bytes.NewReader(shot))
	check.NoError(p.t, err)
	return picture
}

func (p tab) key(kind input.DispatchKeyEventType, code string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code})
	check.NoError(p.t, err)
}

func (p tab) window(state browser.WindowState) {
	p.t.Helper()
	w, err := chromedp.Call(p.ctx, browser.GetWindowForTarget, browser.GetWindowForTargetParams{})
	check.NoError(p.t, err)
	_, err = chromedp.Call(p.ctx, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: w.WindowID, Bounds: &browser.Bounds{WindowState: state}})
	check.NoError(p.t, err)
}

func serveLab(t *testing.T) string {
	t.Helper()
	need(t, "chromium")
	return strings.TrimPrefix(serve(t, build(t, "examples/lab"), "-port", "0"), "The lab is at ")
}

func TestInABrowserTapsCountAndAHiddenTabLosesNothing(t *testing.T) {
	p := visit(t, serveLab(t)+"web/")
	state := func(text string) (x, seconds float64) {
		_, err := fmt.Sscanf(text, "hops 10, x %f, game time %f s", &x, &seconds)
		check.NoError(t, err)
		return x, seconds
	}
	p.until("document.querySelector('output').value != ''")
	for range 10 {
		p.key(input.DispatchKeyEventTypeKeyDown, "Space")
		p.key(input.DispatchKeyEventTypeKeyUp, "Space")
	}
	p.until("document.querySelector('output').value.startsWith('hops 10, x 400.0')")
	p.shows("web", color.RGBA{0xff, 0x8c, 0x32, 255})

	// The key's release never arrives. The first change after the return is noted.
	p.key(input.DispatchKeyEventTypeKeyDown, "ArrowRight")
	p.until("!document.querySelector('output').value.includes('x 400.0')")
	p.window(browser.WindowStateMinimized)
	p.until("document.hidden")
	time.Sleep(time.Second)
	x, seconds := state(p.texts("output"))
	p.eval("new MutationObserver((_, o) => { o.disconnect(); window.first = document.querySelector('output').value })" +
		".observe(document.querySelector('output'), {childList: true})")
	p.window(browser.WindowStateNormal)
	p.until("window.first !== undefined")
	_, first := state(p.eval("first"))
	check.Near(t, "game time on the return", first, seconds, 0.2) // a jump would be the cap, 0.25 s
	time.Sleep(time.Second)
	after, later := state(p.texts("output"))
	check.Near(t, "x", after, x, 50) // a stuck key would have run 200
	check.Equal(t, "the game goes on", later > seconds, true)
}

func TestTheReportsPageDrawsAndKeepsNamesAsText(t *testing.T) {
	const name = "<img src=x onerror=document.title=1>"
	csv, page := filepath.Join(t.TempDir(), "c.csv"), filepath.Join(t.TempDir(), "r.html")
	text := []byte("Application,ProcessID,MsBetweenPresents\n")
	for i := range 5000 {
		text = fmt.Appendf(text, "%s,1,%.2f\n", name, 16+float64(i*i%13)/10+float64(i%2000/1999*70))
	}
	check.NoError(t, os.WriteFile(csv, text, 0o666))
	check.NoError(t, exec.Command(build(t, "cmd/steady"), "report", csv, "--html", page).Run())

	p := visit(t, "file://"+page)
	check.Says(t, p.texts("h2"), name)
	check.Says(t, p.texts("td"), "5000", "87.20 ms")
	check.Equal(t, "title, images, charts and loads", p.eval(
		"[document.title, document.images.length, document.querySelectorAll('svg').length, performance.getEntriesByType('resource').length]"), "Frame times,0,2,0")
	p.shows("report", color.RGBA{37, 99, 235, 255})
}
