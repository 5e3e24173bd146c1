package timer_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/steady-go/steady/timer"
	"github.com/steady-go/steady/tool/check"
)

func TestSetEaseMakesATweenFromJSONEaseAgain(t *testing.T) {
	saved := timer.NewTween(8.0, 24, time.Second, timer.Quad)
	saved.Advance(250 * ms)
	data, err := json.Marshal(saved)
	if err != nil {
		t.Fatal(err)
	}
	var loaded timer.Tween[float64]
	if err := json.Unmarshal(data, &loaded); err != nil {
		t.Fatal(err)
	}
	check.Equal(t, "with no ease", loaded.Value(), 8+(24-8)*0.25)
	loaded.SetEase(timer.Quad)
	check.Equal(t, "with an ease", loaded.Value(), 8+(24-8)*0.25*0.25)
}
