package replay_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/tool/check"
)

func eventsOf(in *input.State[string]) (text string) {
	for e := range in.Events() {
		if e.Action != "menu" {
			text += fmt.Sprintln(e.Action, e.Pressed, e.Axis("stick"), e.Moved("look"))
		}
	}
	return text
}

func TestAReplayKeepsTheOrderWithinATick(t *testing.T) {
	var file bytes.Buffer
	var want []string
	game := replay.Game[string]{Actions: actions}
	loop, keys, random := check.Loop(t, steady.Config{}), input.NewBuffer[string](), rand.New(rand.NewPCG(1, 2))
	recorder, err := replay.NewRecorder(&file, game, replay.Header{})
	check.NoError(t, err)
	for range 3000 {
		for range random.IntN(1 << random.IntN(8)) {
			key := []string{"left", "jump", "menu"}[random.IntN(3)]
			[]func(){
				func() { keys.Press(key, 0) }, func() { keys.Release(key, 0) },
				func() { keys.SetAxis("stick", float64(random.IntN(3)), 0) }, func() { keys.Move("look", random.Float64(), 0) },
			}[random.IntN(4)]()
		}
		for tick := range loop.Advance(17 * ms).Ticks() {
			want = append(want, eventsOf(keys.Tick(tick)))
			check.NoError(t, recorder.Record(tick, keys.Tick(tick)))
		}
	}
	check.NoError(t, recorder.Close())
	player, err := replay.NewPlayer(&file, game)
	check.NoError(t, err)
	for tick, in := range player.All() {
		check.Equal(t, "the events", eventsOf(in), want[tick.Index])
	}
	check.NoError(t, player.Err())
	check.Equal(t, "ticks", player.NextTick().Index, int64(len(want)))
}

func TestDiffFindsPressesInAnotherOrder(t *testing.T) {
	var files [2]bytes.Buffer
	for i := range files {
		keys := input.NewBuffer[string]()
		keys.Press(actions[i], 0)
		keys.Press(actions[1-i], 0)
		recorder, err := replay.NewRecorder(&files[i], replay.Game[string]{Actions: actions}, replay.Header{})
		check.NoError(t, err)
		tick := check.Loop(t, steady.Config{}).NextTick()
		check.NoError(t, recorder.Record(tick, keys.Tick(tick)))
		check.NoError(t, recorder.Close())
	}
	difference, err := replay.Diff(&files[0], &files[1])
	check.NoError(t, err)
	check.Says(t, fmt.Sprint(difference), "another order")
}
