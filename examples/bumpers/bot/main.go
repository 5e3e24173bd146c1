// Bot plays Bumpers with no window, and prints the result. It takes the game's flags.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/bumpers/connect"
	"github.com/steady-go/steady/input"
)

func run() error {
	loop, err := steady.New(steady.Config{FrameRate: 60, NoSpin: true})
	if err != nil {
		return err
	}
	match, err := connect.Open(loop)
	if err != nil {
		return err
	}
	keys := input.NewBuffer[string]()
	for frame := range loop.Frames(context.Background()) {
		match.World().Autopilot(match.Seat(), keys)
		err = match.Update(frame, keys)
		// It stays for a second after the end, so that the others get the last input.
		if result := match.World().Result(match.Confirmed()); result != "" && (err != nil || match.Confirmed() > match.World().EndTick+60) {
			fmt.Printf("%s\n%d rollbacks on %s\n", result, match.Stats().Rollbacks, steady.ThisArithmetic())
			return match.Close()
		}
		if err != nil {
			break
		}
	}
	return errors.Join(err, match.Close())
}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("bot: ", err)
	}
}
