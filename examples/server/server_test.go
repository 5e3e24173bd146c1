package main

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/steady-go/steady/examples/server/wire"
	"github.com/steady-go/steady/tool/check"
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

func TestAPlayerMovesByItsInputsInItsOwnRoom(t *testing.T) {
	url := start(t)
	mover, watcher, apart := dial(t, url+"/play/a"), dial(t, url+"/play/a"), dial(t, url+"/play/b")
	first := await(t, mover, func(s wire.Snapshot) bool { return len(s.Players) == 2 })
	i := slices.IndexFunc(first.Players, func(p wire.Player) bool { return p.ID == first.You })
	for number := range int64(3) {
		check.NoError(t, wsjson.Write(t.Context(), mover, wire.Message{Input: &wire.Input{Number: number + 1, Steer: right}}))
	}
	s := await(t, watcher, func(s wire.Snapshot) bool {
		check.Equal(t, "ticks between snapshots", s.Tick%3, 0)
		return len(s.Players) == 2 && s.Players[i].Done == 3
	})
	check.Near(t, "the way of a tenth of a second", distance(s.Players[i].Place, first.Players[i].Place), wire.Acceleration*0.1*0.1/2, 1e-9)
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

// closed reads until the server closes a connection, and returns its reason.
func closed(t *testing.T, conn *websocket.Conn) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var err error
	for err == nil {
		_, _, err = conn.Read(ctx)
	}
	var closing websocket.CloseError
	if !errors.As(err, &closing) {
		t.Fatal("the server gave no reason: ", err)
	}
	return closing.Reason
}

func TestAPlayerWhoIsRefusedOrDroppedIsToldWhy(t *testing.T) {
	url := start(t)
	var silent []*websocket.Conn
	for range maxPlayers {
		conn := dial(t, url+"/play/a")
		await(t, conn, func(wire.Snapshot) bool { return true })
		silent = append(silent, conn)
	}
	check.Says(t, closed(t, dial(t, url+"/play/a")), "the room is full")
	check.Says(t, closed(t, dial(t, url+"/play/"+strings.Repeat("a", maxName+1))), "name is over 64 bytes")
	for _, conn := range silent {
		check.Says(t, closed(t, conn), "heard nothing from you for 10s")
	}
	await(t, dial(t, url+"/play/a"), func(wire.Snapshot) bool { return true })
}
