package steady_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/steady-go/steady"
)

// On a manual clock a frame limit gives exact frames and takes no real time.
func Example() {
	for _, fps := range []float64{12, 60, 500} {
		loop, err := steady.New(steady.Config{TickRate: 64, FrameRate: fps, Clock: new(steady.ManualClock)})
		if err != nil {
			log.Fatal(err)
		}
		var x float64
		for frame := range loop.Frames(context.Background()) {
			for tick := range frame.Ticks() {
				x += 2 * tick.Dt
			}
			if frame.Time >= time.Second {
				break
			}
		}
		fmt.Println(fps, "fps:", x)
	}
	// Output:
	// 12 fps: 2
	// 60 fps: 2
	// 500 fps: 2
}

func ExampleLoop_Advance() {
	loop, err := steady.New(steady.Config{MaxDelta: 50 * time.Millisecond})
	if err != nil {
		log.Fatal(err)
	}
	frame := loop.Advance(2 * time.Second)
	fmt.Println(frame.Dt, frame.RealDt, frame.Dropped)
	// Output: 0.05 2 1.95s
}

func ExampleLoop_Every() {
	loop, err := steady.New(steady.Config{TickRate: 20, Clock: new(steady.ManualClock)})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := loop.Every(10, func(tick steady.Tick) { fmt.Println("send", tick.Time) }); err != nil {
		log.Fatal(err)
	}
	for tick := range loop.Ticks(context.Background()) {
		fmt.Println("tick", tick.Time)
		if tick.Index == 2 {
			break
		}
	}
	// Output:
	// tick 50ms
	// tick 100ms
	// send 100ms
	// tick 150ms
}

func ExamplePool() {
	var pool steady.Pool
	ctx, shutDown := context.WithCancel(context.Background())
	defer shutDown()
	loop, _ := steady.New(steady.Config{TickRate: 100})
	if _, err := pool.Add(loop, func(tick steady.Tick) {
		if tick.Index == 2 {
			fmt.Println("the third tick, at", tick.Time)
			shutDown()
		}
	}); err != nil {
		fmt.Println(err)
	}
	fmt.Println(pool.Run(ctx))
	// Output:
	// the third tick, at 30ms
	// <nil>
}
