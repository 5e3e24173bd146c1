package wait

import (
	"context"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheMarginSettlesWhereFewWakeUpsMissIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	margin, misses := firstMargin, 0
	for range 10000 {
		missed := time.Duration(random.ExpFloat64()*float64(40*time.Microsecond)) > margin
		if missed {
			misses++
		}
		margin = learn(margin, missed)
	}
	if misses < 50 || misses > 200 {
		t.Errorf("%d of 10000 wake-ups missed, want about 1%%", misses)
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
