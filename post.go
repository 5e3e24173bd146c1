package steady

import (
	"sync"
	"sync/atomic"
)

// Post has fn run on the loop's goroutine, between two frames, in the order of
// posting. It is how another goroutine pauses or resumes a loop or touches the
// game's state, and it wakes a loop that is asleep in [Loop.Ticks] or a [Pool].
// It never blocks. Functions wait for as long as nothing drives the loop.
func (l *Loop) Post(fn func()) {
	if fn == nil {
		return
	}
	b := &l.mail
	b.mu.Lock()
	b.posted = append(b.posted, fn)
	b.full.Store(true)
	bell := b.bell
	b.mu.Unlock()
	if bell != nil {
		bell()
	}
}

// A mailbox holds the functions posted to a loop.
type mailbox struct {
	full   atomic.Bool // lets a frame skip the lock
	mu     sync.Mutex
	posted []func()
	bell   func() // wakes whatever drives the loop
}

// claim sets the bell, unless something else drives the loop.
func (b *mailbox) claim(bell func()) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.bell != nil {
		return false
	}
	b.bell = bell
	return true
}

func (b *mailbox) release() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.bell = nil
}

// deliver runs the posted functions, and reports whether there were any.
func (b *mailbox) deliver() bool { return b.full.Load() && b.run() }

func (b *mailbox) run() bool {
	b.mu.Lock()
	posted := b.posted
	b.posted = nil
	b.full.Store(false)
	b.mu.Unlock()
	for _, fn := range posted {
		fn()
	}
	return true
}
