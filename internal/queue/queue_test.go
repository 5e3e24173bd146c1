package queue

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestFirstIsAlwaysTheEarliest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var q Queue[int]
	var entries [50]Entry[int]
	for i := range entries {
		entries[i].Order = uint64(i)
	}
	for range 5000 {
		if e := &entries[random.IntN(len(entries))]; random.IntN(3) == 0 {
			q.Remove(e)
		} else {
			q.Put(e, time.Duration(random.IntN(20)))
		}
		var want *Entry[int]
		for i := range entries {
			if e := &entries[i]; e.Queued() && (want == nil || e.At < want.At) {
				want = e
			}
		}
		if q.First() != want {
			t.Fatalf("First is %+v, want %+v", q.First(), want)
		}
	}
}
