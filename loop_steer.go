package steady

import (
	"github.com/steady-go/steady/internal/steer"
	"github.com/steady-go/steady/internal/timeline"
)

// steerHandle keeps the embedded field unexported.
type steerHandle = steer.Handle

// A steeredLoop is a [steer.Loop].
type steeredLoop struct{ *Loop }

func (l steeredLoop) Align(recorded timeline.Recorded) bool {
	next := recorded.Tick()
	start := next.Time - next.Delta
	switch {
	case next == l.game.Main.Peek():
	case !next.Valid():
		return false
	case next.Index == l.game.Main.Peek().Index && start == l.game.Main.Last():
		l.game.Main.Set(next)
		l.refillFrame()
	case l.game.InTick():
		return false
	default:
		l.game.Main.Set(next)
		l.jumpTo(start, start)
	}
	return true
}

func (l steeredLoop) RunNext(main func()) (isMain bool, err error) {
	if l.game.InTick() {
		return false, errInTick
	}
	next := l.game.Main.Next()
	if lane := l.lanes.First(); lane != nil {
		next = min(next, lane.At)
	}
	l.game.MoveEnd(next)
	l.refillAfterJump()
	l.runNext(func(Tick) bool {
		isMain = true
		main()
		return true
	})
	return isMain, nil
}
