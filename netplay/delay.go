package netplay

import (
	"time"

	"github.com/steady-go/steady/netplay/internal/protocol"
)

func (s *Session[W, A]) adjustDelay() {
	p, grid := &s.players, s.local.Feed
	inTicks := func(d time.Duration) int64 { return grid.In(max(d, 0) + grid.Period()/2) }
	path, longest := s.role.LinkStats()
	var needed time.Duration
	if s.config.Delay == AutoDelay { // input travels to the host, and on to the furthest guest
		needed = min((path.RoundTrip+longest)/2-50*time.Millisecond, 100*time.Millisecond)
	}
	if guest, ok := s.role.(*protocol.Guest); ok {
		needed = max(needed, guest.NeededDelay())
	} else if s.progress.Prediction == 0 && path.Trips > 0 { // as much as its furthest guest, so that lockstep is fair
		needed = min(path.RoundTrip+4*path.Spread+4*grid.Period(), maxDelay)
	}
	// The delay grows at once and shrinks slowly, so that it does not oscillate.
	switch ticks := inTicks(needed); {
	case ticks >= p.needed:
		p.needed, p.neededAt = ticks, s.clock.now
	case s.clock.now-p.neededAt > time.Second:
		p.needed, p.neededAt = (p.needed+ticks)/2, s.clock.now
	}
	p.delay = max(p.needed, inTicks(s.config.Delay))
	if s.host != nil && s.host.IsAlone() {
		p.delay = 0
	}
}
