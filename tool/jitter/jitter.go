// Package jitter measures how evenly and how cheaply frame limiters hold a rate.
package jitter

import (
	"context"
	"slices"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/framestat"
	"github.com/steady-go/steady/internal/wait"
	"github.com/steady-go/steady/tool/cputime"
)

// A Limiter is one way to hold a frame rate.
type Limiter struct {
	Name string
	// run calls frame at the given rate until it returns false or ctx ends.
	run func(ctx context.Context, rate float64, frame func() bool) error
}

// The limiters that are compared.
var (
	Steady    = Limiter{"steady", withSteady(false)}
	NoSpin    = Limiter{"steady, NoSpin", withSteady(true)}
	Ticker    = Limiter{"time.Ticker", withTicker}
	SleepSpin = Limiter{"sleep + 2 ms spin", withSleepAndSpin}
)

// A Result is one limiter's measurements at one rate. An interval's error is its
// distance from the period.
type Result struct {
	Limiter      string  `json:"limiter"`
	Rate         float64 `json:"rate"`
	Frames       int     `json:"frames"`
	FPS          float64 `json:"fps"`
	RateErrorPct float64 `json:"rate_error_pct"`
	P50ErrorUs   float64 `json:"p50_error_us"`
	P90ErrorUs   float64 `json:"p90_error_us"`
	P99ErrorUs   float64 `json:"p99_error_us"`
	CPUPct       float64 `json:"cpu_pct"` // of one core, for the whole process
}

// Measure runs a limiter for about the given time, calling work in each frame.
func Measure(ctx context.Context, l Limiter, rate float64, d time.Duration, work func()) (Result, error) {
	frames := max(1, int(d.Seconds()*rate))
	warmUp := 1 + frames/10
	stamps := make([]time.Duration, 0, warmUp+frames+1)
	var cpu time.Duration
	clock := wait.NewClock()
	err := l.run(ctx, rate, func() bool {
		stamps = append(stamps, clock.Now())
		if len(stamps) == warmUp+1 {
			cpu = cputime.Used()
		}
		if len(stamps) == cap(stamps) {
			return false
		}
		work()
		return true
	})
	cpu = cputime.Used() - cpu
	if err != nil {
		return Result{}, err
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	return summarize(l.Name, rate, stamps[warmUp:], cpu), nil
}

func summarize(name string, rate float64, stamps []time.Duration, cpu time.Duration) Result {
	errs := make([]time.Duration, len(stamps)-1)
	for i := range errs {
		errs[i] = (stamps[i+1] - stamps[i] - period(rate)).Abs()
	}
	slices.Sort(errs)
	micros := func(perMille int) float64 { return float64(framestat.Percentile(errs, perMille)) / 1e3 }
	total := max(stamps[len(errs)]-stamps[0], 1)
	fps := framestat.Rate(int64(len(errs)), total)
	return Result{
		Limiter: name, Rate: rate, Frames: len(errs), FPS: fps, RateErrorPct: 100 * (fps/rate - 1),
		P50ErrorUs: micros(500), P90ErrorUs: micros(900), P99ErrorUs: micros(990),
		CPUPct: 100 * float64(cpu) / float64(total),
	}
}

func period(rate float64) time.Duration { return time.Duration(1e9 / rate) }

func withSteady(noSpin bool) func(context.Context, float64, func() bool) error {
	return func(ctx context.Context, rate float64, frame func() bool) error {
		loop, err := steady.New(steady.Config{FrameRate: rate, NoSpin: noSpin})
		if err != nil {
			return err
		}
		for range loop.Frames(ctx) {
			if !frame() {
				break
			}
		}
		return nil
	}
}

func withTicker(ctx context.Context, rate float64, frame func() bool) error {
	ticker := time.NewTicker(period(rate))
	defer ticker.Stop()
	for ctx.Err() == nil && frame() {
		<-ticker.C
	}
	return nil
}

func withSleepAndSpin(ctx context.Context, rate float64, frame func() bool) error {
	spin := 2 * time.Millisecond
	if wait.Simulated() {
		spin = 0
	}
	clock := wait.NewClock()
	for deadline := period(rate); ctx.Err() == nil && frame(); deadline += period(rate) {
		time.Sleep(deadline - clock.Now() - spin)
		for clock.Now() < deadline {
			continue
		}
	}
	return nil
}
