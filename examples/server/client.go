package main

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const (
	maxMessage   = 256 // bytes from a client
	writeTimeout = 5 * time.Second
	idleTimeout  = 10 * time.Second // a client that says nothing for this long loses its place
)

// play serves one player until either side closes.
func (h *hub) play(w http.ResponseWriter, request *http.Request) {
	name := request.PathValue("room")
	r, p, err := h.join(name)
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	defer h.leave(name, r, p)
	conn, err := websocket.Accept(w, request, nil)
	if err != nil {
		return // Accept has answered
	}
	defer conn.CloseNow()
	conn.SetReadLimit(maxMessage)

	ctx, cancel := context.WithCancel(request.Context())
	defer cancel()
	go func() { defer cancel(); p.listen(ctx, conn, r) }()
	for {
		select {
		case message := <-p.snapshots:
			if send(ctx, conn, message) != nil {
				return
			}
		case <-r.running.Done(): // it panicked, or the server is shutting down
			return
		case <-ctx.Done():
			return
		}
	}
}

func send(ctx context.Context, conn *websocket.Conn, message []byte) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	return conn.Write(ctx, websocket.MessageText, message)
}

func receive(ctx context.Context, conn *websocket.Conn, held *[]string) error {
	ctx, cancel := context.WithTimeout(ctx, idleTimeout)
	defer cancel()
	return wsjson.Read(ctx, conn, held)
}

// listen takes messages such as ["left","up"], the keys that are held now.
func (p *player) listen(ctx context.Context, conn *websocket.Conn, r *room) {
	for {
		var held []string
		if receive(ctx, conn, &held) != nil {
			return
		}
		now := r.loop.Now()
		p.keys.Press(heartbeat, now)
		p.keys.Release(heartbeat, now)
		for _, key := range directions {
			if slices.Contains(held, key) {
				p.keys.Press(key, now)
			} else {
				p.keys.Release(key, now)
			}
		}
	}
}
