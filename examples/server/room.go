package main

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/motion"
)

const (
	tickRate, snapshotRate = 30, 10
	topSpeed, acceleration = 200.0, 1200.0
	// A client repeats its keys a few times a second. If it stops, its releases
	// may never come.
	silence = time.Second
)

// A room is one game. Its players belong to its loop: other goroutines reach
// them through loop.Post.
type room struct {
	loop    *steady.Loop
	running *steady.Room
	players []*player
	ticks   int64

	members, joined int // guarded by the hub's lock
}

type player struct {
	ID    int        `json:"id"`
	Place [2]float64 `json:"place"`

	velocity  [2]float64
	keys      *input.Buffer[string]
	quiet     time.Duration
	snapshots chan []byte // holds the latest only
}

// heartbeat is an action that every message from a client presses and releases.
const heartbeat = "heartbeat"

var directions = []string{"left", "right", "up", "down"}

type snapshot struct {
	Tick    int64     `json:"tick"`
	Players []*player `json:"players"`
}

func newRoom(pool *steady.Pool) (r *room, err error) {
	r = new(room)
	r.loop, err = steady.New(steady.Config{TickRate: tickRate})
	if err != nil {
		return nil, err
	}
	_, err = r.loop.Every(snapshotRate, r.broadcast)
	if err != nil {
		return nil, err
	}
	r.running, err = pool.Add(r.loop, r.tick)
	return r, err
}

func (r *room) add(p *player) { r.loop.Post(func() { r.players = append(r.players, p) }) }

func (r *room) remove(p *player) {
	r.loop.Post(func() { r.players = slices.DeleteFunc(r.players, func(other *player) bool { return other == p }) })
}

func (r *room) tick(tick steady.Tick) {
	r.ticks++
	for _, p := range r.players {
		in := p.keys.Tick(tick)
		p.quiet += tick.Delta
		if in.Pressed(heartbeat) {
			p.quiet = 0
		} else if p.quiet >= silence {
			p.keys.ReleaseAll(0)
		}
		var wish [2]float64
		for i, key := range directions {
			if in.Down(key) {
				wish[i/2] += float64(i%2*2-1) * topSpeed
			}
		}
		p.Place, p.velocity = motion.AccelerateTo2(p.Place, p.velocity, motion.Limit2(wish, topSpeed), acceleration, tick.Dt)
	}
}

// broadcast never waits: a client that has not taken its last snapshot gets the
// new one in its place.
func (r *room) broadcast(steady.Tick) {
	message, _ := json.Marshal(snapshot{r.ticks, r.players}) // it holds only finite numbers
	for _, p := range r.players {
		select {
		case <-p.snapshots:
		default:
		}
		p.snapshots <- message
	}
}
