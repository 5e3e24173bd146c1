package steady_test

import (
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/tool/check"
)

const ms = time.Millisecond

func every(t check.T, loop *steady.Loop, rate float64, fn func(steady.Tick)) *steady.Lane {
	t.Helper()
	lane, err := loop.Every(rate, fn)
	check.NoError(t, err)
	return lane
}

func ticksOf(frame *steady.Frame) []steady.Tick { return slices.Collect(frame.Ticks()) }

func TestSpeedTimesDtIsTheSameAtEveryFrameRate(t *testing.T) {
	for _, fps := range []int{30, 60, 144} {
		loop := check.Loop(t, steady.Config{FrameRate: float64(fps), Clock: new(steady.ManualClock)})
		var x float64
		var frame *steady.Frame
		for range fps + 1 {
			frame = loop.Next()
			x += 100 * frame.Dt
		}
		if math.Abs(x-100) > 1e-9 || frame.Time != time.Second {
			t.Errorf("%d fps: moved %v in %v, want 100 in 1s", fps, x, frame.Time)
		}
	}
}

func TestStallIsCappedAndNeverOwed(t *testing.T) {
	loop := check.Loop(t, steady.Config{TickRate: 100, MaxDelta: 50 * ms})
	frame := loop.Advance(2 * time.Second)
	check.Equal(t, "Dt", frame.Dt, 0.05)
	check.Equal(t, "RealDt", frame.RealDt, 2)
	check.Equal(t, "Dropped", frame.Dropped, 1950*ms)
	ticks := ticksOf(frame)
	check.Equal(t, "ticks", len(ticks), 5)
	check.Equal(t, "Real of the first tick, in the kept end of the frame", ticks[0].Real, 1960*ms)

	frame = loop.Advance(10 * ms)
	check.Equal(t, "next Delta", frame.Delta, 10*ms)
	check.Equal(t, "next Dropped", frame.Dropped, 0)
	check.Equal(t, "next ticks", len(ticksOf(frame)), 1)
}

func TestCapComesBeforeScale(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	check.NoError(t, loop.SetScale(4))
	check.Equal(t, "Delta", loop.Advance(2*time.Second).Delta, time.Second)
}

func TestAFrameRunsZeroToManyTicks(t *testing.T) {
	loop := check.Loop(t, steady.Config{TickRate: 50})
	var counts []int
	var frame *steady.Frame
	for _, d := range []time.Duration{5, 5, 5, 5, 70} {
		frame = loop.Advance(d * ms)
		counts = append(counts, len(ticksOf(frame)))
	}
	if !slices.Equal(counts, []int{0, 0, 0, 1, 3}) {
		t.Errorf("ticks per frame are %v", counts)
	}
	check.Equal(t, "Alpha", frame.Alpha, 0.5)
	check.Equal(t, "Index", frame.Index, 4)
}

func TestTicksInASecond(t *testing.T) {
	for _, c := range []struct {
		name             string
		rate, scale      float64
		frame            time.Duration
		frames, expected int
	}{
		{"120 Hz", 120, 1, 10 * ms, 100, 120},
		{"5000 fps", 60, 1, 200 * time.Microsecond, 5000, 60},
		{"10 fps", 60, 1, 100 * ms, 10, 60},
		{"scale 4", 60, 4, 10 * ms, 100, 240},
		{"no tolerance", 60, 1, time.Second / 60, 60, 59},
	} {
		t.Run(c.name, func(t *testing.T) {
			loop := check.Loop(t, steady.Config{TickRate: c.rate})
			check.NoError(t, loop.SetScale(c.scale))
			var n int
			var sum time.Duration
			for range c.frames {
				for tick := range loop.Advance(c.frame).Ticks() {
					n++
					sum += tick.Delta
					check.Equal(t, "Dt", tick.Dt, 1/c.rate)
				}
			}
			check.Equal(t, "ticks", n, c.expected)
			check.Equal(t, "sum of Deltas", sum, time.Duration(c.expected)*time.Second/time.Duration(c.rate))
		})
	}
}

func TestAlphaStaysFineAfterYearsOfUptime(t *testing.T) {
	for _, uptime := range []time.Duration{30 * 24 * time.Hour, 10 * 365 * 24 * time.Hour} {
		loop := check.Loop(t, steady.Config{TickRate: 50, MaxDelta: steady.NoCap})
		loop.Advance(uptime)
		frame := loop.Advance(ms)
		check.Equal(t, "Dt", frame.Dt, 0.001)
		check.Equal(t, "Alpha", frame.Alpha, 0.05)
		check.Equal(t, "Index of the next tick", ticksOf(loop.Advance(19 * ms))[0].Index, int64(uptime/(20*ms)))
	}
}

func TestAbsurdElapsedTimesDoNoHarm(t *testing.T) {
	loop := check.Loop(t, steady.Config{})
	check.Equal(t, "Delta of a negative time", loop.Advance(-time.Hour).Delta, 0)
	for range 3 {
		frame := loop.Advance(math.MaxInt64)
		check.Equal(t, "Dropped", frame.Dropped, math.MaxInt64-250*ms)
		check.Equal(t, "Real", frame.Real, math.MaxInt64)
	}
	check.Equal(t, "the next Delta", loop.Advance(10*ms).Delta, 10*ms)

	loop = check.Loop(t, steady.Config{TickRate: 0.001, MaxDelta: steady.NoCap})
	check.NoError(t, loop.SetScale(1000))
	for range 3 {
		if f := loop.Advance(math.MaxInt64); f.Time <= 0 || f.Delta < 0 || f.Alpha < 0 || f.Alpha >= 1 {
			t.Fatalf("frame overflowed: %+v", f)
		}
	}
}

func TestTicksNotTakenAreSkipped(t *testing.T) {
	loop := check.Loop(t, steady.Config{TickRate: 100})
	frame := loop.Advance(50 * ms)
	for range frame.Ticks() {
		break
	}
	for tick := range frame.Ticks() {
		check.Equal(t, "Index on resuming", tick.Index, 1)
		break
	}
	want := steady.Tick{Index: 5, Dt: 0.01, Delta: 10 * ms, Time: 60 * ms, Real: 60 * ms}
	if got := ticksOf(loop.Advance(10 * ms)); !slices.Equal(got, []steady.Tick{want}) {
		t.Errorf("got %v, want only %v", got, want)
	}
	check.Equal(t, "ticks of a zero Frame", len(ticksOf(new(steady.Frame))), 0)
}

func TestMaxTicksDropsTheRest(t *testing.T) {
	loop := check.Loop(t, steady.Config{TickRate: 100, MaxTicks: 3})
	frame := loop.Advance(105 * ms)
	ticks := ticksOf(frame)
	check.Equal(t, "ticks", len(ticks), 3)
	check.Equal(t, "Delta", frame.Delta, 30*ms)
	check.Equal(t, "Dropped", frame.Dropped, 75*ms)
	check.Equal(t, "Real of the last tick", ticks[2].Real, 105*ms)
	check.Equal(t, "Dropped with exactly three due", loop.Advance(35*ms).Dropped, 0)

	frame, n := loop.Advance(20*ms), 0
	for range frame.Ticks() {
		n++
		check.NoError(t, loop.SetScale(100))
	}
	check.Equal(t, "ticks after speeding up in mid-frame", n, 3)
	check.Equal(t, "total Dropped", loop.Stats().Dropped, 75*ms+frame.Dropped)
}

func TestBadValuesAreRefusedByName(t *testing.T) {
	loop := check.Loop(t, steady.Config{TickRate: 50, FrameRate: 30})
	lane := every(t, loop, 1, func(steady.Tick) {})
	config := func(c steady.Config) error { _, err := steady.New(c); return err }
	refused := func(err error, words ...string) {
		t.Helper()
		if !errors.Is(err, steady.ErrOutOfRange) {
			t.Fatalf("%v: error is %v", words, err)
		}
		check.Says(t, err.Error(), words...)
	}
	for text, bad := range map[string]float64{"NaN": math.NaN(), "+Inf": math.Inf(1), "-5": -5, "100001": 100001} {
		refused(config(steady.Config{TickRate: bad}), "TickRate", text, "0.001 to 100000")
		refused(config(steady.Config{FrameRate: bad}), "FrameRate", text, "0.001 to 100000")
		refused(loop.SetTickRate(bad), "TickRate", text)
		refused(loop.SetFrameRate(bad), "FrameRate", text)
		refused(loop.SetScale(bad), "scale", text, "0 to 1000")
		refused(lane.SetRate(bad), "lane", text)
		_, err := loop.Every(bad, func(steady.Tick) {})
		refused(err, "lane", text)
	}
	refused(loop.SetTickRate(0), "TickRate is 0")
	refused(loop.SetTickRate(0.0009), "0.0009")
	refused(config(steady.Config{MaxDelta: -time.Second}), "MaxDelta", "-1s", "NoCap")
	refused(config(steady.Config{MaxDelta: 250}), "MaxDelta", "250ns")
	refused(config(steady.Config{MaxTicks: -1}), "MaxTicks", "-1")
	if _, err := loop.Every(1, nil); err == nil {
		t.Error("a nil function was accepted")
	}
	check.Equal(t, "settings", [3]float64{loop.TickRate(), loop.FrameRate(), loop.Scale()}, [3]float64{50, 30, 1})
	check.Equal(t, "ticks", len(ticksOf(loop.Advance(100*ms))), 5)
}

func TestAFrameAllocatesNothing(t *testing.T) {
	loop := check.Loop(t, steady.Config{FrameRate: 30, MaxTicks: 9, Clock: new(steady.ManualClock)})
	lane := every(t, loop, 100, func(steady.Tick) {})
	n := 0
	check.NoAllocs(t, func() {
		for range loop.Next().Ticks() {
			n++
			_ = loop.SetScale(float64(1 + n%2))
		}
		_ = lane.SetRate(float64(90 + n%7))
		_ = loop.Stats()
	})
}
