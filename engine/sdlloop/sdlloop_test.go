package sdlloop

import (
	"math"
	"testing"
	"time"

	"github.com/steady-go/steady/tool/check"
)

func TestStampsStayOnTheTimelineWhenTheyWrap(t *testing.T) {
	const ms = time.Millisecond
	uptime := (1<<32 + 5) * ms
	line := timeline{ticks: 5, now: uptime, at: uptime - 50*ms}
	check.Equal(t, "an event that the fetch queued", line.place(6), uptime-50*ms)
	check.Equal(t, "one from before the wrap", line.place(math.MaxUint32-9), uptime-15*ms)
	check.Equal(t, "one from after it", line.place(2), uptime-3*ms)
	check.Equal(t, "a fresh one, which keeps its order", line.place(5), uptime-3*ms)
}
