package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/steady-go/steady/tool/jitter"
)

const (
	// A virtual machine is starved in bursts of seconds. The limiters take turns
	// in short rounds, so that one burst does not decide a row.
	paceRounds, paceFor = 5, 2 * time.Second

	jobLength = 200 * time.Microsecond

	spinEnv = "STEADY_BENCH_SPIN" // makes this program the one that keeps a core busy
)

func init() {
	if os.Getenv(spinEnv) != "" {
		burn(time.Minute)
		os.Exit(0)
	}
}

// A load is what the machine does while frames are paced.
type load struct {
	name       string
	frame      func() // the work of each frame, or nil
	processors int    // GOMAXPROCS, or 0 to leave it
	otherCore  bool   // another program keeps a core busy
	jobs       bool   // a job queue keeps every processor busy
}

func pacing() table {
	t := table{{"load", "Hz", "rate error", "p50 / p90 / p99 µs", "`time.Ticker`", "sleep + spin", "CPU", "CPU of sleep + spin", "stolen", "against sleep + spin", "quiet targets"}}
	for _, l := range []load{
		{name: "none"},
		{name: "garbage", frame: makeGarbage},
		{name: "`GOMAXPROCS=1`", processors: 1},
		{name: "other core busy", otherCore: true},
		{name: "all processors busy", jobs: true},
		{name: "`GOMAXPROCS=1`, busy", processors: 1, jobs: true},
	} {
		for _, rate := range []float64{60, 144, 240} {
			start, before := time.Now(), stolen()
			ours, ticker, spin := l.pace(rate)
			stolenPct := 100 * float64(stolen()-before) / float64(time.Since(start))
			// A ticker uses almost no CPU of its own, so under a load its figure is the load's.
			if l.frame != nil || l.jobs {
				ours.CPUPct -= ticker.CPUPct
				spin.CPUPct -= ticker.CPUPct
			}
			near := func(ours, theirs float64) bool { return ours <= max(2*theirs, theirs+5) }
			always := verdict(math.Abs(ours.RateErrorPct) <= 0.05,
				near(ours.P50ErrorUs, spin.P50ErrorUs), near(ours.P90ErrorUs, spin.P90ErrorUs), ours.CPUPct <= spin.CPUPct)
			quiet := ""
			if !l.otherCore && !l.jobs {
				quiet = verdict(ours.P90ErrorUs <= ticker.P90ErrorUs/100, ours.CPUPct <= spin.CPUPct/4)
			}
			t.add(l.name, fmt.Sprint(rate), fmt.Sprintf("%+.3f%%", ours.RateErrorPct), percentiles(ours), percentiles(ticker), percentiles(spin),
				fmt.Sprintf("%.1f%%", ours.CPUPct), fmt.Sprintf("%.1f%%", spin.CPUPct), fmt.Sprintf("%.1f%%", stolenPct), always, quiet)
		}
	}
	return t
}

func (l load) pace(rate float64) (ours, ticker, spin jitter.Result) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(l.processors))
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if l.otherCore {
		hog := exec.CommandContext(ctx, must(os.Executable()))
		hog.Env = append(os.Environ(), spinEnv+"=1")
		check(hog.Start())
		defer func() { cancel(); _ = hog.Wait() }()
	}
	var jobsDone atomic.Int64
	if l.jobs {
		runJobs(ctx, &jobsDone)
	}
	if l.frame == nil {
		l.frame = func() {}
	}
	var rounds [3][]jitter.Result
	for range paceRounds {
		for i, limiter := range []jitter.Limiter{jitter.Steady, jitter.Ticker, jitter.SleepSpin} {
			start, before := time.Now(), jobsDone.Load()
			result := must(jitter.Measure(ctx, limiter, rate, paceFor, l.frame))
			result.CPUPct -= 100 * float64(jobsDone.Load()-before) * float64(jobLength) / float64(time.Since(start))
			rounds[i] = append(rounds[i], result)
		}
	}
	return medianRound(rounds[0]), medianRound(rounds[1]), medianRound(rounds[2])
}

// runJobs keeps every processor busy with short jobs from a channel, until ctx ends.
func runJobs(ctx context.Context, done *atomic.Int64) {
	queue := make(chan struct{})
	go func() {
		defer close(queue)
		for ctx.Err() == nil {
			queue <- struct{}{}
		}
	}()
	for range 2 * runtime.GOMAXPROCS(0) {
		go func() {
			for range queue {
				burn(jobLength)
				done.Add(1)
			}
		}()
	}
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
