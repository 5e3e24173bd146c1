package main

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/steady-go/steady/examples/server/wire"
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

// A message is a shot, or the keys that are held now, such as ["left","up"].
type message struct {
	shot *wire.Shot
	held []string
}

func (m *message) UnmarshalJSON(text []byte) error {
	if bytes.HasPrefix(text, []byte("{")) {
		return json.Unmarshal(text, &m.shot)
	}
	return json.Unmarshal(text, &m.held)
}

func receive(ctx context.Context, conn *websocket.Conn) (m message, err error) {
	ctx, cancel := context.WithTimeout(ctx, idleTimeout)
	defer cancel()
	err = wsjson.Read(ctx, conn, &m)
	return m, err
}

// listen hands a client's messages to its room.
func (p *player) listen(ctx context.Context, conn *websocket.Conn, r *room) {
	for {
		m, err := receive(ctx, conn)
		switch {
		case err != nil:
			return
		case m.shot == nil:
			p.hold(m.held, r.loop.Now())
		case len(p.shots) == 0:
			p.shots <- *m.shot
		}
	}
}

func (p *player) hold(held []string, now time.Duration) {
	p.keys.Press(heartbeat, now)
	p.keys.Release(heartbeat, now)
	for _, key := range wire.Directions {
		if slices.Contains(held, key) {
			p.keys.Press(key, now)
		} else {
			p.keys.Release(key, now)
		}
	}
}
