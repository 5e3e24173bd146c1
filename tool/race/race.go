package race

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/framestat"
	"github.com/steady-go/steady/tool/link"
)

// Options vary a race. A zero field means the scene's own choice.
type Options struct {
	FPS      []float64
	Duration time.Duration
	Stall    time.Duration   // also races each right method with no cap
	Frames   []time.Duration // recorded frame times, raced beside the frame rates
	Virtual  bool            // use manual clocks
	Network  link.Path       // for the online scenes; the zero value is a perfect one
}

// UsualNetwork returns a network on which the online scenes' lessons are plain.
func UsualNetwork() link.Path {
	return link.Path{Delay: 100 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.1}
}

// A Race is a scene's methods, each at each frame rate.
type Race struct {
	Scene   *Scene
	Runners []*Runner
	stalled bool
}

// A Runner is a snail that keeps its own frame rate.
type Runner struct {
	Method Method
	FPS    float64 // 0 for recorded frames

	snail          *Snail
	clock          *raceClock
	recorded       []time.Duration
	stall, stallAt time.Duration
	shown          [2]atomic.Uint64 // the snail's X and Y, for the goroutine that draws
	last           steady.Frame
	trace          []sample
}

type sample struct {
	time time.Duration
	x    float64
}

// New sets up a race.
func New(scene *Scene, o Options) (*Race, error) {
	rates := o.FPS
	if rates == nil {
		rates = scene.FPS
	}
	if rates == nil {
		rates = []float64{5, 12, 60, 500}
	}
	if o.Frames != nil {
		rates = append(slices.Clone(rates), 0)
	}
	r := &Race{Scene: scene, stalled: o.Stall > 0}
	for _, method := range scene.Methods {
		if err := r.addRunners(method, rates, o, true); err != nil {
			return nil, err
		}
		if method.Right && r.stalled && !scene.Online {
			method.Name, method.Right = method.Name+", no cap", false
			if err := r.addRunners(method, rates, o, false); err != nil {
				return nil, err
			}
		}
	}
	return r, nil
}

func (r *Race) addRunners(method Method, rates []float64, o Options, capped bool) error {
	duration := cmp.Or(o.Duration, r.Scene.Duration)
	for _, fps := range rates {
		n := &Runner{Method: method, FPS: fps, stall: cmp.Or(o.Stall, r.Scene.Stall), stallAt: r.Scene.stallAt(duration)}
		n.clock = &raceClock{Clock: steady.SystemClock(), length: duration + o.Stall}
		if o.Virtual {
			n.clock.Clock = new(steady.ManualClock)
		}
		config := steady.Config{TickRate: TickRate, FrameRate: fps, Clock: n.clock}
		switch {
		case !capped:
			config.MaxDelta = steady.NoCap
		case fps > 0:
			config.MaxDelta = capFor(fps)
		}
		if fps == 0 {
			n.recorded = o.Frames
		}
		var err error
		n.snail, err = newSnail(r.Scene, method, config, 1, o.Network)
		if err != nil {
			return err
		}
		r.Runners = append(r.Runners, n)
	}
	return nil
}

// Run runs every snail on a goroutine of its own, until all have finished or
// ctx ends.
func (r *Race) Run(ctx context.Context) error {
	var wg sync.WaitGroup
	for _, n := range r.Runners {
		wg.Go(func() { n.run(ctx) })
	}
	wg.Wait()
	return ctx.Err()
}

func (n *Runner) run(ctx context.Context) {
	for frame := range n.snail.Loop.Frames(ctx) {
		if frame.Index > 0 { // the first only starts the clock
			n.snail.play(frame)
			n.shown[0].Store(math.Float64bits(n.snail.X))
			n.shown[1].Store(math.Float64bits(n.snail.Y))
			if n.snail.scene.Strobe {
				n.trace = append(n.trace, sample{frame.Time, n.snail.X})
			}
		}
		n.last = *frame
		if frame.Real >= n.clock.length {
			return
		}
		if n.stall > 0 && frame.Real >= n.stallAt {
			n.clock.SleepUntil(ctx, frame.Real+n.stall)
			n.stall = 0
		}
		if len(n.recorded) > 0 {
			n.clock.SleepUntil(ctx, frame.Real+max(n.recorded[frame.Index%int64(len(n.recorded))], time.Microsecond))
		}
	}
}

// place returns the snail's X for 0, and its Y for 1. It is safe to call during Run.
func (n *Runner) place(axis int) float64 { return math.Float64frombits(n.shown[axis].Load()) }

func (n *Runner) measuredFPS() float64 { return framestat.Rate(n.last.Index, n.last.Real) }

// A raceClock starts when it is first read and stops at the finish, so that
// every snail's last frame ends at the same real time.
type raceClock struct {
	steady.Clock
	length time.Duration
	once   sync.Once
	start  time.Duration
}

func (c *raceClock) Now() time.Duration {
	now := c.Clock.Now()
	c.once.Do(func() { c.start = now })
	return min(now-c.start, c.length)
}

func (c *raceClock) SleepUntil(ctx context.Context, t time.Duration) {
	c.Clock.SleepUntil(ctx, c.start+min(t, c.length))
}
