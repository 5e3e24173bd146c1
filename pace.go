package steady

import (
	"context"
	"iter"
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
		for {
			if frame := l.nextFrame(ctx); frame == nil || !traced(frameRegion, yield, frame) {
				return
			}
		}
	}
}

// Next waits if there is a frame limit, measures the time since the previous
// frame, and begins a new one.
func (l *Loop) Next() *Frame { return l.nextFrame(context.Background()) }

// nextFrame returns nil if ctx ends first.
func (l *Loop) nextFrame(ctx context.Context) *Frame {
	l.finish()
	l.mail.deliver()
	if ctx.Err() != nil {
		return nil
	}
	m := l.measure()
	if l.clocked && l.limiter.rate > 0 {
		period := l.limiter.frames.Next - l.limiter.frames.Last
		if left := period - l.limiter.late - m.work; left > 0 {
			deadline := exact.Add(m.reading, left)
			l.sleepUntil(ctx, deadline)
			if ctx.Err() != nil {
				return nil
			}
			m.woke(l.clock.Now(), deadline)
			l.limiter.passed(m.late)
		} else {
			m.late = -left
			l.limiter.passed(0)
		}
	}
	return l.begin(&m)
}

// measure reads the clock, and takes all the time since the last frame as work.
func (l *Loop) measure() measurement {
	m := measurement{limit: l.maxDelta, void: !l.clocked, clocked: true, reading: l.clock.Now()}
	if l.clocked {
		m.work = since(l.reading, m.reading)
		m.elapsed = m.work
	}
	return m
}

// woke adds a wait that was to end at deadline and ended at now.
func (m *measurement) woke(now, deadline time.Duration) {
	m.waited = since(m.reading, now)
	m.elapsed = exact.Add(m.work, m.waited)
	m.reading, m.late = now, since(deadline, now)
}

func (l *Loop) sleepUntil(ctx context.Context, t time.Duration) {
	if system, ok := l.clock.(*systemClock); ok {
		system.sleepUntil(ctx, t, l.limiter.spin)
	} else {
		l.clock.SleepUntil(ctx, t)
	}
}

// A limiter holds the deadlines of frames.
type limiter struct {
	rate   float64
	frames exact.Cadence
	late   time.Duration // how much of the coming period the last wake-up used
	spin   bool
}

func (p *limiter) setRate(rate float64) {
	if rate != p.rate && rate > 0 {
		p.frames, p.late = exact.NewCadence(rate, 0), 0
	}
	p.rate = rate
}

// passed moves on to the next deadline. Deadlines are absolute, so a late
// wake-up does not lower the rate: the next wait is shorter by as much. After
// one that is late by over half a period they start afresh, as they do after a
// frame whose work overran, because a rushed frame would be a second stutter.
func (p *limiter) passed(late time.Duration) {
	if late > p.frames.Period()/2 {
		late = 0
	}
	p.late = late
	p.frames.Step()
}
