package main

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"
)

// overload runs rooms whose ticks cost twice what the machine can carry.
func overload() table {
	const length = 4 * time.Second
	t := table{{"rooms", "run on", "ticks: least / median / most", "ended after the context", "time run or counted as lost", ""}}
	for _, n := range []int{500, 10000} {
		cost := 2 * roomPeriod * time.Duration(runtime.GOMAXPROCS(0)) / time.Duration(n)
		for _, h := range []struct {
			name string
			run  host
		}{{"`time.Ticker`", withTickers}, {"`Loop.Ticks`", withTicks}, {"`Pool`", withPool}} {
			rooms := slices.Repeat([]room{{cost: cost}}, n)
			ctx, cancel := context.WithTimeout(context.Background(), length)
			late := timed(func() { h.run(ctx, rooms) }) - length
			cancel()

			var ticks []float64
			var accounted time.Duration
			for _, r := range rooms {
				ticks = append(ticks, float64(r.ticks))
				accounted += time.Duration(r.ticks) * roomPeriod
				if r.loop != nil {
					accounted += r.loop.Stats().Dropped
				}
			}
			met := ""
			if rooms[0].loop != nil {
				met = verdict(slices.Min(ticks) >= median(ticks)/2, late < time.Second)
			}
			t.add(fmt.Sprint(n), h.name, fmt.Sprintf("%v / %v / %v", slices.Min(ticks), median(ticks), slices.Max(ticks)),
				late.Round(time.Millisecond).String(), fmt.Sprintf("%.0f%%", 100*float64(accounted)/float64(n)/float64(length)), met)
		}
	}
	return t
}
