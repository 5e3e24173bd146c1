package replay_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/replay"
)

func Example() {
	var x float64
	step := func(tick steady.Tick, in *input.State[string]) {
		if in.Down("right") {
			x += tick.Dt
		}
	}
	game := replay.Game[string]{Actions: []string{"right"}, Hash: func() uint64 {
		var h replay.Hasher
		h.Float(x)
		return h.Sum()
	}}

	// Record a quarter of a second.
	var file bytes.Buffer
	config := steady.Config{TickRate: 64}
	loop, _ := steady.New(config)
	recorder, err := replay.NewRecorder(&file, game, replay.Header{Config: config})
	if err != nil {
		log.Fatal(err)
	}
	keys := input.NewBuffer[string]()
	keys.Press("right", 0)
	for tick := range loop.Advance(250 * time.Millisecond).Ticks() {
		step(tick, keys.Tick(tick))
		_ = recorder.Record(tick, keys.Tick(tick)) // Close returns the error too
	}
	if err := recorder.Close(); err != nil {
		log.Fatal(err)
	}

	// Play it back.
	x = 0
	player, err := replay.NewPlayer(&file, game)
	if err != nil {
		log.Fatal(err)
	}
	for tick, in := range player.All() {
		step(tick, in)
	}
	fmt.Println(x, player.Err())
	// Output: 0.25 <nil>
}
