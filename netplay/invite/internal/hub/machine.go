//go:build !js

package hub

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/steady-go/steady/netplay/internal/protocol"
	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

const (
	// maxWaiting is how many messages wait for a machine that reads slowly. Packets get three quarters of that.
	maxWaiting = 128
	// ioTime is how long a hello or a write may take.
	ioTime = 10 * time.Second
	// The text messages, and the messages of any kind, that a machine may send in a second. A burst may be
	// twice that.
	textRate, messageRate = 20, 5000
	// A machine that has been silent for silentAfter is disconnected.
	silentAfter = 4 * signaling.PingAloneEvery
	// remindEvery is how often a machine gets the host record again, in case a post was lost, with fresh
	// credentials.
	remindEvery = time.Minute
)

// A machine is a connection.
type machine struct {
	id         signaling.ID
	connection uint64
	socket     *websocket.Conn
	waiting    chan []byte // a text message starts with 0, and a binary one with 1
	disconnect context.CancelFunc
}

func (m *machine) send(message signaling.Message) {
	text, _ := json.Marshal(message) // it has only plain fields
	select {
	case m.waiting <- append([]byte{0}, text...):
	default: // it learns what it has missed when it comes back
		m.disconnect()
	}
}

func (m *machine) sendPacket(message []byte) {
	if len(m.waiting) < maxWaiting*3/4 {
		select {
		case m.waiting <- append([]byte{1}, message...):
		default:
		}
	}
}

// ServeHTTP takes a machine's WebSocket, and serves it on goroutines of its own.
func (h *Hub) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	network := networkOf(h.config.AddressOf(request))
	why, counted := h.addConnection(network)
	if !counted {
		h.Refusals.Add(1)
		http.Error(w, "The meeting server is too busy, or is stopping.", http.StatusServiceUnavailable)
		return
	}
	// A game's page may be on any site. No cookie counts here, so another site gains nothing by connecting.
	socket, err := websocket.Accept(w, request, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		h.removeConnection(network)
		return
	}
	socket.SetReadLimit(signaling.MaxMessage)
	go func() { // so that the request's memory is freed
		defer h.removeConnection(network)
		h.serveConn(socket, why)
	}()
}

// serveConn serves a connection until it ends, unless there is a reason to refuse it.
func (h *Hub) serveConn(socket *websocket.Conn, why *protocol.Ending) {
	defer socket.CloseNow()
	ctx, disconnect := context.WithCancel(h.stopped)
	defer disconnect()
	m := &machine{connection: rand.Uint64(), socket: socket, waiting: make(chan []byte, maxWaiting), disconnect: disconnect}
	err := error(why)
	if why == nil {
		err = h.serve(ctx, m)
	}
	h.mu.Lock()
	if h.closeReason != nil {
		err = h.closeReason
	}
	h.mu.Unlock()
	why, refused := errors.AsType[*protocol.Ending](err)
	if !refused {
		return
	}
	h.Refusals.Add(1)
	h.config.Log.Debug("refused a machine", "reason", why.Reason, "detail", why.Detail)
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = socket.CloseNow() })()
	text, _ := json.Marshal(signaling.Message{Kind: signaling.Refused, Reason: why.Reason, Detail: why.Detail}) // it has only plain fields
	if socket.Write(ctx, websocket.MessageText, text) == nil {
		_ = socket.Close(websocket.StatusPolicyViolation, "") // which waits until it has been read
	}
}

func (h *Hub) serve(ctx context.Context, m *machine) error {
	hello, err := m.readHello(ctx)
	if err != nil {
		return err
	}
	m.id = signaling.IDOf(hello.Token)
	if h.config.Only != "" && hello.Room != h.config.Only {
		return errNoRoom
	}
	// Within the server a room goes by a hash, as its name shows in TURN's packets, and would let anyone in.
	sum := sha256.Sum256([]byte(hello.Room))
	r, err := h.hold(hex.EncodeToString(sum[:signaling.RoomLength/2]))
	if err != nil {
		return h.asRefusal(err)
	}
	defer h.release(r)
	defer r.leave(m)
	if err := r.enter(ctx, m, hello); err != nil {
		return h.asRefusal(err)
	}
	h.Joins.Add(1)
	h.Machines.Add(1)
	defer h.Machines.Add(-1)
	ended := make(chan error, 1)
	h.working.Go(func() { ended <- m.read(r) }) // until the socket is closed
	return m.write(ctx, r, ended)
}

// asRefusal logs a failure of the store, whose words are not for strangers.
func (h *Hub) asRefusal(err error) error {
	if _, isRefusal := errors.AsType[*protocol.Ending](err); isRefusal || h.stopped.Err() != nil {
		return err
	}
	h.config.Log.Error("reaching the shared links", "error", err)
	return busy("the meeting server cannot reach its links just now")
}

func (m *machine) readHello(ctx context.Context) (hello signaling.Message, err error) {
	ctx, cancel := context.WithTimeout(ctx, ioTime)
	defer cancel()
	_, text, err := m.socket.Read(ctx)
	if err != nil {
		return hello, err
	}
	if json.Unmarshal(text, &hello) != nil || hello.Kind != signaling.Hello || hello.Version != signaling.Version {
		return hello, protocol.End(protocol.OtherVersion, "the meeting server speaks version %d, and this game does not; update the older one", signaling.Version)
	}
	if _, err := hex.DecodeString(hello.Room); err != nil || len(hello.Room) != signaling.RoomLength {
		return hello, errNoRoom
	}
	return hello, nil
}

func (m *machine) read(r *room) error {
	texts, all := rate.NewLimiter(textRate, 2*textRate), rate.NewLimiter(messageRate, 2*messageRate)
	silence := time.AfterFunc(silentAfter, m.disconnect)
	defer silence.Stop()
	for {
		kind, data, err := m.socket.Read(context.Background())
		switch silence.Reset(silentAfter); {
		case err != nil:
			return err
		case !all.Allow() || kind == websocket.MessageText && !texts.Allow():
			return busy("this machine sends the meeting server too many messages")
		case kind == websocket.MessageBinary:
			r.forward(m.id, data)
			continue
		}
		var message signaling.Message
		_ = json.Unmarshal(data, &message) // what is not understood has no kind
		switch message.Kind {
		case signaling.Ping:
			r.notePlay(message.Behind)
			m.send(signaling.Message{Kind: signaling.Ping})
		case signaling.HostLost, signaling.Resign:
			r.elect(m.id, message)
		case signaling.ProbeReply, signaling.Candidacy:
			r.publish(post{From: m.id, Message: signaling.Message{
				Kind: message.Kind, HostRecord: message.HostRecord, CanHost: message.CanHost, HearsHost: message.HearsHost, Behind: message.Behind, Claim: message.Claim,
			}})
		default:
		}
	}
}

func (m *machine) write(ctx context.Context, r *room, ended <-chan error) error {
	for reminders := time.Tick(remindEvery); ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-ended:
			return err
		case <-reminders:
			r.hub.working.Go(func() { m.remind(ctx, r) })
		case message := <-m.waiting:
			within, cancel := context.WithTimeout(ctx, ioTime)
			err := m.socket.Write(within, websocket.MessageText+websocket.MessageType(message[0]), message[1:])
			if cancel(); err != nil {
				return err
			}
		}
	}
}

func (m *machine) remind(ctx context.Context, r *room) {
	record, _ := r.record(ctx, true) // with none, the credentials still count
	m.send(signaling.Message{Kind: signaling.HostIs, HostRecord: record, Relay: r.hub.config.Relay(r.name)})
}
