package protocol

import (
	"time"
)

// A rateLimit lets something be done a few times at once, and then only now and again.
type rateLimit struct {
	burst      int
	every      time.Duration
	refilledAt time.Duration // the real time by which all that has been spent is made up for
}

func (b *rateLimit) allows(now time.Duration) bool {
	return b.refilledAt-now <= time.Duration(b.burst-1)*b.every
}

func (b *rateLimit) spend(now time.Duration) { b.refilledAt = max(b.refilledAt, now) + b.every }
