package main

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/steady-go/steady/examples/server/wire"
	"github.com/steady-go/steady/internal/tool/check"
)

// start returns the address of a server that shuts down with the test.
func start(t *testing.T) string {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check.NoError(t, err)
	done := make(chan error)
	go func() { done <- serve(t.Context(), listener) }()
	t.Cleanup(func() { check.NoError(t, <-done) })
	return "http://" + listener.Addr().String()
}

func dial(t *testing.T, url string) *websocket.Conn {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), url, nil) //nolint:bodyclose // Dial closes it
	check.NoError(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return conn
}

// await returns the first snapshot that is wanted.
func await(t *testing.T, conn *websocket.Conn, wanted func(wire.Snapshot) bool) wire.Snapshot {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for {
		var s wire.Snapshot
		check.NoError(t, wsjson.Read(ctx, conn, &s))
		if wanted(s) {
			return s
		}
	}
}

func TestASilentClientsKeyIsReleased(t *testing.T) {
	url := start(t)
	mover, watcher, apart := dial(t, url+"/play/a"), dial(t, url+"/play/a"), dial(t, url+"/play/b")
	check.NoError(t, wsjson.Write(t.Context(), mover, []string{"right", "fly"}))
	var x float64
	await(t, watcher, func(s wire.Snapshot) bool {
		check.Equal(t, "ticks between snapshots", s.Tick%3, 0)
		last := x
		x = s.Players[0].Place[0]
		return x > 0 && x == last
	})
	// It speeds up and slows down alike, so it goes as far as at top speed for
	// the time that the key was down: a second, and the ticks at either end.
	check.Near(t, "x", x, topSpeed*(1+2.5/tickRate), topSpeed/tickRate)
	check.Equal(t, "players in the other room", len(await(t, apart, func(wire.Snapshot) bool { return true }).Players), 1)

	response, err := http.Get(url + "/metrics")
	check.NoError(t, err)
	defer response.Body.Close()
	metrics, err := io.ReadAll(response.Body)
	check.NoError(t, err)
	check.Says(t, string(metrics), "game_rooms 2", "game_players 3", "game_ticks_total", "game_tick_lateness_max_seconds")
}

func TestABadMessageClosesOnlyItsOwnConnection(t *testing.T) {
	url := start(t)
	good := dial(t, url+"/play/a")
	for message, status := range map[string]websocket.StatusCode{
		strings.Repeat(" ", 1000): websocket.StatusMessageTooBig, "{": websocket.StatusInvalidFramePayloadData,
	} {
		bad := dial(t, url+"/play/a")
		err := bad.Write(t.Context(), websocket.MessageText, []byte(message))
		for err == nil {
			_, _, err = bad.Read(t.Context())
		}
		check.Equal(t, "status", websocket.CloseStatus(err), status)
	}
	await(t, good, func(s wire.Snapshot) bool { return s.Tick > 9 && len(s.Players) == 1 })
}

func TestAClientThatTakesNoSnapshotStallsNoRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := &hub{rooms: map[string]*room{}}
		go func() { _ = h.pool.Run(t.Context()) }()
		r, slow, err := h.join("a")
		check.NoError(t, err)
		time.Sleep(time.Minute + 50*time.Millisecond)
		check.Near(t, "Ticks", float64(r.loop.Stats().Ticks), 1800, 1)
		check.Says(t, string(<-slow.snapshots), `"tick":1800`)
		h.leave("a", r, slow)
		<-r.running.Done()
	})
}

func TestAFullRoomRefusesUntilItsSilentClientsAreDropped(t *testing.T) {
	url := start(t)
	var silent []*websocket.Conn
	for range maxPlayers {
		silent = append(silent, dial(t, url+"/play/a"))
	}
	_, response, _ := websocket.Dial(t.Context(), url+"/play/a", nil) //nolint:bodyclose // Dial closes it
	check.Equal(t, "status", response.StatusCode, http.StatusServiceUnavailable)

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for _, conn := range silent {
		for err := error(nil); err == nil; {
			_, _, err = conn.Read(ctx)
		}
	}
	check.NoError(t, ctx.Err())
	dial(t, url+"/play/a")
}
