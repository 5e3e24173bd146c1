package e2e

import (
	"image/color"
	"net"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/steady-go/steady/internal/tool/check"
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

// watchRunner adds a player who runs to the right, and notes its x in every picture.
// When window.fire is set, it clicks on the runner.
const watchRunner = `(() => {
	const runner = new WebSocket("ws://" + location.host + "/play/lobby");
	runner.onopen = () => setInterval(() => runner.send('["right"]'), 100);
	const canvas = document.querySelector("canvas"), box = canvas.getBoundingClientRect();
	window.places = [];
	const look = () => {
		requestAnimationFrame(look);
		const row = canvas.getContext("2d").getImageData(0, 200, 640, 1).data;
		const x = row.findIndex((red, i) => i % 4 == 0 && red == 0xff && row[i + 1] == 0x8c) / 4 + 12;
		if (x < 40 || x > 600 || Math.abs(x - 320) < 40) return; // at an edge, or behind the shooter
		places.push(x);
		if (!window.fire) return;
		window.fire = false;
		for (const name of ["mousemove", "mousedown", "mouseup"])
			canvas.dispatchEvent(new MouseEvent(name, {bubbles: true, clientX: box.left + x, clientY: box.top + 200}));
	};
	look();
})()`

func TestTheServersClientDrawsSmoothlyAndHitsWhatItSees(t *testing.T) {
	need(t, "chromium")
	address := strings.Trim(strings.TrimPrefix(serve(t, build(t, "examples/server"), "-port", "0"), "Play at http://"), "/")
	p := visit(t, "http://"+delayed(t, address, 75*time.Millisecond)+"/")
	p.until("document.querySelector('output').value.includes('hits 0')")
	p.eval(watchRunner)
	p.until("places.length >= 240")

	// Drawn straight from ten snapshots a second, it would stand still in five frames of six.
	var moved, back int
	places := strings.Split(p.eval("places.slice(60, 240)"), ",")
	for i := range places[1:] {
		a, _ := strconv.Atoi(places[i])
		b, _ := strconv.Atoi(places[i+1])
		if b > a {
			moved++
		} else if b < a && a-b < 200 { // more is the way round the world
			back++
		}
	}
	t.Log("the runner moved in", moved, "frames of", len(places)-1)
	check.Equal(t, "it moved in most frames", moved > len(places)/2, true)
	check.Equal(t, "frames in which it went back", back, 0)
	p.shows("server", color.RGBA{0x50, 0xc8, 0xff, 255})

	// By the time that a shot arrives, the runner is over 50 pixels on: two discs' widths.
	eventually(t, "a shot hits", func() bool {
		p.eval("window.fire = true")
		time.Sleep(time.Second)
		return !strings.Contains(p.texts("output"), "hits 0")
	})
}
