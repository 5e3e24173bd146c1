//go:build !js

package hub

import (
	"context"
	"sync"
	"time"

	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

// An Entry is what is stored of a room. The zero value is a room that does not exist.
type Entry struct {
	signaling.HostRecord
	// Restored is when a machine's word was taken for it, as after a restart.
	Restored time.Time `json:"restored,omitzero"`
}

// A Store is what the servers behind one name share.
type Store interface {
	// Change replaces a room's entry in one step, if change says so, and returns it as it then is. It may call change again.
	Change(ctx context.Context, room string, change func(Entry) (Entry, bool)) (Entry, error)
	// Publish gives a post to all who subscribe to a room, this server too, in order. It may be lost.
	Publish(room string, post []byte)
	Subscribe(room string, handle func(post []byte)) (unsubscribe func(), err error)
}

// Memory is the Store of a server that is alone. A room lasts for as long as it has machines.
type Memory struct {
	mu    sync.Mutex
	rooms map[string]*remembered
}

type remembered struct {
	Entry
	handle func([]byte)
}

// Change is part of Store.
func (m *Memory) Change(_ context.Context, room string, change func(Entry) (Entry, bool)) (Entry, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r := m.rooms[room]
	if r == nil {
		return Entry{}, nil
	}
	if entry, changed := change(r.Entry); changed {
		r.Entry = entry
	}
	return r.Entry, nil
}

// Publish is part of Store.
func (m *Memory) Publish(room string, post []byte) {
	m.mu.Lock()
	r := m.rooms[room]
	m.mu.Unlock()
	if r != nil {
		r.handle(post)
	}
}

// Subscribe is part of Store.
func (m *Memory) Subscribe(room string, handle func([]byte)) (func(), error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.rooms == nil {
		m.rooms = map[string]*remembered{}
	}
	m.rooms[room] = &remembered{handle: handle}
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.rooms, room)
	}, nil
}
