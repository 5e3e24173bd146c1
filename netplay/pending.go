package netplay

import (
	"io"

	"github.com/steady-go/steady/netplay/internal/sim"
	"github.com/steady-go/steady/replay"
)

// pending holds a Load or a Record that was called before the match started.
type pending[W any] struct {
	load      *sim.Loaded[W]
	record    io.Writer
	header    replay.Header
	recordErr error
}

func (s *Session[W, A]) runPending() {
	w := &s.pending
	if w.load != nil {
		s.resumeFrom(w.load)
	}
	if w.record != nil {
		w.recordErr = s.sim.Record(w.record, w.header)
	}
	w.load, w.record = nil, nil
}
