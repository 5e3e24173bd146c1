package invite

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/coder/websocket"

	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

// A server is a conn's side of the meeting server.
type server struct {
	outgoing          chan outgoing // nil unless it is connected
	disconnect        func()
	heardAt, pingedAt time.Time
	waitsSince        time.Time // for an answer, or zero
	relay             signaling.Relay
	began, checkedAt  time.Time
	serverErr         error
	isOver            bool // the server was the first host's own, and has gone with it
}

type outgoing struct {
	kind websocket.MessageType
	data []byte
}

const (
	// answerTime is how long a ping may go unanswered before reconnecting, as after a change of network.
	answerTime = 2 * time.Second
	// dialTime is how long a connection may take to open.
	dialTime = 4 * time.Second
	// tryFor is how long a guest retries before it gives up, as a server or the host may be restarting.
	tryFor = 2 * time.Second
	// maxOutgoing is how many messages wait. Packets get three quarters of that.
	maxOutgoing = 256
)

func (s *server) put(kind websocket.MessageType, data []byte) {
	select {
	case s.outgoing <- outgoing{kind, data}:
	default:
	}
}

func (s *server) send(message signaling.Message) {
	text, _ := json.Marshal(message) // it has only plain fields
	s.put(websocket.MessageText, text)
}

// stayConnected keeps a connection to the server, until the conn is closed.
func (c *conn) stayConnected() {
	for wait := time.Duration(0); sleep(c.ctx, wait); {
		began := time.Now()
		why := c.connect()
		if !c.disconnected(why) {
			return
		}
		if time.Since(began) > 10*time.Second || time.Since(c.began) < tryFor {
			wait = 0
		}
		limit := 2 * time.Second
		if why.Reason != protocol.NoServer {
			limit = 15 * time.Second
		}
		wait = min(wait*5/4, limit) + rand.N(200*time.Millisecond) // so that a server's machines do not all come at once
	}
}

// disconnected reports whether to try again.
func (c *conn) disconnected(why *protocol.Ending) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.outgoing, c.serverErr = nil, why
	c.allowForFreeze()
	mayPass := why.Reason == protocol.NoServer || why.Reason == protocol.BadLink
	switch {
	case why.Reason == protocol.HostClosed:
		c.isOver, c.serverErr = true, protocol.End(protocol.BadLink, "%s", why.Detail)
		c.failIfNotJoined(why)
	case mayPass && time.Since(c.began) < tryFor:
		c.serverErr = nil
	case c.record.Term == 0:
		c.failIfNotJoined(why)
	}
	return !c.isOver && c.failure == nil
}

// allowForFreeze starts the time to give up afresh if this program has not run for a second, as when a page is busy
// loading. The silence was then not the server's.
func (s *server) allowForFreeze() {
	if time.Since(s.checkedAt) > time.Second {
		s.began = time.Now()
	}
	s.checkedAt = time.Now()
}

// connect talks to the server until that fails, and returns why.
func (c *conn) connect() *protocol.Ending {
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	timeout := time.AfterFunc(dialTime, cancel)
	defer timeout.Stop()
	// A browser takes long to give up a socket whose network has gone, so nothing here waits for one.
	ended := make(chan error, 1)
	go func() { ended <- c.readLoop(ctx, cancel, timeout) }()
	select {
	case err := <-ended:
		if why, refused := errors.AsType[*protocol.Ending](err); refused {
			return why
		}
		if ctx.Err() == nil {
			return protocol.End(protocol.NoServer, "the meeting server %s cannot be reached; check its address, and that it runs: %v", c.link.server, err)
		}
	case <-ctx.Done():
	}
	return protocol.End(protocol.NoServer, "the meeting server %s is silent; check its address, and this machine's network", c.link.server)
}

func (c *conn) readLoop(ctx context.Context, disconnect func(), timeout *time.Timer) error {
	socket, _, err := websocket.Dial(ctx, c.link.server.JoinPath(signaling.Path).String(), c.network.dialOptions()) //nolint:bodyclose // the library does
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = socket.CloseNow() })
	socket.SetReadLimit(signaling.MaxMessage)
	queue := make(chan outgoing, maxOutgoing)
	go write(ctx, socket, queue)
	if !c.connected(ctx, queue, disconnect) {
		return ctx.Err()
	}
	for {
		kind, data, err := socket.Read(ctx)
		if err != nil {
			return err
		}
		timeout.Stop()
		if err := c.take(queue, kind, data); err != nil {
			return err
		}
	}
}

func write(ctx context.Context, socket *websocket.Conn, queue <-chan outgoing) {
	for {
		select {
		case <-ctx.Done():
			return
		case message := <-queue:
			if socket.Write(ctx, message.kind, message.data) != nil {
				return
			}
		}
	}
}

func (c *conn) connected(ctx context.Context, queue chan outgoing, disconnect func()) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if ctx.Err() != nil {
		return false
	}
	c.outgoing, c.disconnect, c.hasRecord, c.waitsSince, c.pingedAt = queue, disconnect, false, time.Time{}, time.Now()
	c.send(signaling.Message{Kind: signaling.Hello, Version: signaling.Version, Room: c.link.room(), Token: c.token, Opens: c.report.Hosts, HostRecord: c.record})
	return true
}

// watchServer asks whether the server is there. A host that is alone can wait longer to find out.
func (c *conn) watchServer() {
	pace := signaling.PingEvery
	if c.record.Host == c.self && len(c.peers) == 0 && !c.report.HasGuests { // with a seat kept, a quiet server stops its clock
		pace = signaling.PingAloneEvery
	}
	switch {
	case c.outgoing == nil || !c.hasRecord:
	case !c.waitsSince.IsZero() && time.Since(c.waitsSince) > answerTime:
		c.disconnect()
	case c.waitsSince.IsZero() && time.Since(c.pingedAt) >= pace:
		c.pingedAt, c.waitsSince = time.Now(), time.Now()
		c.send(signaling.Message{Kind: signaling.Ping, Behind: c.behind()})
	}
}

// take deals with a message from the connection that has a queue.
func (c *conn) take(queue chan outgoing, kind websocket.MessageType, data []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.outgoing != queue || c.ctx.Err() != nil {
		return context.Canceled
	}
	c.heardAt, c.waitsSince = time.Now(), time.Time{}
	if kind == websocket.MessageBinary {
		c.takeFromPeer(signaling.Split(data))
		return nil
	}
	var message signaling.Message
	if err := json.Unmarshal(data, &message); err != nil {
		return err
	}
	if message.Relay != nil {
		c.relay = *message.Relay
	}
	if message.Kind == signaling.Refused {
		return protocol.End(desync.Printable(message.Reason, 24), "%s", desync.Printable(message.Detail, 400))
	}
	c.handle(message)
	return nil
}
