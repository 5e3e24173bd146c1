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
	m.Waited = min(l.waited, m.Elapsed)
	m.Work, l.waited = m.Elapsed-m.Waited, 0
	if !l.hasReading || l.limiter.Rate() == 0 {
		return l.begin(&m)
	}
	left := l.limiter.Left(m.Elapsed)
	m.Late = max(-left, 0)
	if left > 0 {
		deadline := exact.Add(m.reading, left)
		l.sleepUntil(ctx, deadline, !l.noSpin)
		if ctx.Err() != nil {
			return nil
		}
		m.addWait(l.clock.Now(), deadline)
	}
	l.limiter.Next(m.Work, m.Late)

	// The cap is meant for stalls. A frame keeps at least its period, and all of
	// a wait that the loop chose and that ended about on time.
	m.limit = max(l.game.Cap, l.limiter.Period())
	if (left > 0 || m.Waited > 0) && m.Late <= l.game.Cap/2 {
		m.limit = max(m.limit, m.Elapsed)
	}
	return l.begin(&m)
}

// TimeLeft returns the real time until the frame limit lets the next frame begin. It is
// 0 if there is no limit.
func (l *Loop) TimeLeft() time.Duration {
	if !l.hasReading || l.limiter.Rate() == 0 {
		return 0
	}
	return max(l.limiter.Left(since(l.reading, l.clock.Now())), 0)
}

// Wait does a part of the frame limit's waiting now: d, or [Loop.TimeLeft] if that is
// less. It is for an engine's adapter, which fetches events in between. It does not
// spin, and counts as waiting and not as work.
func (l *Loop) Wait(ctx context.Context, d time.Duration) {
	if d = min(d, l.TimeLeft()); d > 0 {
		start := l.clock.Now()
		l.sleepUntil(ctx, exact.Add(start, d), false)
		l.waited += since(start, l.clock.Now())
	}
}

func (l *Loop) sleepUntil(ctx context.Context, t time.Duration, spin bool) {
	if system, ok := l.clock.(*systemClock); ok {
		system.waiter.Until(ctx, &system.Clock, t, spin)
	} else {
		l.clock.SleepUntil(ctx, t)
	}
}

// measure reads the clock, and takes all the time since the last frame as work.
func (l *Loop) measure() measurement {
	m := measurement{limit: l.game.Cap, reading: l.clock.Now(), hasReading: true}
	if l.hasReading {
		m.reading = withoutJitter(l.reading, m.reading)
		m.Work = since(l.reading, m.reading)
	}
	m.Elapsed, m.SkipStats = m.Work, !l.hasReading
	return m
}

// addWait adds a wait that was to end at deadline and ended at now.
func (m *measurement) addWait(now, deadline time.Duration) {
	now = withoutJitter(m.reading, now)
	waited := since(m.reading, now)
	m.Waited, m.Elapsed = exact.Add(m.Waited, waited), exact.Add(m.Elapsed, waited)
	m.reading, m.Late = now, since(deadline, now)
}

// withoutJitter returns now, or the last reading if now is a little before it.
// Counting from the early reading would count that stretch twice. A larger step
// back is a clock that has been set, and time goes on from there.
func withoutJitter(last, now time.Duration) time.Duration {
	const maxJitter = 250 * time.Millisecond
	if since(now, last) <= maxJitter {
		return max(now, last)
	}
	return now
}
