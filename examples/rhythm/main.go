// Rhythm keeps game time to the position of an Ebitengine audio player. Press Space
// as each note meets the line. P pauses, X stalls the game for a second while the
// song goes on, and Escape quits.
package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image/color"
	"log"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/engine/ebitenloop"
	_ "github.com/steady-go/steady/examples/internal/display"
	"github.com/steady-go/steady/input"
)

const (
	sampleRate = 48000
	beat       = 500 * time.Millisecond
	noteSpeed  = 240 // pixels a second
)

type game struct {
	loop *steady.Loop
	song *audio.Player
	time time.Duration // of the last frame
	miss time.Duration // of the last tap, from the nearest beat
}

func (g *game) Frame(frame *steady.Frame, in *input.State[string]) error {
	g.time = frame.Time
	g.loop.SyncTo(g.song.Position(), g.loop.Now())
	switch {
	case in.Pressed("quit"):
		return ebiten.Termination
	case in.Pressed("stall"):
		time.Sleep(time.Second) //steady:ignore sleep this is the stall
	case in.Pressed("pause") && g.loop.Paused():
		g.loop.Resume()
		g.song.Play()
	case in.Pressed("pause"):
		g.loop.Pause()
		g.song.Pause()
	}
	return nil
}

func (g *game) Tick(tick steady.Tick, in *input.State[string]) error {
	if in.Pressed("tap") {
		g.miss = tick.Time - tick.Time.Round(beat)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image, frame *steady.Frame) {
	vector.StrokeLine(screen, 100, 60, 100, 160, 2, color.White, false)
	for note := frame.Time.Truncate(beat); note < frame.Time+3*time.Second; note += beat {
		x := 100 + float32((note-frame.Time).Seconds()*noteSpeed)
		vector.StrokeLine(screen, x, 90, x, 130, 12, color.RGBA{0xff, 0x8c, 0x32, 0xff}, false)
	}
	ebitenutil.DebugPrint(screen, fmt.Sprintf("%s\nlast tap: %+d ms", g.status(), g.miss.Milliseconds()))
}

func (g *game) Layout(int, int) (int, int) { return 640, 200 }

func (g *game) status() string {
	return fmt.Sprintf("song %.3f s, game %.3f s, speed %.3f", g.song.Position().Seconds(), g.time.Seconds(), g.loop.Stats().SyncSpeed)
}

// click returns one beat of 16-bit stereo sound.
func click() (sound []byte) {
	for i := range int(sampleRate * beat.Seconds()) {
		t := float64(i) / sampleRate
		sample := uint16(int16(12000 * math.Sin(2*math.Pi*880*t) * math.Exp(-60*t)))
		sound = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(sound, sample), sample)
	}
	return sound
}

func run() error {
	driver, err := ebitenloop.New(ebitenloop.Config[string]{
		Options: engine.Options{Loop: steady.Config{TickRate: 240}},
		Keys:    map[ebiten.Key]string{ebiten.KeySpace: "tap", ebiten.KeyP: "pause", ebiten.KeyX: "stall", ebiten.KeyEscape: "quit"},
	})
	if err != nil {
		return err
	}
	sound := click()
	song, err := audio.NewContext(sampleRate).NewPlayer(audio.NewInfiniteLoop(bytes.NewReader(sound), int64(len(sound))))
	if err != nil {
		return err
	}
	song.Play()
	g := &game{loop: driver.Loop, song: song}
	ebiten.SetWindowTitle("steady rhythm")
	ebiten.SetWindowSize(640, 200)
	if err := driver.Run(g); err != nil {
		return fmt.Errorf("%w (this example needs a sound device)", err)
	}
	fmt.Println(g.status())
	return nil
}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("rhythm: ", err)
	}
}
