package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/tool/link"
)

// songs follows a simulated sound card for a minute, with a stall of 2 s halfway.
func songs() table {
	t := table{{"samples in a buffer", "fps", "furthest from the song", "one buffer", "worst `Dt`, at most 1% off", "the song as the clock: frames with a `Dt` of 0", ""}}
	for _, samples := range []time.Duration{256, 1024, 4096} {
		for _, fps := range []time.Duration{60, 144} {
			buffer := samples * time.Second / 48000
			fast, slow := followSong(buffer, time.Second/fps, 1.001), followSong(buffer, time.Second/fps, 0.999)
			offset, speed := max(fast.offset, slow.offset), max(fast.speedError, slow.speedError)
			t.add(fmt.Sprint(int(samples)), fmt.Sprint(int(fps)), millis(offset), millis(buffer),
				fmt.Sprintf("%.2f%%", 100*speed), fmt.Sprintf("%.0f%%", 100*fast.still), verdict(offset <= buffer, speed <= 0.01))
		}
	}
	return t
}

type following struct {
	offset            time.Duration
	speedError, still float64
}

func followSong(buffer, period time.Duration, rate float64) (worst following) {
	loop, frames := must(steady.New(steady.Config{})), int(30*time.Second/period)
	var song, reading time.Duration
	for _, first := range []time.Duration{period, 2 * time.Second} {
		for i := range frames {
			elapsed := period
			if i == 0 {
				elapsed = first
			}
			song += time.Duration(float64(elapsed) * rate)
			if song.Truncate(buffer) == reading {
				worst.still += 0.5 / float64(frames)
			}
			reading = song.Truncate(buffer)
			frame := loop.Advance(elapsed)
			loop.SyncTo(reading, loop.Now())
			for range frame.Ticks() {
				continue
			}
			if time.Duration(i)*period >= 3*time.Second {
				worst.offset = max(worst.offset, (frame.Time - song).Abs())
				worst.speedError = max(worst.speedError, math.Abs(frame.Dt/period.Seconds()-1))
			}
		}
	}
	return worst
}

func millis(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

const watched = 2 * time.Minute

func playback() table {
	folder := must(os.MkdirTemp("", "steady-bench"))
	defer os.RemoveAll(folder)
	if out, err := exec.Command("npm", "install", "--prefix", folder, "--ignore-scripts", "@geckos.io/snapshot-interpolation@1.1.1").CombinedOutput(); err != nil {
		check(fmt.Errorf("the playback section needs Node and npm: %w: %s", err, out))
	}
	t := table{{"link", "drawn by", "mean age", "99th percentile", "at most", "frames over 10% off speed", "frames that go back", ""}}
	const ms = time.Millisecond
	for _, c := range []struct {
		name   string
		path   link.Path
		oldest time.Duration
	}{
		{"clean", link.Path{Delay: 50 * ms}, 115 * ms},
		{"±40 ms, 2% lost", link.Path{Delay: 50 * ms, Jitter: 40 * ms, Loss: 0.02}, 170 * ms},
	} {
		row := func(name string, s link.Score, target, result string) {
			t.add(c.name, name, millis(s.MeanAge), millis(s.HighAge), target, fmt.Sprintf("%.2f%%", 100*s.OffSpeed), fmt.Sprint(s.Backward), result)
		}
		s := worstScore(c.path, func(p []link.Packet) []link.Picture { return link.Watch(new(interp.Playback), p, watched) })
		row("`Playback`", s, millis(c.oldest), verdict(s.HighAge <= c.oldest, s.OffSpeed < 0.01, s.Backward == 0))
		row("a fixed 100 ms", worstScore(c.path, func(p []link.Packet) []link.Picture { return link.Watch(new(fixedDelay), p, watched) }), "", "")
		row("geckos.io", worstScore(c.path, func(p []link.Packet) []link.Picture { return geckos(folder, p) }), "", "")
	}
	return t
}

// worstScore returns the worst of each figure over ten seeds.
func worstScore(path link.Path, draw func([]link.Packet) []link.Picture) (w link.Score) {
	for seed := range uint64(10) {
		s := link.Judge(draw(link.InOrder(path.Send(0, watched, seed))), 2*time.Second, watched)
		w.MeanAge, w.HighAge = max(w.MeanAge, s.MeanAge), max(w.HighAge, s.HighAge)
		w.OffSpeed, w.Backward = max(w.OffSpeed, s.OffSpeed), max(w.Backward, s.Backward)
	}
	return w
}

// A fixedDelay draws 100 ms behind the server's time as the newest snapshot gives it.
type fixedDelay struct{ newest, arrival time.Duration }

func (f *fixedDelay) Arrived(game, at time.Duration) {
	if game >= f.newest {
		f.newest, f.arrival = game, at
	}
}

func (f *fixedDelay) At(frame *steady.Frame) time.Duration {
	return f.newest + frame.Real - f.arrival - 100*time.Millisecond
}

//go:embed geckos.js
var geckosScript string

// geckos gives the packets to the package that is installed in a folder.
func geckos(folder string, packets []link.Packet) (pictures []link.Picture) {
	var frames []time.Duration
	for i := 0; link.FrameTime(i) < watched; i++ {
		frames = append(frames, link.FrameTime(i))
	}
	node := exec.Command("node", "-e", geckosScript)
	node.Dir, node.Stderr = folder, os.Stderr
	node.Stdin = bytes.NewReader(must(json.Marshal([]any{packets, frames})))
	check(json.Unmarshal(must(node.Output()), &pictures))
	return pictures
}
