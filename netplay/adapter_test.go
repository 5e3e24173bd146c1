package netplay_test

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

// GLFW and SDL run through Driver.Frames, and Ebitengine and the browser through Driver.Step.
func TestAMatchRunsThroughBothKindsOfAdapter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 6*second)
		defer cancel()
		var drivers [2]*engine.Driver[int]
		for i, fps := range []float64{30, 0} {
			drivers[i] = must(engine.New(engine.Options{Loop: steady.Config{FrameRate: fps}}, input.Bindings[int]{{Control: "Space", Action: 0}}))
		}
		sessions := [2]*netplay.Session[match.Tally, int]{
			must(netplay.Host(drivers[0].Loop, match.TallyGame(), netplay.Config{})),
			must(netplay.Join(drivers[1].Loop, match.TallyGame(), netplay.Config{}, 0)),
		}
		// Ten taps, from the second second on.
		keys := func(i int, at time.Duration) {
			now := drivers[i].Loop.Now()
			drivers[i].Controls.Set("Space", now >= second && now < 4*second && now%(300*ms) >= 100*ms && now%(300*ms) < 200*ms, at)
		}
		update := func(i int, frame *steady.Frame) {
			check.Equal(t, "the error", sessions[i].Update(frame, drivers[i].Input), nil)
			for _, packet := range sessions[i].Packets() {
				packet = slices.Clone(packet)
				time.AfterFunc(50*ms, func() { sessions[1-i].Receive(0, packet, 0) })
			}
		}
		var running sync.WaitGroup
		running.Go(func() {
			for frame := range drivers[0].Frames(ctx, func(at time.Duration) bool { keys(0, at); return false }) {
				update(0, frame)
			}
		})
		for ; ctx.Err() == nil; time.Sleep(second / 144) {
			keys(1, 0)
			drivers[1].Step(func(frame *steady.Frame) { update(1, frame) })
		}
		running.Wait()
		time.Sleep(second)
		for _, s := range sessions {
			check.Equal(t, "presses and stalls", [3]int{s.World().Presses[0], s.World().Presses[1], int(s.Stats().Stalls)}, [3]int{10, 10, 0})
		}
	})
}
