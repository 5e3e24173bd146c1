package steady_test

import (
	"math/big"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

func mulDiv(a, b, d int64) time.Duration {
	n := big.NewInt(a)
	return time.Duration(n.Mul(n, big.NewInt(b)).Div(n, big.NewInt(d)).Int64())
}

func TestNoDrift(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		num, den := rapid.Int64Range(1, 100000).Draw(t, "num"), rapid.Int64Range(1, 1000).Draw(t, "den")
		scaleNum, scaleDen := rapid.Int64Range(1, 20).Draw(t, "scaleNum"), rapid.Int64Range(1, 100).Draw(t, "scaleDen")
		loop := check.Loop(t, steady.Config{TickRate: float64(num) / float64(den), MaxDelta: steady.NoCap})
		check.NoError(t, loop.SetScale(float64(scaleNum)/float64(scaleDen)))
		endOf := func(k int64) time.Duration { return mulDiv(k+1, den*1e9, num) }
		gameAt := func(r time.Duration) time.Duration { return mulDiv(int64(r), scaleNum, scaleDen) }

		before := loop.Advance(time.Duration(rapid.Int64Range(0, 1e17).Draw(t, "uptime"))).Time
		for _, d := range rapid.SliceOfN(rapid.Int64Range(0, 5*int64(endOf(0))), 1, 30).Draw(t, "frames") {
			frame := loop.Advance(time.Duration(d))
			if frame.Time != gameAt(frame.Real) {
				t.Fatalf("Time is %d, want %d", frame.Time, gameAt(frame.Real))
			}
			ticks := ticksOf(frame)
			for _, tick := range ticks {
				if tick.Time != endOf(tick.Index) || tick.Delta != tick.Time-endOf(tick.Index-1) {
					t.Fatalf("%+v should end at %v", tick, endOf(tick.Index))
				}
				if tick.Time <= before || tick.Time > frame.Time {
					t.Fatalf("%+v ran in the frame from %v to %v", tick, before, frame.Time)
				}
				if gameAt(tick.Real) < tick.Time || gameAt(tick.Real-1) >= tick.Time {
					t.Fatalf("%+v: Real is not the first moment at which Time is reached", tick)
				}
			}
			if len(ticks) > 0 {
				last := ticks[len(ticks)-1]
				want := float64(frame.Time-last.Time) / float64(endOf(last.Index+1)-last.Time)
				if frame.Alpha != want || want >= 1 {
					t.Fatalf("Alpha is %v, want %v and under 1", frame.Alpha, want)
				}
			}
			before = frame.Time
		}
	})
}

func TestFramesDoNotMatter(t *testing.T) {
	type event struct {
		lane int
		tick steady.Tick
	}
	rates := []float64{0.2, 7, 30, 59.94, 60, 144, 1000.0 / 3}
	scales := []float64{0.05, 1.0 / 3, 0.9, 1, 1.5, 4}
	rapid.Check(t, func(t *rapid.T) {
		cuts := rapid.SliceOfN(rapid.Int64Range(0, int64(90*ms)), 1, 60).Draw(t, "frames")
		decisions := rapid.SliceOfN(rapid.IntRange(0, 199), 1, 40).Draw(t, "decisions")

		play := func(frames []int64) (events []event, end time.Duration) {
			loop := check.Loop(t, steady.Config{MaxDelta: steady.NoCap})
			var lanes []*steady.Lane
			var on func(lane int) func(steady.Tick)
			on = func(lane int) func(steady.Tick) {
				return func(tick steady.Tick) {
					events = append(events, event{lane, tick})
					d := decisions[len(events)%len(decisions)]
					switch arg := d / 10; d % 10 {
					case 1:
						check.NoError(t, loop.SetScale(scales[arg%len(scales)]))
					case 2:
						check.NoError(t, loop.SetTickRate(rates[arg%len(rates)]))
					case 3:
						loop.PauseFor(time.Duration(arg) * 1234567)
					case 4:
						if len(lanes) < 5 {
							lanes = append(lanes, every(t, loop, rates[arg%len(rates)], on(len(lanes)+1)))
						}
					case 5:
						check.NoError(t, lanes[arg%len(lanes)].SetRate(rates[arg%len(rates)]))
					case 6:
						lanes[arg%len(lanes)].Stop()
					}
				}
			}
			lanes = append(lanes, every(t, loop, 24, on(1)))
			for _, d := range frames {
				frame := loop.Advance(time.Duration(d))
				for tick := range frame.Ticks() {
					on(0)(tick)
				}
				if end += frame.Delta; end != frame.Time || frame.Alpha < 0 || frame.Alpha >= 1 {
					t.Fatalf("Deltas add up to %v in %+v", end, frame)
				}
			}
			return events, end
		}

		var total int64
		for _, d := range cuts {
			total += d
		}
		whole, wholeEnd := play([]int64{total})
		cut, cutEnd := play(cuts)
		if !slices.Equal(whole, cut) || wholeEnd != cutEnd {
			t.Fatalf("one frame ends at %v after\n%v\nbut many end at %v after\n%v", wholeEnd, whole, cutEnd, cut)
		}
		if !slices.IsSortedFunc(cut, func(a, b event) int { return int((a.tick.Time - b.tick.Time) >> 63) }) {
			t.Fatalf("ticks are out of order: %v", cut)
		}
	})
}
