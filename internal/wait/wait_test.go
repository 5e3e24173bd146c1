package wait

import (
	"context"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheMarginCoversNearlyAllWakeUpsOnAQuietOrABusyMachine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var m margin
	for _, mean := range []time.Duration{20 * time.Microsecond, 250 * time.Microsecond, 20 * time.Microsecond} {
		var misses, spin time.Duration
		for range 5000 {
			late := time.Duration(random.ExpFloat64() * float64(mean))
			if late > m.get() {
				misses++
			}
			spin += max(m.get()-late, 0)
			m.add(late)
		}
		// A miss spoils two intervals, so under 5% keeps the 90th percentile exact.
		if misses > 5000*3/100 || spin/5000 > 7*mean+minMargin {
			t.Errorf("%v late on average: %d of 5000 missed, with a mean spin of %v", mean, misses, spin/5000)
		}
	}
}

func TestOneOutlierLeavesTheMarginAloneAndManyCannotRaiseItPastTheLimit(t *testing.T) {
	var m margin
	for range 100 {
		m.add(0)
	}
	m.add(time.Second)
	if m.get() != minMargin {
		t.Errorf("after one outlier the margin is %v", m.get())
	}
	for range 100 {
		m.add(time.Second)
	}
	if m.get() != maxMargin {
		t.Errorf("after a hundred it is %v", m.get())
	}
}

// On Windows, time.Now would fail this.
func TestTheClockMovesInFineSteps(t *testing.T) {
	if !precise {
		t.Skip("browsers coarsen their clocks")
	}
	clock, finest := NewClock(), time.Hour
	for range 1000 {
		before := clock.Now()
		now := before
		for now == before {
			now = clock.Now()
		}
		finest = min(finest, now-before)
	}
	if finest <= 0 || finest > 100*time.Microsecond {
		t.Errorf("the finest step is %v", finest)
	}
}

func TestSimulatedKnowsABubble(t *testing.T) {
	if Simulated() {
		t.Error("true outside a bubble")
	}
	synctest.Test(t, func(t *testing.T) {
		if !Simulated() {
			t.Error("false inside a bubble")
		}
	})
}

func TestCancellingEndsALongWaitOnTheRealClock(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	clock := NewClock()
	new(Waiter).Until(ctx, &clock, time.Minute, true)
	if clock.Now() >= time.Minute {
		t.Error("waited for the deadline")
	}
}
