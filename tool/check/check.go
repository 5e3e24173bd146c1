// Package check holds the assertions that the project's tests share.
package check

import (
	"math"
	"strings"
	"testing"

	"github.com/steady-go/steady"
)

// T is what testing.T and rapid.T have in common.
type T interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Loop returns a new loop.
func Loop(t T, c steady.Config) *steady.Loop {
	t.Helper()
	loop, err := steady.New(c)
	NoError(t, err)
	return loop
}

// NoError ends the test if there is an error.
func NoError(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Equal checks that got equals want.
func Equal[V comparable](t T, what string, got, want V) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Near checks that got is within tolerance of want.
func Near(t T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

// Says checks that text contains each phrase.
func Says(t T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}

// NoAllocs checks that 200 calls of step, after 200 to warm up, allocate nothing. They
// count as one run, so that a rare allocation is not averaged away. The count covers
// the whole process, so the lowest of three tries is used.
func NoAllocs(t T, step func()) {
	t.Helper()
	least := math.Inf(1)
	for range 3 {
		least = min(least, testing.AllocsPerRun(1, func() {
			for range 200 {
				step()
			}
		}))
	}
	Equal(t, "the number of allocations", least, 0)
}
