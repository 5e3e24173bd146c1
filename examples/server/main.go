// Server is an authoritative game server on loopback. Up to 32 players join a room at
// /play/NAME over WebSocket and send an input for each tick. Rooms tick at 30 Hz
// on one pool and send snapshots at 10 Hz. /metrics is for Prometheus. At / it builds
// and serves a client in Go, for keys and a mouse or for touch; /?room=NAME chooses the room.
//
//   - predict, player.go: one's own player is predicted, and moves in the next frame at any delay.
//     maxOwed bounds how much late input is made up. A player who is hit jumps, on purpose.
//   - client/view_js.go: the others are drawn between snapshots.
//   - shot.go: a shot is drawn at once, and checked against the shooter's picture, up to 500 ms back.
//     If the picture was older and it misses, the player is told by how much.
//   - spawn.go: a new or hit player starts on the spot that is furthest from everyone.
//   - connection.go, room.go: a full room or server closes the socket with a reason, which the page shows.
//     A slow client misses snapshots and cannot stall its room, and is dropped after ten silent seconds.
//
// To serve it over https, put it behind a proxy that passes on WebSockets and the Host header. The
// client takes its scheme and path from the page's address.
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
	"sync"
	"syscall"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/steady-go/steady/examples/internal/wasm"
)

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 8080, "the `port` to serve on, on loopback; 0 picks a free one")
	flag.Parse()
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", *port))
	if err != nil {
		log.Fatalf("server: %v; choose another with -port", err)
	}
	fmt.Printf("Play at http://%s/\n", listener.Addr())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = serve(ctx, listener)
	stop()
	if err != nil {
		log.Fatal("server: ", err)
	}
}

// serve returns when ctx has ended, and every room and connection with it.
func serve(ctx context.Context, listener net.Listener) error {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()

	h := &hub{rooms: map[string]*room{}}
	running.Go(func() { _ = h.pool.Run(ctx) }) // it fails only if run twice
	metrics := prometheus.NewRegistry()
	metrics.MustRegister(h)

	mux := http.NewServeMux()
	mux.Handle("GET /", wasm.Page("server/client"))
	mux.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /play/{room}", h.play)
	server := http.Server{Handler: mux, ReadHeaderTimeout: 5 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx }}
	running.Go(func() { <-ctx.Done(); _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
