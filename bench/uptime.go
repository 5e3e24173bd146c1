package main

import (
	"context"
	"fmt"
	"time"

	"github.com/steady-go/steady"
)

func uptime() table {
	t := table{{"what", "measured", "target", ""}}

	// Run every tick of 30 simulated days at 64 Hz, with a sleep before each.
	const month = 30 * 24 * time.Hour
	const want = int64(month/time.Second) * roomRate
	loop := must(steady.New(steady.Config{TickRate: roomRate, Clock: new(steady.ManualClock)}))
	var ticks int64
	var afterADay, grown float64
	for tick := range loop.Ticks(context.Background()) {
		ticks++
		if ticks == want/30 {
			afterADay = liveHeap()
		}
		if tick.Time >= month {
			grown = liveHeap() - afterADay
			t.add("ticks in 30 simulated days", fmt.Sprint(ticks), fmt.Sprint(want), verdict(ticks == want, tick.Time == month, tick.Real == month))
			break
		}
	}
	t.add("heap grown after the first day", fmt.Sprintf("%.0f B", grown), "flat", verdict(grown < 1024))

	for _, h := range []struct {
		name string
		run  host
	}{{"heap of an idle loop in `Ticks`", withTicks}, {"heap of an idle loop in a `Pool`", withPool}} {
		bytes := heapOf(h.run)
		t.add(h.name, fmt.Sprintf("%.0f B", bytes), "2,000 B", verdict(bytes <= 2000))
	}
	return t
}

// heapOf returns the heap that each room takes. It first runs the rooms on tickers, so
// that the runtime has goroutine records to reuse and they are not counted.
func heapOf(h host) float64 {
	rooms := make([]room, 10000)
	var before, during float64
	for _, h := range []host{withTickers, h} {
		before = liveHeap()
		h.while(rooms, func() { during = liveHeap() })
	}
	return (during - before) / float64(len(rooms))
}
