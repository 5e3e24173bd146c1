package steady_test

import (
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady"
)

const ms = time.Millisecond

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func newLoop(t failer, c steady.Config) *steady.Loop {
	t.Helper()
	loop, err := steady.New(c)
	must(t, err)
	return loop
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func every(t failer, loop *steady.Loop, rate float64, fn func(steady.Tick)) *steady.Lane {
	t.Helper()
	lane, err := loop.Every(rate, fn)
	must(t, err)
	return lane
}

func ticksOf(frame *steady.Frame) []steady.Tick { return slices.Collect(frame.Ticks()) }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
