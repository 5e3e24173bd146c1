package steady

import (
	"context"
	"iter"
	"runtime/trace"
	"time"

	"github.com/steady-go/steady/internal/exact"
)

// Frames yields frames until ctx ends, waiting between them if there is a
// frame limit. The end of ctx cuts a wait short within 20 ms.
func (l *Loop) Frames(ctx context.Context) iter.Seq[*Frame] {
	return func(yield func(*Frame) bool) {
		if system, ok := l.clock.(*systemClock); ok {
			defer system.waiter.Release()
		}
		for more := true; more; {
			frame := l.nextFrame(ctx)
			if frame == nil {
				return
			}
			trace.WithRegion(context.Background(), frameRegion, func() { more = yield(frame) })
		}
	}
}

// Next waits if there is a frame limit, measures the time since the previous
// frame, and begins a new one.
func (l *Loop) Next() *Frame { return l.nextFrame(context.Background()) }

// nextFrame returns nil if ctx ends first.
func (l *Loop) nextFrame(ctx context.Context) *Frame {
	l.finish()
	l.mail.Run()
	if ctx.Err() != nil {
		return nil
	}
	m := l.measure()
	if !l.hasReading || l.limiter.Rate() == 0 {
		return l.begin(&m)
	}
	left := l.limiter.Left(m.Work)
	if left <= 0 {
		m.Late = -left
		l.limiter.Woke(0)
		return l.begin(&m)
	}
	deadline := exact.Add(m.reading, left)
	l.sleepUntil(ctx, deadline)
	if ctx.Err() != nil {
		return nil
	}
	m.addWait(l.clock.Now(), deadline)
	l.limiter.Woke(m.Late)
	return l.begin(&m)
}

func (l *Loop) sleepUntil(ctx context.Context, t time.Duration) {
	if system, ok := l.clock.(*systemClock); ok {
		system.waiter.Until(ctx, &system.Clock, t, !l.noSpin)
	} else {
		l.clock.SleepUntil(ctx, t)
	}
}

// measure reads the clock, and takes all the time since the last frame as work.
func (l *Loop) measure() measurement {
	m := measurement{limit: l.game.Cap, reading: l.clock.Now(), hasReading: true}
	if l.hasReading {
		m.Work = since(l.reading, m.reading)
	}
	m.Elapsed, m.SkipStats = m.Work, !l.hasReading
	return m
}

// addWait adds a wait that was to end at deadline and ended at now.
func (m *measurement) addWait(now, deadline time.Duration) {
	m.Waited = since(m.reading, now)
	m.Elapsed = exact.Add(m.Work, m.Waited)
	m.reading, m.Late = now, since(deadline, now)
}
