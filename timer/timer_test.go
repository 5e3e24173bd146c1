package timer_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/steady-go/steady/timer"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m) }

const ms = time.Millisecond

// count sums what step returns over some seconds of exact frames.
func count(fps, seconds int, step func(time.Duration) int) (n int) {
	for i := range time.Duration(fps * seconds) {
		n += step((i+1)*time.Second/time.Duration(fps) - i*time.Second/time.Duration(fps))
	}
	return n
}

func TestAGunFiresAsOftenAtEveryFrameRateAndSavesNothingUp(t *testing.T) {
	for fps := 30; fps <= 250; fps++ {
		gun := timer.NewCooldown(70 * ms)
		check.Equal(t, "shots", count(fps, 7, func(d time.Duration) int { return gun.Advance(d, true) }), 100)
		gun.Advance(time.Minute, false)
		check.Equal(t, "shots while paused", gun.Advance(0, true), 0)
		check.Equal(t, "shots after a rest", gun.Advance(16*ms, true), 1)
		check.Equal(t, "Remaining", gun.Remaining(), 54*ms)
	}
}

func TestAnEmitterKeepsItsFractions(t *testing.T) {
	e := timer.NewEmitter(2.5)
	check.Equal(t, "particles", count(1000, 10, e.Advance), 25)
	e.Advance(200 * ms)
	e.SetRate(0)
	e.Advance(time.Hour)
	e.SetRate(1)
	check.Equal(t, "the other half, at a new rate", [2]int{e.Advance(499 * ms), e.Advance(ms)}, [2]int{0, 1})
}

func TestAOneShotTimerFiresOnce(t *testing.T) {
	once := timer.After(100 * ms)
	check.Equal(t, "early", once.Advance(25*ms), 0)
	check.Equal(t, "Progress", once.Progress(), 0.25)
	check.Equal(t, "firings", [2]int{once.Advance(time.Hour), once.Advance(time.Hour)}, [2]int{1, 0})
	check.Equal(t, "Done", once.Done(), true)
	once.Reset()
	check.Equal(t, "after Reset", once.Advance(100*ms), 1)
}

func TestOddPeriodsNeitherHangNorPanic(t *testing.T) {
	for _, period := range []time.Duration{0, -1, math.MinInt64} {
		every, after, gun := timer.Every(period), timer.After(period), timer.NewCooldown(period)
		emitter, tween := timer.NewEmitter(float64(period)), timer.NewTween(1.0, 2, period, nil)
		check.Equal(t, "firings",
			[4]int{every.Advance(ms), after.Advance(0), gun.Advance(ms, true), emitter.Advance(ms)}, [4]int{0, 1, 1, 0})
		check.Equal(t, "the tween", tween.Value(), 2)
		check.Equal(t, "its leftover", tween.Advance(ms), ms)
		still, none := timer.NewAnimation(timer.PingPong, period), timer.NewAnimation(timer.Repeat)
		still.Advance(ms)
		check.Equal(t, "sprites", still.Sprite()+none.Sprite(), 0)

		var s timer.Scheduler
		var again func()
		n := 0
		again = func() { n++; s.After(period, again) }
		s.Every(period, again).Stop()
		s.Every(period, again)
		s.After(period, again)
		s.Advance(time.Hour)
		s.Advance(math.MaxInt64)
		check.Equal(t, "calls", n, 2)
	}
	fast := timer.Every(1)
	check.Equal(t, "firings in 292 years", fast.Advance(math.MaxInt64), math.MaxInt)
	check.Equal(t, "firings in negative time", fast.Advance(-1), 0)
}

func TestPlaybacks(t *testing.T) {
	for playback, want := range map[timer.Playback]string{
		timer.Repeat: "0112011201", timer.Once: "0112222222", timer.PingPong: "0112110112",
	} {
		a, got := timer.NewAnimation(playback, 10*ms, 20*ms, 10*ms), ""
		for range 10 {
			got += fmt.Sprint(a.Sprite())
			a.Advance(10 * ms)
		}
		check.Equal(t, "sprites", got, want)
		check.Equal(t, "Done", a.Done(), playback == timer.Once)
		a.Reset()
		check.Equal(t, "after Reset", a.Sprite(), 0)
	}
}

func TestEasesRunFromZeroToOneWithoutAJump(t *testing.T) {
	for name, c := range map[string]struct {
		ease timer.Ease
		half float64
	}{
		"Linear": {timer.Linear, 0.5}, "Quad": {timer.Quad, 0.25}, "Cubic": {timer.Cubic, 0.125},
		"Sine": {timer.Sine, 1 - math.Sqrt2/2}, "Circ": {timer.Circ, 1 - math.Sqrt(3)/2}, "Expo": {timer.Expo, 31.0 / 1023},
		"Back": {timer.Back, -0.0876925}, "Elastic": {timer.Elastic, -15.5 / 1023}, "Bounce": {timer.Bounce, 0.234375},
	} {
		check.Near(t, name+" at ½", c.ease(0.5), c.half, 1e-12)
		for _, ease := range []timer.Ease{c.ease, timer.Out(c.ease), timer.InOut(c.ease)} {
			check.Equal(t, name+"'s ends", [2]float64{ease(0), ease(1)}, [2]float64{0, 1})
			for i := range 10000 {
				check.Near(t, name, ease(float64(i+1)/1e4), ease(float64(i)/1e4), 0.015)
			}
		}
	}
}

func TestTheSchedulerFiresInTimeOrder(t *testing.T) {
	var s timer.Scheduler
	var log string
	note := func(name string) func() { return func() { log += fmt.Sprint(name, s.Now().Milliseconds(), " ") } }
	beat := s.Every(30*ms, note("beat"))
	s.After(60*ms, note("tie"))
	s.After(10*ms, func() { s.After(25*ms, note("chained")) })
	s.After(100*ms, beat.Stop)
	s.After(5*ms, note("never")).Stop()
	s.Advance(time.Second)
	check.Equal(t, "calls", log, "beat30 chained35 beat60 tie60 beat90 ")
	check.Equal(t, "Now", s.Now(), time.Second)
}

func TestAnySplitGivesTheClosedForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		period := time.Duration(rapid.Int64Range(1e6, 1e9).Draw(t, "period"))
		tenths := rapid.Int64Range(1, 1e4).Draw(t, "tenths")
		every, gun, emitter := timer.Every(period), timer.NewCooldown(period), timer.NewEmitter(float64(tenths)/10)
		first, second := timer.NewTween(0.1, 0.7, period, timer.Sine), timer.NewTween[float32](0, 1, time.Minute, nil)
		var s timer.Scheduler
		var got [4]int
		s.Every(period, func() { got[3]++ })
		var total time.Duration
		for _, step := range rapid.SliceOfN(rapid.Int64Range(0, 3e8), 1, 50).Draw(t, "steps") {
			d := time.Duration(step)
			total += d
			got[0] += every.Advance(d)
			got[1] += gun.Advance(d, true)
			got[2] += emitter.Advance(d)
			s.Advance(d)
			second.Advance(first.Advance(d))
		}
		whole := int(total / period)
		check.Equal(t, "counts", got, [4]int{whole, int((total + period - 1) / period), int(int64(total) * tenths / 1e10), whole})
		check.Near(t, "the second tween", float64(second.Value()), max(total-period, 0).Minutes(), 1e-7)
		if total >= period {
			check.Equal(t, "the first tween", first.Value(), 0.7)
		}
	})
}

func TestAStepAllocatesNothing(t *testing.T) {
	every, gun, emitter := timer.Every(ms), timer.NewCooldown(ms), timer.NewEmitter(9)
	walk, tween := timer.NewAnimation(timer.Repeat, ms, ms), timer.NewTween(0.0, 1, time.Hour, timer.InOut(timer.Elastic))
	var s timer.Scheduler
	s.Every(ms, func() { walk.Sprite(); tween.Value() })
	check.NoAllocs(t, func() {
		every.Advance(5 * ms)
		gun.Advance(5*ms, true)
		emitter.Advance(5 * ms)
		walk.Advance(5 * ms)
		tween.Advance(5 * ms)
		s.Advance(5 * ms)
	})
}

func TestANewPeriodCountsFromTheLastShot(t *testing.T) {
	for period, want := range map[time.Duration]time.Duration{800 * ms: 700 * ms, 2 * time.Second: 1900 * ms, 50 * ms: 0, math.MinInt64: 0} {
		gun, wave := timer.NewCooldown(time.Second), timer.Every(time.Second)
		check.Equal(t, "shots", gun.Advance(100*ms, true), 1)
		wave.Advance(100 * ms)
		gun.SetPeriod(period)
		wave.SetPeriod(period)
		check.Equal(t, "Remaining", [2]time.Duration{gun.Remaining(), wave.Remaining()}, [2]time.Duration{want, want})
		check.Equal(t, "free shots", gun.Advance(want, true), 0)
		check.Equal(t, "shots when ready", gun.Advance(1, true), 1)
	}
	fuse := timer.After(ms)
	fuse.Advance(ms)
	fuse.SetPeriod(time.Second)
	check.Equal(t, "a timer that is done fires again", fuse.Advance(time.Hour), 0)
}

func TestNoFootstepIsMissedAtAnyFrameRate(t *testing.T) {
	for _, fps := range []int{1, 3, 12, 20, 144} {
		// Sprite 0 is entered at both ends of the ten seconds. There and back takes 400 ms.
		for playback, want := range map[timer.Playback][6]int{
			timer.Repeat: {41, 40, 40, 40, 40}, timer.Once: {1, 1, 1, 1, 1}, timer.PingPong: {26, 50, 50, 50, 25},
		} {
			var got [6]int
			walk := timer.NewAnimation(playback, 50*ms, 50*ms, 50*ms, 50*ms, 50*ms)
			for sprite := range got {
				walk.Reset()
				check.Equal(t, "before time passes", walk.Entered(sprite), 0)
				got[sprite] = count(fps, 10, func(d time.Duration) int { walk.Advance(d); return walk.Entered(sprite) })
			}
			check.Equal(t, "entries", got, want)
		}
	}
}

func TestEventsComeAsASchedulersCallsDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var (
			scheduler timer.Scheduler
			events    timer.Events[int]
			tasks     []*timer.Task
			ids       []timer.EventID
			want, got []string
		)
		for n := range rapid.IntRange(1, 30).Draw(t, "steps") {
			d := time.Duration(rapid.IntRange(-1, 9).Draw(t, "time"))
			call := func() { // each brings one more, which may have no delay
				want = append(want, fmt.Sprint(n, scheduler.Now()))
				scheduler.After(time.Duration(n%3), func() { want = append(want, fmt.Sprint(-1, scheduler.Now())) })
			}
			switch action := rapid.IntRange(0, 4).Draw(t, "action"); {
			case action == 0:
				tasks, ids = append(tasks, scheduler.After(d, call)), append(ids, events.After(d, n))
			case action == 1:
				tasks, ids = append(tasks, scheduler.Every(d, call)), append(ids, events.Every(d, n))
			case action == 2 && len(ids) > 0:
				tasks[n%len(ids)].Stop()
				events.Stop(ids[n%len(ids)])
			default:
				scheduler.Advance(d)
				events.Advance(d, func(n int) {
					got = append(got, fmt.Sprint(n, events.Now()))
					if n >= 0 {
						events.After(time.Duration(n%3), -1)
					}
				})
			}
		}
		check.Equal(t, "events", fmt.Sprint(got), fmt.Sprint(want))
	})
}
