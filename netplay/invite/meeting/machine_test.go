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

	"github.com/steady-go/steady/netplay/invite/internal/talk"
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
	id talk.ID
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
func (m *machine) hello(room int, opens bool) talk.Message {
	m.t.Helper()
	token := rand.Text()
	m.id = talk.IDOf(token)
	m.say(talk.Message{Kind: talk.Hello, Version: talk.Version, Room: roomName(room), Token: token, Opens: opens})
	return m.next()
}

func enter(t testing.TB, url string, room int, opens bool) (*machine, talk.Message) {
	t.Helper()
	m := dial(t, url, nil)
	return m, m.hello(room, opens)
}

func (m *machine) say(message talk.Message) {
	m.t.Helper()
	check.NoError(m.t, wsjson.Write(m.t.Context(), m.Conn, message))
}

// next returns the next text message but for beats. It has no kind if the connection has ended.
func (m *machine) next() (message talk.Message) {
	ctx, cancel := context.WithTimeout(m.t.Context(), 20*time.Second)
	defer cancel()
	for wsjson.Read(ctx, m.Conn, &message) == nil && message.Kind == talk.Beat {
		message = talk.Message{}
	}
	return message
}

func (m *machine) send(to talk.ID, contents []byte) {
	m.t.Helper()
	check.NoError(m.t, m.Write(m.t.Context(), websocket.MessageBinary, talk.Address(to, contents)))
}

func (m *machine) receive() (from talk.ID, contents string) {
	m.t.Helper()
	ctx, cancel := context.WithTimeout(m.t.Context(), 20*time.Second)
	defer cancel()
	for {
		kind, data, err := m.Read(ctx)
		if check.NoError(m.t, err); kind == websocket.MessageBinary {
			from, rest := talk.Split(data)
			return from, string(rest)
		}
	}
}

// follow answers an election as a guest that has lost the host does, and returns whom it ends with.
func (m *machine) follow(record talk.Record, claim talk.Claim) talk.Record {
	for m.say(talk.Message{Kind: talk.Lost, Record: record}); ; {
		switch message := m.next(); {
		case message.Kind == talk.Roll:
			m.say(talk.Message{Kind: talk.Answer, Record: record, Fit: true})
		case message.Kind == talk.Named && message.Host == 0:
			m.say(talk.Message{Kind: talk.Offer, Record: message.Record, Fit: true, Claim: claim})
		default:
			return message.Record
		}
	}
}
