package main

import (
	"fmt"
	"math"
	"syscall/js"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/server/wire"
	"github.com/steady-go/steady/interp"
)

// A view is what the client knows of its room.
type view struct {
	playback interp.Playback
	players  map[int]*seen
	score    string
	shown    time.Duration // the server's game time in the last picture
}

type seen struct {
	places *interp.History[[2]float64]
	colour string
	deaths int
	last   time.Duration // of the last snapshot with the player in it
}

func (v *view) add(s wire.Snapshot, arrived time.Duration) {
	v.playback.Arrived(s.Time, arrived)
	for _, p := range s.Players {
		known := v.players[p.ID]
		if known == nil {
			known = &seen{places: interp.NewHistory(time.Second, wire.Blend), colour: "#ff8c32"}
			v.players[p.ID] = known
		}
		if p.Deaths == known.deaths {
			known.places.Put(s.Time, p.Place)
		} else {
			known.places.Teleport(s.Time, p.Place)
		}
		known.deaths, known.last = p.Deaths, s.Time
		if p.ID == s.You {
			known.colour, v.score = "#50c8ff", fmt.Sprintf("You are blue: hits %d, deaths %d", p.Hits, p.Deaths)
		}
	}
	for id, known := range v.players {
		if known.last != s.Time { // the player has left
			delete(v.players, id)
		}
	}
}

func (v *view) draw(pen js.Value, frame *steady.Frame) {
	v.shown = v.playback.At(frame)
	pen.Call("clearRect", 0, 0, wire.Width, wire.Height)
	for _, p := range v.players {
		if place, there := p.places.Find(v.shown); there {
			pen.Set("fillStyle", p.colour)
			pen.Call("beginPath")
			pen.Call("arc", place[0]+wire.Width/2, place[1]+wire.Height/2, wire.Radius, 0, 2*math.Pi)
			pen.Call("fill")
		}
	}
}
