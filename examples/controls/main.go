// Controls has two local players, each with half of the keyboard and a gamepad; a touch
// makes the first one jump. F1 and F2 change a player's jump key, and F3 names the first.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady/engine/ebitenloop"
	_ "github.com/steady-go/steady/examples/internal/display"
	"github.com/steady-go/steady/input"
)

var file = flag.String("file", "controls.json", "the `file` that keeps the players' bindings")

// defaults has the jump key first, which is the one that F1 and F2 change.
func defaults(jump, left, right input.Control, pad int) input.Bindings[string] {
	return input.Bindings[string]{
		{Control: jump, Action: "jump"}, {Control: "PadSouth", Action: "jump"},
		{Control: left, Action: "run", Scale: -1}, {Control: right, Action: "run", Scale: 1},
		{Control: "PadLeftX", Action: "run", DeadZone: 0.2},
	}.OnPad(pad)
}

func load() ([2]input.Bindings[string], error) {
	bindings := [2]input.Bindings[string]{defaults("KeyW", "KeyA", "KeyD", 1), defaults("ArrowUp", "ArrowLeft", "ArrowRight", 2)}
	bindings[0] = append(bindings[0], input.Binding[string]{Control: "Touch1", Action: "jump"})
	data, err := os.ReadFile(*file)
	if errors.Is(err, fs.ErrNotExist) {
		return bindings, nil
	}
	if err == nil {
		err = input.LoadBindings(data, []string{"jump", "run"}, &bindings[0], &bindings[1])
	}
	if err == nil && (len(bindings[0]) == 0 || len(bindings[1]) == 0) {
		err = errors.New("a player has no bindings")
	}
	if err != nil {
		err = fmt.Errorf("%s: %w; fix the file or delete it", *file, err)
	}
	return bindings, err
}

func save(bindings [2]input.Bindings[string]) error {
	data, err := json.MarshalIndent(bindings, "", "\t")
	if err != nil {
		return err
	}
	return os.WriteFile(*file, data, 0o666)
}

func run() error {
	bindings, err := load()
	if err != nil {
		return err
	}
	driver, err := ebitenloop.New(ebitenloop.Config[string]{
		Keys: map[ebiten.Key]string{ebiten.KeyF1: "bind 1", ebiten.KeyF2: "bind 2", ebiten.KeyF3: "name", ebiten.KeyEscape: "quit"},
	})
	if err != nil {
		return err
	}
	g := &game{driver: driver, bindings: bindings, players: [2]player{newPlayer("one", 200), newPlayer("two", 440)}}
	if err := g.bind(); err != nil {
		return err
	}
	ebiten.SetWindowTitle("steady controls")
	ebiten.SetWindowSize(640, 300)
	err = driver.Run(g)
	for _, p := range g.players {
		fmt.Printf("%s jumped %d times\n", p.name, p.jumps)
	}
	return err
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("controls: ", err)
	}
}
