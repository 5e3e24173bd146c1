package netplay_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

// A purse counts ticks, and coins, each of which rings.
type purse struct {
	Gold, Ticks int
	X           interp.Value[float64] `state:"nohash"`
	Rings       netplay.Effects[int]
}

func purseGame() netplay.Game[purse, string] {
	return netplay.Game[purse, string]{
		Actions: []string{"coin"}, Version: "1",
		Start: func(uint64) *purse { return &purse{X: interp.New(0.0, interp.Linear)} },
		Tick: func(w *purse, tick steady.Tick, players []netplay.Player[string]) {
			w.Ticks++
			w.X.Set(tick, tick.Time.Seconds())
			for range players[0].Presses("coin") {
				w.Gold++
				w.Rings.Add(tick, w.Gold)
			}
		},
	}
}

// A shop is a solo game of a purse, which is recorded.
type shop struct {
	*netplay.Session[purse, string]
	t        *testing.T
	loop     *steady.Loop
	keys     input.Buffer[string]
	recorded bytes.Buffer
	heard    []int
}

func newShop(t *testing.T, game netplay.Game[purse, string]) *shop {
	s := &shop{t: t, loop: check.Loop(t, steady.Config{})}
	s.Session = must(netplay.Play(s.loop, game, netplay.Config{SaveFolder: check.Folder(t)}))
	check.NoError(t, s.Record(&s.recorded, replay.Header{}))
	return s
}

// earn plays a tenth of a second for each coin.
func (s *shop) earn(coins int) {
	for range coins {
		s.keys.Press("coin", 0)
		s.keys.Release("coin", 0)
		check.NoError(s.t, s.Update(s.loop.Advance(100*ms), &s.keys))
		for ring := range s.World().Rings.New() {
			s.heard = append(s.heard, ring)
		}
	}
}

// checkFiles wants a save and the recording to have the given gold after the given ticks.
func (s *shop) checkFiles(gold, ticks int) {
	s.t.Helper()
	var save bytes.Buffer
	check.NoError(s.t, errors.Join(s.Save(&save), s.Close()))
	for _, file := range []*bytes.Buffer{&save, &s.recorded} {
		other := newShop(s.t, purseGame())
		check.NoError(s.t, other.Load(bytes.NewReader(file.Bytes())))
		check.Equal(s.t, "gold and ticks", [3]int{other.World().Gold, other.World().Ticks, int(other.NextTick().Index)}, [3]int{gold, ticks, ticks})
	}
}

func TestAGamePausedByNotUpdatingGoesOnWhereItWas(t *testing.T) {
	for _, frames := range []int{1, 100} {
		s := newShop(t, purseGame())
		s.earn(5)
		for range frames {
			s.keys.Press("coin", 0) // a click in the menu
			s.keys.Release("coin", 0)
			s.loop.Advance(100 * ms)
		}
		check.NoError(t, s.Update(s.loop.Advance(100*ms), &s.keys))
		s.earn(4)
		s.checkFiles(map[int]int{1: 10, 100: 9}[frames], 60)
	}
}

func TestAChangeFromAMenuIsSavedRecordedAndRewound(t *testing.T) {
	s := newShop(t, purseGame())
	s.earn(15)
	s.World().Gold = 500
	s.earn(15)
	for _, want := range [][2]int{{120, 505}, {90, 500}, {89, 15}} {
		check.NoError(t, s.SeekTick(int64(want[0])))
		check.Equal(t, "gold", s.World().Gold, want[1])
	}
	s.World().Gold = 700
	s.earn(1)
	s.World().Gold += 100
	s.checkFiles(801, 95)
}

func TestARewindIsSmoothAtAnyFrameRateAndTheGameGoesOn(t *testing.T) {
	for _, fps := range []time.Duration{10, 30, 144} {
		s := newShop(t, purseGame())
		s.earn(200)
		for i := range fps {
			frame := s.loop.Advance(second*(i+1)/fps - second*i/fps)
			check.NoError(t, s.Rewind(2*frame.Delta))
			check.Near(t, "the picture, a tick late", s.World().X.At(frame), 20-2*float64(i+1)/float64(fps)-tick.Seconds(), 1e-6)
		}
		check.Equal(t, "too far back", errors.Is(s.SeekTick(500), steady.ErrOutOfRange), true)
		s.heard = nil
		s.earn(2)
		check.Equal(t, "what is heard", fmt.Sprint(s.heard), "[181 182]")
		s.checkFiles(182, 182*6)
	}
}

func TestARewindReachesTheWholeHistoryAndStopsThere(t *testing.T) {
	s := newShop(t, purseGame())
	s.earn(205)
	check.NoError(t, s.Rewind(time.Hour))
	check.Near(t, "seconds taken back", 20.5-float64(s.World().Ticks)/60, 10.5, 0.5)
	s.checkFiles(s.World().Ticks/6, s.World().Ticks)
}

func TestALookBackShowsThePastWhileTheGameGoesOn(t *testing.T) {
	for _, fps := range []time.Duration{10, 30, 144} {
		s := newShop(t, purseGame())
		s.earn(100)
		check.NoError(t, s.LookBack(3*second))
		for i := range 4 * fps {
			frame := s.loop.Advance(second*(i+1)/fps - second*i/fps)
			check.NoError(t, s.Update(frame, &s.keys))
			want := frame.Time - tick
			if i+1 < 3*fps {
				want -= 3 * second
			}
			check.Equal(t, "it looks back", s.LookingBack(), i+1 < 3*fps)
			s.View(frame, func(w *purse, frame *steady.Frame) {
				check.Near(t, "the picture", w.X.At(frame), want.Seconds(), 1e-6)
				check.Equal(t, "it can be saved", s.Save(io.Discard) == nil, !s.LookingBack())
				for ring := range w.Rings.New() {
					t.Error("heard again: ", ring)
				}
			})
		}
		s.checkFiles(100, 840)
	}
}

func TestALookBackOnlineIsExactAndChangesNothing(t *testing.T) {
	r := newRig(t, match.Network{Delay: 50 * ms, Loss: 0.1}, netplay.Config{}, 1, 1, 0)
	guest, spectator := r.Machines[1], r.Machines[2]
	sums := map[int64]uint64{} // a spectator runs each tick once
	spectator.FrameTime = ms
	spectator.After = func(*steady.Frame) {
		if w := spectator.Session.World(); w != nil {
			sums[w.Ticks] = w.Sum
		}
	}
	r.play(20 * second)
	check.NoError(t, guest.Session.LookBack(3*second))
	seen := 0
	guest.After = func(frame *steady.Frame) {
		guest.Session.View(frame, func(w *match.Tally, _ *steady.Frame) {
			if guest.Session.LookingBack() {
				check.Equal(t, "the past", w.Sum, sums[w.Ticks])
				seen++
			}
		})
	}
	r.play(4 * second)
	check.Near(t, "frames of it", float64(seen), 180, 2)
	check.Equal(t, "desyncs", len(r.Desyncs), 0)
	r.checkEnd()
}
