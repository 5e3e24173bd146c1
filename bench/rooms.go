package main

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/tool/cputime"
)

const (
	roomRate   = 64
	roomPeriod = time.Second / roomRate
)

// A room counts its ticks, and those that it should have had.
type room struct {
	cost  time.Duration // of a tick
	ticks int64
	first time.Time
	last  time.Time
	loop  *steady.Loop
}

func (r *room) tick() {
	r.ticks++
	if r.cost > 0 {
		burn(r.cost)
	}
}

// A host runs rooms until ctx ends.
type host func(ctx context.Context, rooms []room)

func withTickers(ctx context.Context, rooms []room) {
	goEach(rooms, func(r *room) {
		r.first = time.Now()
		ticker := time.NewTicker(roomPeriod)
		defer ticker.Stop()
		// This is the cheapest form: a select on ctx.Done would cost more.
		for ctx.Err() == nil {
			r.last = <-ticker.C
			r.tick()
		}
	})
}

func withTicks(ctx context.Context, rooms []room) {
	goEach(rooms, func(r *room) {
		r.loop = must(steady.New(steady.Config{TickRate: roomRate}))
		for range r.loop.Ticks(ctx) {
			r.tick()
		}
	})
}

func withPool(ctx context.Context, rooms []room) {
	var pool steady.Pool
	for i := range rooms {
		r := &rooms[i]
		r.loop = must(steady.New(steady.Config{TickRate: roomRate}))
		must(pool.Add(r.loop, func(steady.Tick) { r.tick() }))
	}
	check(pool.Run(ctx))
}

// goEach runs each room on a goroutine of its own. It opens idle rooms over a
// fifth of a second, as real ones do not all open at once. Under an overload
// those sleeps would last until the end.
func goEach(rooms []room, run func(*room)) {
	var wg sync.WaitGroup
	for i := range rooms {
		wg.Go(func() { run(&rooms[i]) })
		if rooms[i].cost == 0 && i%(len(rooms)/200) == 0 {
			time.Sleep(time.Millisecond)
		}
	}
	wg.Wait()
}

// while runs the rooms for a second to settle, and on until measure returns.
func (h host) while(rooms []room, measure func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var wg sync.WaitGroup
	wg.Go(func() { h(ctx, rooms) })
	time.Sleep(time.Second)
	measure()
	cancel()
	wg.Wait()
}

// serve returns the share of a core that n rooms take, and the ticks that they lost.
func serve(h host, n int) (cpu float64, lost int64) {
	liveHeap()
	rooms := make([]room, n)
	h.while(rooms, func() {
		before := cputime.Used()
		elapsed := timed(func() { time.Sleep(3 * time.Second) })
		cpu = float64(cputime.Used()-before) / float64(elapsed)
	})
	for _, r := range rooms {
		if r.loop != nil {
			lost += int64((r.loop.Stats().Dropped + roomPeriod - 1) / roomPeriod)
		} else {
			lost += max(int64(r.last.Sub(r.first)/roomPeriod)-r.ticks, 0)
		}
	}
	return cpu, lost
}

func rooms() table {
	hosts := []struct {
		name  string
		run   host
		limit float64
		cpu   []float64
		lost  int64
	}{
		{name: "a goroutine and `time.Ticker` each", run: withTickers},
		{name: "a goroutine and `Loop.Ticks` each", run: withTicks},
		{name: "`Pool`", run: withPool, limit: 0.4},
	}
	for range 5 {
		for i := range hosts {
			cpu, lost := serve(hosts[i].run, 10000)
			hosts[i].cpu, hosts[i].lost = append(hosts[i].cpu, cpu), hosts[i].lost+lost
		}
	}
	t := table{{"rooms run on", "CPU of one core", "ticks lost", "ratio", "at most", ""}}
	for _, h := range hosts {
		ratio := median(h.cpu) / median(hosts[0].cpu)
		row := []string{h.name, fmt.Sprintf("%.1f%%", 100*median(h.cpu)), fmt.Sprint(h.lost), fmt.Sprintf("%.2f", ratio), "", ""}
		if h.limit > 0 {
			row[4], row[5] = fmt.Sprintf("%.2f", h.limit), verdict(ratio <= h.limit, h.lost == 0)
		}
		t.add(row...)
	}
	return t
}
