//go:build !js

package hub

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

// A room is the machines of one link that are connected to this server.
type room struct {
	hub         *Hub
	name        string
	holders     int // under the hub's lock
	unsubscribe func()

	mu       sync.Mutex
	machines map[signaling.ID]*machine
	playedAt time.Time // when the match is last known to have gone on
	latest   signaling.HostRecord
	ballots  chan post // while this server holds an election
}

// The first byte of a post between servers.
const (
	packetPost  = iota // then whom it is for, and a binary message
	messagePost        // then a post as JSON
)

// A post is a message to a whole room.
type post struct {
	signaling.Message
	From       signaling.ID `json:"from,omitzero,string"`
	Connection uint64       `json:"connection,omitzero,string"` // of a Hello
}

func (r *room) publish(p post) {
	text, _ := json.Marshal(p) // it has only plain fields
	r.hub.config.Store.Publish(r.name, append([]byte{messagePost}, text...))
}

// forward sends a binary message on.
func (r *room) forward(from signaling.ID, message []byte) {
	to, contents := signaling.Split(message)
	if to == 0 || !r.hub.config.Bandwidth.Allow(r.name, len(message)) {
		return
	}
	r.hub.Packets.Add(1)
	if message = signaling.Address(from, contents); !r.deliver(to, message) {
		r.hub.config.Store.Publish(r.name, append([]byte{packetPost}, signaling.Address(to, message)...))
	}
}

func (r *room) deliver(to signaling.ID, message []byte) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := r.machines[to]
	if m != nil {
		m.sendPacket(message)
	}
	return m != nil
}

// handle takes a post from any server.
func (r *room) handle(data []byte) {
	var p post
	switch {
	case len(data) == 0:
	case data[0] == packetPost:
		r.deliver(signaling.Split(data[1:]))
	case json.Unmarshal(data[1:], &p) != nil:
	case p.Kind == signaling.Probe: // this server answers too, for those of its machines that cannot
		r.act(p)
		r.publish(post{Message: signaling.Message{Kind: signaling.ProbeReply, Behind: r.notePlay(never)}})
	default:
		r.act(p)
	}
}

const never = 24 * time.Hour

// notePlay records a machine's report of how long ago the match was last played, and returns the most recent
// of all reports.
func (r *room) notePlay(ago time.Duration) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	if ago = min(max(ago, 0), never); r.playedAt.IsZero() || ago < time.Since(r.playedAt) {
		r.playedAt = time.Now().Add(-ago)
	}
	return time.Since(r.playedAt)
}

func (r *room) act(p post) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch p.Kind {
	case signaling.Hello: // a connection that it had before is dead
		if m := r.machines[p.From]; m != nil && m.connection != p.Connection {
			m.disconnect()
		}
	case signaling.ProbeReply, signaling.Candidacy:
		select {
		case r.ballots <- p:
		default:
		}
	default:
		r.note(p.HostRecord)
		for _, m := range r.machines {
			m.send(p.Message)
		}
	}
}

func (r *room) note(record signaling.HostRecord) {
	if record.Term > r.latest.Term {
		r.latest = record
	}
}

// change is Store.Change. A store that has lost the room gets it back as this server knows it.
func (r *room) change(ctx context.Context, change func(Entry) (Entry, bool)) (Entry, error) {
	r.mu.Lock()
	known := r.latest
	r.mu.Unlock()
	entry, err := r.hub.config.Store.Change(ctx, r.name, func(e Entry) (Entry, bool) {
		isLost := e.Term == 0 && known.Term > 0
		if isLost {
			e = Entry{known, time.Now()}
		}
		if next, changed := change(e); changed {
			return next, true
		}
		return e, isLost
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil {
		r.note(entry.HostRecord)
	}
	return entry, err
}

// restoreWithin is how long after a room is restored a machine that knows of a later host is believed.
const restoreWithin = 30 * time.Second

// enter adds a machine, and tells it who the host is.
func (r *room) enter(ctx context.Context, m *machine, hello signaling.Message) error {
	r.mu.Lock()
	if earlier := r.machines[m.id]; earlier != nil {
		earlier.disconnect()
	}
	r.machines[m.id] = m
	r.mu.Unlock()

	restored := false
	entry, err := r.change(ctx, func(e Entry) (Entry, bool) {
		restored = hello.Term > e.Term && hello.Term < 1<<40 && (e.Term == 0 || time.Since(e.Restored) < restoreWithin)
		if restored {
			return Entry{hello.HostRecord, time.Now()}, true
		}
		return Entry{HostRecord: signaling.HostRecord{Term: 1, Host: m.id}}, e.Term == 0 && hello.Opens
	})
	switch {
	case err != nil:
		return err
	case entry.Term == 0:
		return errNoRoom
	case restored:
		r.publish(post{Message: signaling.Message{Kind: signaling.HostIs, HostRecord: entry.HostRecord}})
	}
	m.send(signaling.Message{Kind: signaling.HostIs, HostRecord: entry.HostRecord, Relay: r.hub.config.Relay(r.name)})
	r.publish(post{signaling.Message{Kind: signaling.Hello}, m.id, m.connection})
	return nil
}

func (r *room) leave(m *machine) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.machines[m.id] == m {
		delete(r.machines, m.id)
	}
}

// record returns who the host is. With keep, a store that forgets old rooms keeps this one for longer.
func (r *room) record(ctx context.Context, keep bool) (signaling.HostRecord, error) {
	entry, err := r.change(ctx, func(e Entry) (Entry, bool) { return e, keep && e.Term > 0 })
	return entry.HostRecord, err
}
