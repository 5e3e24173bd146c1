package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"time"

	"github.com/steady-go/steady/internal/tool/jitter"
)

const (
	// A virtual machine is starved in bursts of seconds. The limiters take turns
	// in short rounds, so that one burst does not decide a row.
	paceRounds, paceFor = 5, 2 * time.Second

	spinEnv = "STEADY_BENCH_SPIN" // makes this program the one that keeps a core busy
)

func init() {
	if os.Getenv(spinEnv) != "" {
		for start := time.Now(); time.Since(start) < time.Minute; {
			continue
		}
		os.Exit(0)
	}
}

func pacing() table {
	t := table{{"frame", "Hz", "rate error", "p50 / p90 / p99 µs", "`time.Ticker`", "sleep + spin", "CPU", "CPU of sleep + spin", "stolen", ""}}
	for _, load := range []struct {
		name string
		work func()
		busy bool
	}{{"empty", func() {}, false}, {"garbage", makeGarbage, false}, {"other core busy", func() {}, true}} {
		for _, rate := range []float64{60, 144, 240} {
			start, before := time.Now(), stolen()
			ours, ticker, spin := paceAll(rate, load.work, load.busy)
			stolenPct := 100 * float64(stolen()-before) / float64(time.Since(start))
			// Every limiter's CPU figure includes the frame's own work. The ticker uses
			// almost no other CPU, so in the garbage rows its figure is subtracted from
			// both.
			var work float64
			if load.name == "garbage" {
				work = ticker.CPUPct
			}
			met := verdict(math.Abs(ours.RateErrorPct) <= 0.05, ours.P90ErrorUs <= ticker.P90ErrorUs/100, ours.CPUPct-work <= (spin.CPUPct-work)/3)
			if load.busy {
				met = verdict(ours.P50ErrorUs <= ticker.P50ErrorUs, ours.P90ErrorUs <= ticker.P90ErrorUs, ours.P99ErrorUs <= ticker.P99ErrorUs)
			}
			t.add(load.name, fmt.Sprint(rate), fmt.Sprintf("%+.3f%%", ours.RateErrorPct), percentiles(ours), percentiles(ticker), percentiles(spin),
				fmt.Sprintf("%.1f%%", ours.CPUPct-work), fmt.Sprintf("%.1f%%", spin.CPUPct-work), fmt.Sprintf("%.1f%%", stolenPct), met)
		}
	}
	return t
}

func paceAll(rate float64, work func(), busy bool) (ours, ticker, spin jitter.Result) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if busy {
		hog := exec.CommandContext(ctx, must(os.Executable()))
		hog.Env = append(os.Environ(), spinEnv+"=1")
		check(hog.Start())
		defer func() { cancel(); _ = hog.Wait() }()
	}
	var rounds [3][]jitter.Result
	for range paceRounds {
		for i, l := range []jitter.Limiter{jitter.Steady, jitter.Ticker, jitter.SleepSpin} {
			rounds[i] = append(rounds[i], must(jitter.Measure(ctx, l, rate, paceFor, work)))
		}
	}
	return medianRound(rounds[0]), medianRound(rounds[1]), medianRound(rounds[2])
}

// medianRound returns the median of each figure.
func medianRound(rounds []jitter.Result) jitter.Result {
	var rate, p50, p90, p99, cpu []float64
	for _, r := range rounds {
		rate, cpu = append(rate, r.RateErrorPct), append(cpu, r.CPUPct)
		p50, p90, p99 = append(p50, r.P50ErrorUs), append(p90, r.P90ErrorUs), append(p99, r.P99ErrorUs)
	}
	return jitter.Result{RateErrorPct: median(rate), P50ErrorUs: median(p50), P90ErrorUs: median(p90), P99ErrorUs: median(p99), CPUPct: median(cpu)}
}

func percentiles(r jitter.Result) string {
	return fmt.Sprintf("%.1f / %.1f / %.0f", r.P50ErrorUs, r.P90ErrorUs, r.P99ErrorUs)
}

var (
	garbage      [1 << 14][]byte
	garbageCount int
)

// makeGarbage allocates 1 MB in 2,000 pieces, and keeps the latest 8 MB alive.
func makeGarbage() {
	for range 2000 {
		garbage[garbageCount%len(garbage)] = make([]byte, 512)
		garbageCount++
	}
}
