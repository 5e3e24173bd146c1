package interp_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/tool/check"
)

func TestSetLerpMakesAValueFromJSONBlendAgain(t *testing.T) {
	loop := check.Loop(t, steady.Config{TickRate: 10})
	frame := loop.Advance(125 * time.Millisecond) // a quarter of a tick past the first
	saved := interp.New(8.0, interp.Linear)
	for tick := range frame.Ticks() {
		saved.Set(tick, 24)
	}
	data, err := json.Marshal(saved)
	if err != nil {
		t.Fatal(err)
	}
	var loaded interp.Value[float64]
	if err := json.Unmarshal(data, &loaded); err != nil {
		t.Fatal(err)
	}
	check.Equal(t, "with no lerp", loaded.At(frame), 24)
	loaded.SetLerp(interp.Linear)
	check.Equal(t, "with a lerp", loaded.At(frame), 8+(24-8)*0.25)
}
