package e2e

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"image/color"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/steady-go/steady/tool/check"
)

// delayed returns an address on loopback that passes bytes to and from another, late.
func delayed(t *testing.T, address string, delay time.Duration) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", address)
			if err != nil {
				_ = near.Close()
				return
			}
			go copyLate(near, far, delay)
			go copyLate(far, near, delay)
		}
	}()
	return listener.Addr().String()
}

func copyLate(to, from net.Conn, delay time.Duration) {
	defer to.Close()
	type chunk struct {
		bytes []byte
		due   time.Time
	}
	chunks := make(chan chunk, 1000)
	go func() {
		defer close(chunks)
		for {
			bytes := make([]byte, 32<<10)
			n, err := from.Read(bytes)
			if err != nil {
				return
			}
			chunks <- chunk{bytes[:n], time.Now().Add(delay)}
		}
	}()
	for c := range chunks {
		time.Sleep(time.Until(c.due))
		_, _ = to.Write(c.bytes) // a closed connection ends the other direction
	}
}

var serverBlue, serverOrange = color.RGBA{0x50, 0xc8, 0xff, 255}, color.RGBA{0xff, 0x8c, 0x32, 255}

// serveGame returns the address of the server example.
func serveGame(t *testing.T) string {
	t.Helper()
	need(t, "chromium")
	return strings.Trim(strings.TrimPrefix(serve(t, build(t, "examples/server"), "-port", "0"), "Play at http://"), "/")
}

// watchGame notes in drawn what each frame draws: the places of the own disc, of
// another and of the end of each one's shot. join adds a player, who steers one way.
const watchGame = `(() => {
	const canvas = document.querySelector("canvas"), pen = canvas.getContext("2d");
	const after = (name, note) => {
		const draw = pen[name];
		pen[name] = (...args) => { draw.apply(pen, args); note(...args) };
	};
	let place;
	window.drawn = [];
	after("clearRect", () => drawn.push({}));
	after("arc", (x, y) => place = [x, y]);
	after("fill", () => drawn.at(-1)[pen.fillStyle == "#50c8ff" ? "own" : "other"] = place);
	after("stroke", () => drawn.at(-1)[pen.strokeStyle == "#50c8ff" ? "ownShot" : "otherShot"] = place);

	window.onPage = ([x, y]) => {
		const box = canvas.getBoundingClientRect();
		return [box.left + (x / 640 + 0.5) * box.width, box.top + (y / 400 + 0.5) * box.height];
	};
	window.shoot = place => {
		const [clientX, clientY] = onPage(place);
		for (const name of ["mousedown", "mouseup"]) canvas.dispatchEvent(new MouseEvent(name, {bubbles: true, clientX, clientY}));
	};
	window.join = (steer, room = "lobby") => {
		const socket = new WebSocket(location.origin.replace("http", "ws") + "/play/" + room);
		socket.onopen = () => {
			const start = performance.now();
			let number = 0;
			setInterval(() => {
				while (number < (performance.now() - start) * 0.03) socket.send(JSON.stringify({input: {number: ++number, steer}}));
			}, 30);
		};
		return socket;
	};
})()`

func (p tab) untilStatus(text string) {
	p.t.Helper()
	p.until(fmt.Sprintf("document.querySelector('output')?.value.includes(%q)", text))
}

// untilPlaying waits for the game, and starts to watch it.
func (p tab) untilPlaying() {
	p.t.Helper()
	p.untilStatus("hits 0")
	p.eval(watchGame)
	p.until("drawn.at(-1)?.own !== undefined")
}

func (p tab) pair(expression string) (x, y float64) {
	p.t.Helper()
	_, err := fmt.Sscanf(p.eval(expression), "%f,%f", &x, &y)
	check.NoError(p.t, err)
	return x, y
}

func TestTheServersClientDrawsSmoothlyAndHitsWhatItSees(t *testing.T) {
	p := visit(t, "http://"+delayed(t, serveGame(t), 75*ms)+"/")
	p.untilPlaying()
	p.eval("window.runner = join([1, 0])")
	p.until("drawn.filter(frame => frame.other).length >= 240")

	// Drawn straight from ten snapshots a second, it would stand still in five frames of six.
	var moved, back int
	places := strings.Split(p.eval("drawn.filter(frame => frame.other).slice(60, 240).map(frame => frame.other[0])"), ",")
	for i := range places[1:] {
		a, _ := strconv.ParseFloat(places[i], 64)
		b, _ := strconv.ParseFloat(places[i+1], 64)
		if b > a {
			moved++
		} else if b < a && a-b < 200 { // more is the way round the world
			back++
		}
	}
	t.Log("the runner moved in", moved, "frames of", len(places)-1)
	check.Equal(t, "it moved in most frames", moved > len(places)/2, true)
	check.Equal(t, "frames in which it went back", back, 0)

	// By the time that a shot arrives, the runner is over 50 pixels on: two discs' widths.
	eventually(t, "a shot hits", func() bool {
		p.eval("shoot(drawn.at(-1).other)")
		time.Sleep(time.Second)
		return !strings.Contains(p.texts("output"), "hits 0")
	})
	p.untilStatus(" hit.")

	p.eval("runner.send(JSON.stringify({shot: {aim: [100, 50]}}))")
	p.until("drawn.some(frame => frame.otherShot == '100,50')")
	p.eval("shoot([-150, 90])")
	p.shows("server", serverBlue)
	p.until("!drawn.at(-1).ownShot && !drawn.at(-1).otherShot")
}

func TestTheServersClientAnswersInTheNextFrameOnASlowPath(t *testing.T) {
	p := visit(t, "http://"+delayed(t, serveGame(t), 500*ms)+"/")
	p.untilPlaying()

	// A frame's timestamp may be from just before an event, which then counts in the next.
	p.eval(`["keydown", "mousedown"].forEach(name => addEventListener(name, () => window[name] = drawn.length))`)
	p.key(input.DispatchKeyEventTypeKeyDown, "ArrowRight")
	p.until("drawn.at(-1).own[0] > 50")
	p.key(input.DispatchKeyEventTypeKeyUp, "ArrowRight")
	waited := p.eval("drawn.findIndex(frame => frame.own[0] > 0) - keydown")
	t.Log("frames between the press and the move:", waited)
	check.Equal(t, "it moved at once", waited == "0" || waited == "1", true)

	p.eval("shoot([-200, 100])")
	p.untilStatus("Shot 1 missed. Your lag is")
	check.Says(t, p.texts("output"), "over the limit of 500")
	waited = p.eval("drawn.findIndex(frame => frame.ownShot) - mousedown")
	t.Log("frames between the click and its line:", waited)
	check.Equal(t, "the shot was drawn at once", waited == "0" || waited == "1", true)
	p.shows("server-late", serverBlue)

	// A hidden page has no ticks, and must outlast the server's ten seconds.
	p.window(browser.WindowStateMinimized)
	p.until("document.hidden")
	time.Sleep(12 * time.Second)
	check.Says(t, p.texts("output"), "You are blue")
}

func TestTheServersClientIsPlayedByTouchOnAPhone(t *testing.T) {
	address := serveGame(t)
	for name, size := range map[string][2]int64{"upright": {390, 700}, "sideways": {844, 340}, "tablet": {1024, 700}} {
		t.Run(name, func(t *testing.T) {
			p := visit(t, "about:blank")
			_, err := chromedp.Call(p.ctx, emulation.SetDeviceMetricsOverride,
				emulation.SetDeviceMetricsOverrideParams{Width: size[0], Height: size[1], DeviceScaleFactor: 2, Mobile: true})
			check.NoError(t, err)
			_, err = chromedp.Call(p.ctx, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 5})
			check.NoError(t, err)
			p.do(chromedp.Navigate("http://" + address + "/?room=" + name))
			p.untilPlaying()
			check.Equal(t, "the page's size", p.eval("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"), fmt.Sprint(size[0], ",", size[1]))
			width, height := p.pair("(box => [box.width, box.height])(document.querySelector('canvas').getBoundingClientRect())")
			check.Equal(t, "the game fills most of the width or the height", max(width/float64(size[0]), height/float64(size[1])) > 0.75, true)

			p.eval(fmt.Sprintf("join([0, 0], %q)", name))
			p.until("drawn.at(-1).other !== undefined")

			// One thumb steers to the left, and the other shoots meanwhile.
			x, y := p.pair("(box => [box.left + 10, box.top + box.height / 2])(document.querySelector('#stick').getBoundingClientRect())")
			thumb := &input.TouchPoint{X: x, Y: y, ID: new(1.0)}
			p.touch(input.DispatchTouchEventTypeTouchStart, thumb)
			p.until("drawn.some(frame => frame.own[0] < -30 && Math.abs(frame.own[1]) < 2)")
			x, y = p.pair("onPage(drawn.at(-1).other)")
			p.touch(input.DispatchTouchEventTypeTouchStart, thumb, &input.TouchPoint{X: x, Y: y, ID: new(2.0)})
			p.untilStatus("Shot 1 hit.")
			p.shows("server-"+name, serverBlue)
			p.touch(input.DispatchTouchEventTypeTouchEnd)
			p.until("String(drawn.at(-1).own) == String(drawn.at(-20)?.own)")
		})
	}
}

func TestTheServersClientSaysThatARoomIsFullAndJoinsAnother(t *testing.T) {
	p := visit(t, "http://"+serveGame(t)+"/")
	p.untilPlaying()
	p.eval("window.inRoom = 0")
	p.eval("Array.from({length: 31}, () => join([0, 0]).addEventListener('message', () => inRoom++, {once: true}))")
	p.until("inRoom == 31")
	time.Sleep(time.Second)
	p.shows("server-crowd", serverOrange)

	late := visit(t, p.eval("location"))
	late.untilStatus("the room is full, with 32 players")
	late.shows("server-full", color.RGBA{0x12, 0x17, 0x29, 255})
	late.eval("document.querySelector('input').value = '<b>été/2?'")
	late.eval("document.querySelector('button').click()")
	eventually(t, "it has joined", func() bool { // evaluating fails while the page changes
		text, _ := chromedp.Run(late.ctx, chromedp.Evaluate[string]("document.querySelector('output').value"))
		return strings.Contains(text, "You are blue")
	})
	check.Equal(t, "the room", late.eval("document.querySelector('input').value"), "<b>été/2?")
}

func TestTheServersClientPlaysBehindAnHTTPSProxy(t *testing.T) {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: serveGame(t)})
	mux := http.NewServeMux()
	mux.Handle("/game/", http.StripPrefix("/game", proxy))
	front := httptest.NewTLSServer(mux) // it speaks only TLS, so ws:// cannot get through
	t.Cleanup(front.Close)
	key := sha256.Sum256(front.Certificate().RawSubjectPublicKeyInfo)
	p := visit(t, front.URL+"/game/", chromedp.Flag("ignore-certificate-errors-spki-list", base64.StdEncoding.EncodeToString(key[:])))
	p.untilPlaying()
	p.eval("shoot([100, 100])")
	p.untilStatus("Shot 1 missed.")
}
