//go:build !js

package meeting_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/steady-go/steady/netplay/invite/internal/signaling"
	"github.com/steady-go/steady/netplay/invite/meeting"
	"github.com/steady-go/steady/tool/check"
)

func start(t *testing.T, config meeting.Config) (*meeting.Server, string) {
	t.Helper()
	if config.Log = slog.New(slog.DiscardHandler); config.TURN == "" {
		config.Relay = "127.0.0.1:0"
	}
	server, err := meeting.New(config)
	check.NoError(t, err)
	web := httptest.NewServer(server)
	t.Cleanup(func() {
		check.NoError(t, server.Close())
		web.Close()
	})
	return server, web.URL
}

func get(t testing.TB, url string) (status int, body string) {
	t.Helper()
	response, err := http.Get(url)
	check.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check.NoError(t, err)
	return response.StatusCode, string(text)
}

// A machine says to a server what a test tells it to.
type machine struct {
	*websocket.Conn
	t  testing.TB
	id signaling.ID
}

func roomName(number int) string { return fmt.Sprintf("%032x", number) }

func dial(t testing.TB, url string, header http.Header) *machine {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), url+"/meet", &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // the library does
	check.NoError(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return &machine{Conn: conn, t: t}
}

// hello returns the server's answer.
func (m *machine) hello(room int, opens bool) signaling.Message {
	m.t.Helper()
	token := rand.Text()
	m.id = signaling.IDOf(token)
	m.sendText(signaling.Message{Kind: signaling.Hello, Version: signaling.Version, Room: roomName(room), Token: token, Opens: opens})
	return m.next()
}

func enter(t testing.TB, url string, room int, opens bool) (*machine, signaling.Message) {
	t.Helper()
	m := dial(t, url, nil)
	return m, m.hello(room, opens)
}

func (m *machine) sendText(message signaling.Message) {
	m.t.Helper()
	check.NoError(m.t, wsjson.Write(m.t.Context(), m.Conn, message))
}

// next returns the next text message but for beats. It has no kind if the connection has ended.
func (m *machine) next() (message signaling.Message) {
	ctx, cancel := context.WithTimeout(m.t.Context(), 20*time.Second)
	defer cancel()
	for wsjson.Read(ctx, m.Conn, &message) == nil && message.Kind == signaling.Ping {
		message = signaling.Message{}
	}
	return message
}

func (m *machine) send(to signaling.ID, contents []byte) {
	m.t.Helper()
	check.NoError(m.t, m.Write(m.t.Context(), websocket.MessageBinary, signaling.Address(to, contents)))
}

func (m *machine) receive() (from signaling.ID, contents string) {
	m.t.Helper()
	ctx, cancel := context.WithTimeout(m.t.Context(), 20*time.Second)
	defer cancel()
	for {
		kind, data, err := m.Read(ctx)
		if check.NoError(m.t, err); kind == websocket.MessageBinary {
			from, rest := signaling.Split(data)
			return from, string(rest)
		}
	}
}

// follow answers an election as a guest that has lost the host does, and returns whom it ends with.
func (m *machine) follow(record signaling.HostRecord, claim signaling.Claim) signaling.HostRecord {
	for m.sendText(signaling.Message{Kind: signaling.HostLost, HostRecord: record}); ; {
		switch message := m.next(); {
		case message.Kind == signaling.Probe:
			m.sendText(signaling.Message{Kind: signaling.ProbeReply, HostRecord: record, CanHost: true})
		case message.Kind == signaling.HostIs && message.Host == 0:
			m.sendText(signaling.Message{Kind: signaling.Candidacy, HostRecord: message.HostRecord, CanHost: true, Claim: claim})
		default:
			return message.HostRecord
		}
	}
}
