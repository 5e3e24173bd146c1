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
// were any.
func (m *Mailbox) Run() bool {
	if !m.hasMail.Load() {
		return false
	}
	m.mu.Lock()
	posted := m.posted
	m.posted = nil
	m.hasMail.Store(false)
	m.mu.Unlock()
	for _, fn := range posted {
		fn()
	}
	return true
}
