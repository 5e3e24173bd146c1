// Friend is a game with no picture, for desktops and browsers. It joins the link that it is given, or else opens
// a match, and shows how it stands as JSON.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/invite"
)

type world struct {
	Present               [8]bool
	Joins, Absences, Hops [8]int
}

var game = netplay.Game[world, string]{
	Actions: []string{"hop"},
	Start:   func(uint64) *world { return new(world) },
	Tick: func(w *world, _ steady.Tick, players []netplay.Player[string]) {
		for i, p := range players {
			if p.Joined {
				w.Joins[i]++
			}
			if w.Present[i] && !p.Present {
				w.Absences[i]++
			}
			w.Present[i], w.Hops[i] = p.Present, w.Hops[i]+p.Presses("hop")
		}
	},
}

type standing struct {
	world
	Link, Status, Error string
	Seat, Desyncs       int
	Hosting             bool
	Confirmed           int64
	PlayingAfter, Pause time.Duration // since the start; the longest between confirmed ticks
}

func main() {
	server := flag.String("server", "", "")
	flag.Parse()
	loop, keys, frames := start()
	session, invitation, err := invite.Start(loop, game, netplay.Config{Seats: 8}, invite.Options{Server: *server})
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()
	s, goneOnAt := standing{Link: invitation.Link()}, time.Duration(0)
	for frame := range frames {
		s.Error = string(netplay.ReasonOf(session.Update(frame, keys)))
		status, _ := invitation.Status()
		s.Status, s.Seat, s.Hosting = string(status), session.Seat(), session.Stats().Hosting
		if w := session.World(); w != nil {
			s.world = *w
		}
		if s.Seat >= 0 && s.Present[s.Seat] && s.PlayingAfter == 0 {
			s.PlayingAfter, s.Pause, goneOnAt = frame.Real, 0, frame.Real
		}
		if session.Confirmed() != s.Confirmed {
			s.Confirmed, s.Pause, goneOnAt = session.Confirmed(), max(s.Pause, frame.Real-goneOnAt), frame.Real
		}
		for e := range session.Events() {
			if e.Kind == netplay.Desynced {
				s.Desyncs++
			}
		}
		if frame.Index%6 == 0 {
			text, _ := json.Marshal(s)
			show(string(text))
		}
	}
}
