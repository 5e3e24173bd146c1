package jitter

import (
	"testing"
	"time"
)

func TestSummaryOfKnownIntervals(t *testing.T) {
	// Ten frames at 100 Hz: eight on time, one 100 µs short, one 25.1 ms long.
	stamps := []time.Duration{0}
	for _, us := range []time.Duration{10000, 10000, 9900, 10000, 35100, 10000, 10000, 10000, 10000, 10000} {
		stamps = append(stamps, stamps[len(stamps)-1]+us*time.Microsecond)
	}
	got := summarize("x", 100, stamps, 25*time.Millisecond)
	got.RateErrorPct = float64(float32(got.RateErrorPct))
	want := Result{Limiter: "x", Rate: 100, Frames: 10, FPS: 80, RateErrorPct: -20, P90ErrorUs: 100, P99ErrorUs: 25100, CPUPct: 20}
	if got != want {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
