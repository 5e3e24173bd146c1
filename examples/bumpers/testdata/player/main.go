// Player plays Bumpers with no window, as a bot would. It joins a link, or opens one on loopback and prints it. When
// the match is over it prints the score and the world's hash.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/bumpers/football"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/invite"
	"github.com/steady-go/steady/state"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func open(loop *steady.Loop, link string) (*netplay.Session[football.World, string], error) {
	if link != "" {
		session, _, err := invite.Join(link, loop, football.Game, netplay.Config{})
		return session, err
	}
	session := must(netplay.Host(loop, football.Game, netplay.Config{Seats: football.Seats, Seed: 8}))
	fmt.Println(must(invite.Open(session, invite.Options{Listen: "127.0.0.1:0"})).Link())
	return session, nil
}

func main() {
	name := flag.String("name", "", "")
	limit := flag.Int64("ticks", 0, "end the match at this tick, as a draw goes on until a goal")
	flag.Parse()
	rules := football.Game.Tick
	football.Game.Tick = func(w *football.World, tick steady.Tick, players []netplay.Player[string]) {
		if *limit > 0 && tick.Index >= *limit {
			w.Phase = football.Over
		}
		rules(w, tick, players)
	}
	loop, keys := must(steady.New(steady.Config{FrameRate: 30})), input.NewBuffer[string]()
	session := must(open(loop, flag.Arg(0)))
	must(0, session.Send([]byte(football.MyName+*name)))
	overFrom, desyncs := int64(0), 0
	for frame := range loop.Frames(context.Background()) {
		must(0, session.Update(frame, keys))
		w := session.World()
		switch {
		case w == nil || w.CarOf(session.Seat()) == football.Nobody:
		case w.Phase != football.Over:
			overFrom = session.NextTick().Index
			steer, _ := w.Bot(w.CarOf(session.Seat()))
			keys.SetAxis(football.SteerX, 1.5*steer.X, 0)
			keys.SetAxis(football.SteerY, 1.5*steer.Y, 0)
		case overFrom > 0 && session.Confirmed() > overFrom+60:
			overFrom = 0
			fmt.Printf("score %v, hash %016x, rolled back %v, desyncs %d\n", w.Score, state.Hash(w), session.Stats().Rollbacks > 0, desyncs)
		}
		for e := range session.Events() {
			if e.Kind == netplay.Desynced {
				desyncs++
			}
		}
	}
}
