package protocol

import (
	"time"
)

// A stopwatch measures the real time between updates.
type stopwatch struct {
	now     time.Duration
	running bool
}

func (s *stopwatch) lap(now time.Duration) (elapsed time.Duration) {
	if s.running {
		elapsed = max(now-s.now, 0)
	}
	s.now, s.running = now, true
	return elapsed
}

// A silence measures how long nothing has arrived from another machine.
type silence struct {
	heard  bool // since the last update
	length time.Duration
}

func (s *silence) add(elapsed time.Duration) {
	s.length += elapsed
	if s.heard {
		*s = silence{}
	}
}

func (s *silence) isOver(limit time.Duration) bool { return !s.heard && s.length > limit }
