package protocol

import (
	"time"
)

// A rateLimit is a token bucket: it allows burst uses at once, and then one for each interval of every.
type rateLimit struct {
	burst      int
	every      time.Duration
	refilledAt time.Duration // the real time at which the bucket is full again
}

func (b *rateLimit) allows(now time.Duration) bool {
	return b.refilledAt-now <= time.Duration(b.burst-1)*b.every
}

func (b *rateLimit) spend(now time.Duration) { b.refilledAt = max(b.refilledAt, now) + b.every }
