//go:build !js

package meeting_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/invite/internal/signaling"
	"github.com/steady-go/steady/netplay/invite/meeting"
	"github.com/steady-go/steady/tool/check"
)

func checkRefusal(t *testing.T, got signaling.Message, reason netplay.Reason, words string) {
	t.Helper()
	if got.Kind != signaling.Refused || got.Reason != string(reason) || !strings.Contains(got.Detail, words) {
		t.Errorf("the answer is %+v, want a refusal as %q that says %q", got, reason, words)
	}
}

func TestMessagesStayInTheirRoomAndShowTheirTrueSender(t *testing.T) {
	_, url := start(t, meeting.Config{})
	host, _ := enter(t, url, 1, true)
	guest, answer := enter(t, url, 1, false)
	other, _ := enter(t, url, 2, true)
	check.Equal(t, "the host", answer.Host, host.id)
	other.send(host.id, []byte("from outside"))
	other.send(other.id, []byte("and after that"))
	other.receive()
	guest.send(host.id, []byte("from inside"))
	from, contents := host.receive()
	check.Equal(t, "what the host gets first", fmt.Sprint(from, contents), fmt.Sprint(guest.id, "from inside"))
}

func TestGuestCannotTakeTheHostsPlace(t *testing.T) {
	_, url := start(t, meeting.Config{})
	host, named := enter(t, url, 1, true)
	guest, answer := enter(t, url, 1, true)
	check.Equal(t, "the host after another has opened the link", answer.Host, host.id)
	guest.sendText(signaling.Message{Kind: signaling.Resign, HostRecord: named.HostRecord})
	check.Equal(t, "what its resigning for the host leads to", host.next().Kind, signaling.Probe)
	host.sendText(signaling.Message{Kind: signaling.ProbeReply})
	liar := dial(t, url, nil)
	liar.sendText(signaling.Message{Kind: signaling.Hello, Version: signaling.Version, Room: roomName(1), Token: "x", HostRecord: signaling.HostRecord{Term: 99, Host: signaling.IDOf("x")}})
	check.Equal(t, "the record after a guest has claimed a later one", liar.next().HostRecord, named.HostRecord)
}

func TestEachLimitHasItsRefusal(t *testing.T) {
	_, url := start(t, meeting.Config{Limits: meeting.Limits{Links: 2, PerAddress: 200}})
	enter(t, url, 1, true)
	noisy, _ := enter(t, url, 2, true)
	_, answer := enter(t, url, 3, true)
	checkRefusal(t, answer, netplay.ServerBusy, "2 links")

	old := dial(t, url, nil)
	old.sendText(signaling.Message{Kind: signaling.Hello, Version: signaling.Version + 1})
	checkRefusal(t, old.next(), netplay.OtherVersion, "version 1")

	long, _ := enter(t, url, 1, false)
	long.send(1, make([]byte, signaling.MaxMessage))
	_, _, err := long.Read(t.Context())
	check.Equal(t, "the end of a message that is too long", websocket.CloseStatus(err), websocket.StatusMessageTooBig)

	for range 100 {
		noisy.sendText(signaling.Message{})
	}
	checkRefusal(t, noisy.next(), netplay.ServerBusy, "too many messages")

	_, url = start(t, meeting.Config{})
	for range 96 {
		enter(t, url, 1, true)
	}
	_, answer = enter(t, url, 1, false)
	checkRefusal(t, answer, netplay.Full, "96 machines")
}

func TestOneAddressHasOnlySoManyConnections(t *testing.T) {
	for _, proxied := range []bool{false, true} {
		_, url := start(t, meeting.Config{Proxied: proxied, Limits: meeting.Limits{PerAddress: 2}})
		from := func(forwarded string) signaling.Message {
			return dial(t, url, http.Header{"X-Forwarded-For": {forwarded}}).hello(1, true)
		}
		from("2001:db8::1")
		from("2001:db8::2")
		checkRefusal(t, from("198.51.100.1, 2001:db8::3"), netplay.ServerBusy, "2 connections")
		check.Equal(t, "the header counts", from("198.51.100.1").Kind == signaling.HostIs, proxied)
	}
}

func TestBandwidthOfAMatchIsBoundedAndCounted(t *testing.T) {
	_, url := start(t, meeting.Config{Limits: meeting.Limits{MatchBandwidth: 1000}})
	m, _ := enter(t, url, 1, true)
	m.send(m.id, make([]byte, 1000))
	m.send(m.id, []byte("small"))
	_, contents := m.receive()
	check.Equal(t, "what gets through", contents, "small")
	_, metrics := get(t, url+"/metrics")
	for _, line := range []string{"steady_links 1", "steady_machines 1", "steady_relays 0", "steady_dropped_bytes_total 1048", "steady_relayed_bytes_total 53"} {
		check.Equal(t, "the metrics have "+line, strings.Contains(metrics, line+"\n"), true)
	}
	check.Equal(t, "they name a link", strings.Contains(metrics, roomName(1)), false)
}

func TestCloseEndsConnectionsAndHealth(t *testing.T) {
	server, url := start(t, meeting.Config{})
	m, _ := enter(t, url, 1, true)
	before, _ := get(t, url+"/healthz")
	check.NoError(t, server.Close())
	after, _ := get(t, url+"/healthz")
	check.Equal(t, "the health before and after", [2]int{before, after}, [2]int{200, 503})
	check.Equal(t, "what the machine is told", m.next().Kind, "")
}

func TestConfigThatCannotWorkIsRefused(t *testing.T) {
	for want, config := range map[string]meeting.Config{
		"give either a Relay":    {},
		"set both TURN":          {TURN: "turn:127.0.0.1"},
		`such as "turn:`:         {TURN: "127.0.0.1:3478", TURNSecret: "s"},
		"players cannot connect": {Relay: "0.0.0.0"},
		"must be positive":       {Relay: "127.0.0.1:0", Limits: meeting.Limits{Links: -1}},
		"check its URL":          {Relay: "127.0.0.1:0", NATS: "nats://" + freeAddress(t)},
	} {
		_, err := meeting.New(config)
		check.Equal(t, fmt.Sprint(err, " says ", want), err != nil && strings.Contains(err.Error(), want), true)
	}
}
