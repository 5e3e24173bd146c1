package sim

import (
	"time"

	"github.com/steady-go/steady"
)

// A lookBack shows the past in the world's own memory, between two snapshots of the present. A
// loaded copy would not do: it is not exact for every world.
type lookBack[A comparable] struct {
	from, until time.Duration // game time
	began       time.Duration // real time
	on          bool

	past, present tickSnapshot[A]
	hasPast       bool
}

func (l *lookBack[A]) stop() { l.on, l.hasPast = false, false }

// LookBack starts to show the game times from game-length to game, beginning at the real time real.
func (s *Sim[W, A]) LookBack(length, game, real time.Duration) error {
	s.look.stop()
	if length == 0 {
		return nil
	}
	if err := s.hasHistory(); err != nil {
		return err
	}
	s.detectEdit()
	s.hashIdleWorld()
	l := &s.look
	l.from, l.until, l.began, l.on = max(game-length, s.feed.Start(s.Needs())), game, real, true
	return nil
}

// LookingBack reports whether a frame that ends at a real time shows the past.
func (s *Sim[W, A]) LookingBack(real time.Duration) bool {
	l := &s.look
	return l.on && l.from+real-l.began < l.until
}

// View calls draw with the world and the frame as they are to be shown.
func (s *Sim[W, A]) View(now *steady.Frame, draw func(*W, *steady.Frame)) {
	l := &s.look
	if !s.LookingBack(now.Real) || len(s.history.checkpoints) == 0 || s.take(&l.present, s.next) != nil {
		l.stop()
		draw(s.world, now)
		return
	}
	muted := s.effects.Muted
	s.effects.Muted = true
	defer func() {
		s.goTo(&l.present)
		s.effects.Muted = muted
		s.effects.Check(s.world)
	}()
	game := l.from + max(now.Real-l.began, 0)
	tick := s.feed.Tick(s.showPast(s.feed.In(game)))
	start := tick.Time - tick.Delta
	game = min(max(game, start), tick.Time-1)
	draw(s.world, &steady.Frame{
		Index: now.Index, Dt: now.RealDt, RealDt: now.RealDt, Delta: time.Duration(now.RealDt * 1e9), Real: now.Real,
		Time: game, Alpha: float64(game-start) / float64(tick.Delta),
	})
}

// showPast puts the world before a tick, or the nearest that is kept and confirmed, and returns that.
func (s *Sim[W, A]) showPast(tick int64) int64 {
	l, h := &s.look, &s.history
	tick = min(max(tick, h.checkpoints[0].tick), s.confirmed)
	from := &h.checkpoints[h.before(tick)].tickSnapshot
	if l.hasPast && l.past.tick >= from.tick && l.past.tick <= tick {
		from = &l.past
	}
	s.goTo(from)
	for index := from.tick; index < tick; index++ {
		s.stepLogged(index)
	}
	if from != &l.past || from.tick < tick {
		l.hasPast = s.take(&l.past, tick) == nil
	}
	return tick
}
