//go:build !js

package connect

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/bumpers/football"
	"github.com/steady-go/steady/examples/internal/wasm"
	"github.com/steady-go/steady/netplay"
)

var (
	listen  = flag.String("listen", "127.0.0.1:7777", "the `address` to host on, for UDP and for browsers")
	join    = flag.String("join", "", "join the match at this `address`, and do not host")
	players = flag.Int("players", 2, "how many the host waits for")
	seconds = flag.Uint64("seconds", 120, "how long the host's match lasts")
	secret  = flag.String("secret", "", "what all must know to join; a browser has it after a # in the address")
	public  = flag.Bool("public", false, "let anyone join a host that has no secret")
	lag     = flag.Duration("lag", 0, "add this to the round trip, such as 100ms")
	loss    = flag.Float64("loss", 0, "lose this share of packets, such as 0.1")
)

// Open hosts or joins, as the flags say.
func Open(loop *steady.Loop) (*Match, error) {
	flag.Parse()
	if *lag < 0 || *lag > time.Second || !(*loss >= 0 && *loss < 1) {
		return nil, errors.New("-lag must be from 0 to 1s, and -loss from 0 to under 1")
	}
	if !steady.ThisArithmetic().Portable {
		log.Print(`This is a plain build, so a browser or another kind of processor may desync; use "steady go run".`)
	}
	config := netplay.Config{Players: *players, Seed: *seconds, Secret: *secret, Public: *public, Delay: netplay.AutoDelay}
	if *join == "" {
		return host(loop, config)
	}
	address, err := net.ResolveUDPAddr("udp", *join)
	if err != nil {
		return nil, err
	}
	own := ":0"
	if address.IP.IsLoopback() {
		own = net.JoinHostPort(address.IP.String(), "0")
	}
	udp, err := net.ListenPacket("udp", own)
	if err != nil {
		return nil, err
	}
	return netplay.JoinOn(newConn(udp, *lag, *loss), address, loop, football.Game, config)
}

func host(loop *steady.Loop, config netplay.Config) (*Match, error) {
	web, err := net.Listen("tcp", *listen)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another with -listen, or -join that match", err)
	}
	udp, err := net.ListenPacket("udp", web.Addr().String())
	if err != nil {
		return nil, fmt.Errorf("%w; choose another with -listen", err)
	}
	c, mux := newConn(udp, *lag, *loss), http.NewServeMux()
	mux.Handle("GET /", wasm.Page("bumpers"))
	mux.HandleFunc("GET /play", func(w http.ResponseWriter, r *http.Request) {
		if ws, err := websocket.Accept(w, r, nil); err == nil {
			c.carry(ws, newSocket(r.RemoteAddr))
		}
	})
	server := http.Server{Handler: mux, ReadHeaderTimeout: 5 * time.Second}
	go func() { _ = server.Serve(web) }() // until it is closed
	context.AfterFunc(c.ctx, func() { _ = server.Close() })
	match, err := netplay.HostOn(c, loop, football.Game, config)
	if err != nil {
		return nil, fmt.Errorf("%w, here with -secret or -public", err)
	}
	fmt.Printf("Join with -join %s or at http://%[1]s/\n", web.Addr())
	return match, nil
}
