// Lab serves a page that shows wrong and right ways to use delta time side by
// side, running on the real library. Run it inside a clone:
//
//	go run ./examples/lab            # serves it on loopback, with examples/web under /web/
//	go run ./examples/lab -out site  # writes it as a static site
//
// The scenes are those of "steady race". A card plays its method on a computer that the sliders set and
// on an ideal one, against the exact answer. The page fits a phone, and loads nothing from the network.
//
// Both computers play the same length of game, so yours ends later by what the cap drops. A stall is
// never cut short: if need be the scene runs over, to go on after it for a frame and at least 250 ms.
//
// # Addresses
//
// The address holds the view, as in #wall?fps=144&ticks=8. A number goes to its slider's nearest stop.
// What is left out has the scene's default, and a slider that a scene does not use is disabled. Reset
// and the links to other scenes leave Repeat as it is.
//
//	fps          the frame rate, 2 to 500
//	framejitter  how much frames vary, 0 to 90 percent
//	stall        added to one frame, 0 to 1000 ms
//	ticks        the tick rate, 2 to 120
//	scale        the time scale, 0.125 to 2
//	delay        a packet's trip one way, 0 to 400 ms
//	jitter       how much that varies, 0 to 100 ms
//	loss         packets lost, 0 to 50 percent
//	repeat       whether the scene starts again, true or false
//
// # Limits of right code
//
// A card says when it meets one:
//
//   - The cap drops part of a long frame, in any scene but snapshots.
//   - In wall, at 16 Hz or less, a tick's step is as long as the wall is thick.
//   - In jump and pause, at an odd tick rate, no tick ends at 0.5 s.
//   - In snapshots, one comes later than Playback expects.
//   - In rollback, the game waits for the other player's key, or yours waits for a long frame; or the
//     trip is longer than prediction hides, so that their key is delayed.
//
// "go test ./examples/lab/experiment" checks frames, places and notes against closed forms, at every
// stop of every slider and every combination of their ends. Add -every for all combinations of stops.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/steady-go/steady/examples/internal/wasm"
)

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 8080, "the `port` to serve on, on loopback; 0 picks a free one")
	out := flag.String("out", "", "write the lab to this `folder` as a static site, and do not serve it")
	flag.Parse()
	var err error
	if *out != "" {
		err = build(*out)
	} else {
		err = serve(*port)
	}
	if err != nil {
		log.Fatal("lab: ", err)
	}
}

func serve(port int) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return fmt.Errorf("%w; choose another with -port", err)
	}
	site, err := os.MkdirTemp("", "steady-lab")
	if err != nil {
		return err
	}
	defer os.RemoveAll(site)
	if err := build(site); err != nil {
		return err
	}
	server := http.Server{Handler: http.FileServer(http.Dir(site)), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	fmt.Printf("The lab is at http://%s/\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// build writes the lab, and the smallest browser example below it.
func build(site string) error {
	if err := wasm.Build("lab/page", site); err != nil {
		return err
	}
	return wasm.Build("web", filepath.Join(site, "web"))
}
