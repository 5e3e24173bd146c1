package wait

import (
	"testing"
	"time"
)

// Ringing sets the ticker to a nanosecond. Left so, it would keep a core busy.
func TestARungAlarmLeavesNoTickerRunning(t *testing.T) {
	var alarm Alarm
	alarm.Start(time.Now())
	defer alarm.Stop()
	for range 200 {
		done := make(chan struct{})
		go func() { alarm.Ring(); close(done) }()
		alarm.Sleep(0, Forever, 0, func() {})
		<-done
		select {
		case <-alarm.ticker.C:
			t.Fatal("the ticker still fires")
		default:
		}
	}
}
