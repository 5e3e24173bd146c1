// Package mailbox carries functions from any goroutine to the one that drives a
// loop.
package mailbox

import (
	"sync"
	"sync/atomic"
)

// A Mailbox holds posted functions until they are run. The zero value is empty.
type Mailbox struct {
	hasMail atomic.Bool // lets a frame skip the lock
	mu      sync.Mutex
	posted  []func()
	wake    func() // wakes whatever drives the loop
}

// Post adds fn, and wakes the receiver if there is one.
func (m *Mailbox) Post(fn func()) {
	m.mu.Lock()
	m.posted = append(m.posted, fn)
	m.hasMail.Store(true)
	wake := m.wake
	m.mu.Unlock()
	if wake != nil {
		wake()
	}
}

// Claim has wake called after each Post, until Release. It reports false if the
// mailbox is claimed already.
func (m *Mailbox) Claim(wake func()) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.wake != nil {
		return false
	}
	m.wake = wake
	return true
}

// Release undoes Claim.
func (m *Mailbox) Release() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.wake = nil
}

// Run calls the functions posted so far, in order, and reports whether there
// were any. If one panics, those behind it stay for the next Run.
func (m *Mailbox) Run() bool {
	if !m.hasMail.Load() {
		return false
	}
	m.mu.Lock()
	n := len(m.posted)
	m.mu.Unlock()
	for range n {
		if fn := m.take(); fn != nil { // nil if one of them has run the mailbox itself
			fn()
		}
	}
	return true
}

func (m *Mailbox) take() func() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.posted) == 0 {
		return nil
	}
	fn := m.posted[0]
	m.posted[0], m.posted = nil, m.posted[1:]
	m.hasMail.Store(len(m.posted) > 0)
	return fn
}
