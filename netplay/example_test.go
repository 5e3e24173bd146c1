package netplay_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
)

// A host and a guest in one program. With HostOn and JoinOn, a connection would carry
// the packets.
func Example() {
	type world struct{ Jumps [2]int }
	game := netplay.Game[world, string]{
		Actions: []string{"jump"},
		Start:   func(uint64) *world { return new(world) },
		Tick: func(w *world, _ steady.Tick, players []netplay.Player[string]) {
			for i, p := range players {
				w.Jumps[i] += p.Presses("jump")
			}
		},
	}
	loops := [2]*steady.Loop{must(steady.New(steady.Config{})), must(steady.New(steady.Config{}))}
	sessions := [2]*netplay.Session[world, string]{
		must(netplay.Host(loops[0], game, netplay.Config{})),
		must(netplay.Join(loops[1], game, netplay.Config{}, 0)),
	}
	var keys [2]input.Buffer[string]
	keys[1].Press("jump", 500*time.Millisecond)

	for range 100 {
		for i, session := range sessions {
			if err := session.Update(loops[i].Advance(10*time.Millisecond), &keys[i]); err != nil {
				log.Fatal(err)
			}
			for to, packet := range session.Packets() {
				sessions[to].Receive(netplay.Peer(i), packet, loops[to].Now())
			}
		}
	}
	fmt.Println(sessions[0].World().Jumps, sessions[1].World().Jumps)
	// Output: [0 1] [0 1]
}

// A game is played, saved, loaded and rewound.
func ExamplePlay() {
	type world struct{ jumps int }
	game := netplay.Game[world, string]{
		Actions: []string{"jump"},
		Start:   func(uint64) *world { return new(world) },
		Tick: func(w *world, _ steady.Tick, players []netplay.Player[string]) {
			w.jumps += players[0].Presses("jump")
		},
	}
	loop, keys := must(steady.New(steady.Config{})), input.NewBuffer[string]()
	match := must(netplay.Play(loop, game, netplay.Config{Seed: 1}))
	jump := func() {
		keys.Press("jump", 0)
		keys.Release("jump", 0)
		if err := match.Update(loop.Advance(100*time.Millisecond), keys); err != nil {
			log.Fatal(err)
		}
	}

	jump()
	var file bytes.Buffer
	if err := match.Save(&file); err != nil {
		log.Fatal(err)
	}
	jump()
	fmt.Println("now:", match.World().jumps)

	if err := match.Load(bytes.NewReader(file.Bytes())); err != nil {
		log.Fatal(err)
	}
	fmt.Println("loaded:", match.World().jumps)

	jump()
	jump()
	if err := match.Rewind(100 * time.Millisecond); err != nil {
		log.Fatal(err)
	}
	fmt.Println("two more, and one taken back:", match.World().jumps)
	// Output:
	// now: 2
	// loaded: 1
	// two more, and one taken back: 2
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
