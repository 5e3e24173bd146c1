// Flappy is Flappy Snail in Ebitengine. Its rules are in package snail, which imports no engine, so
// tests and replays run them with no window.
//
//	Space   flap                 F       next frame limit
//	S       slow motion          I       interpolation on or off
//	P       pause                X       stall for 400 ms
//	R       restart              Esc     quit
//	←       rewind, while held   F5, F9  save, load
//
// With --replay there is a seek bar to click on, and ← and → move through the replay. Try
// ../snail/testdata/flight.replay.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/engine/ebitenloop"
	_ "github.com/steady-go/steady/examples/internal/display"
	"github.com/steady-go/steady/examples/snail"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/replay"
)

var (
	fps         = flag.Float64("fps", 0, "limit the frame `rate`; 0 leaves it to the screen")
	recordName  = flag.String("record", "", "write a replay to this `file`")
	replayName  = flag.String("replay", "", "play the replay in this `file`, and check it")
	saveFolder  = flag.String("saves", "", "the `folder` that F5 saves to and F9 loads from, in place of your own")
	captureName = flag.String("capture", "", "write frame times to this `file`, for steady report")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("flappy: ", err)
	}
}

func run() (err error) {
	if *recordName != "" && *replayName != "" {
		return errors.New("give --record or --replay, not both")
	}
	config := steady.Config{TickRate: snail.TickRate, FrameRate: *fps}
	driver, err := ebitenloop.New(ebitenloop.Config[snail.Action]{
		Options: engine.Options{Loop: config, PauseUnfocused: true},
		Keys: map[ebiten.Key]snail.Action{
			ebiten.KeySpace: snail.Flap, ebiten.KeyArrowUp: snail.Flap, ebiten.KeyS: snail.Slow, ebiten.KeyR: snail.Restart,
			ebiten.KeyP: pause, ebiten.KeyF: limit, ebiten.KeyI: blend, ebiten.KeyX: stall, ebiten.KeyEscape: quit,
			ebiten.KeyArrowLeft: rewind, ebiten.KeyArrowRight: forward, ebiten.KeyF5: save, ebiten.KeyF9: load,
		},
		Buttons:  map[ebiten.MouseButton]snail.Action{ebiten.MouseButtonLeft: snail.Flap},
		Mouse:    map[engine.Mouse]snail.Action{engine.CursorX: cursorX, engine.CursorY: cursorY},
		Bindings: input.Bindings[snail.Action]{{Control: "PadSouth", Action: snail.Flap}},
	})
	if err != nil {
		return err
	}
	g := &game{loop: driver.Loop, blended: true, overlay: ebitenloop.Overlay{X: 8, Y: 8}}
	if g.Session, err = start(driver.Loop); err != nil {
		return err
	}
	closing := func(close func() error) { err = errors.Join(err, close()) }
	if *recordName != "" {
		file, err := os.Create(*recordName)
		if err != nil {
			return err
		}
		defer closing(file.Close)
		if err := g.Record(file, replay.Header{Config: config, FieldsEvery: 10 * snail.TickRate}); err != nil {
			return err
		}
	}
	if *captureName != "" {
		file, err := os.Create(*captureName)
		if err != nil {
			return err
		}
		defer closing(file.Close)
		g.capture = capture.NewRecorder(file)
		defer closing(g.capture.Close)
	}

	ebiten.SetWindowTitle("Flappy Snail")
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetVsyncEnabled(*fps == 0)
	err = ebitenloop.Play(driver, g.Session, ebitenloop.View[snail.World, snail.Action]{Width: width, Height: height, Draw: g.draw, Frame: g.frame})
	fmt.Printf("flaps %d, best %d, %.1f fps\n", g.World().Flaps, g.World().Best, g.loop.Stats().FPS)
	return err
}

func start(loop *steady.Loop) (*netplay.Session[snail.World, snail.Action], error) {
	if *replayName == "" {
		return netplay.Play(loop, rules, netplay.Config{Seed: rand.Uint64(), SaveFolder: *saveFolder})
	}
	data, err := os.ReadFile(*replayName)
	if err != nil {
		return nil, err
	}
	return netplay.Watch(loop, rules, bytes.NewReader(data))
}
