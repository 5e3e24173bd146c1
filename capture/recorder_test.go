package capture_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/capture"
	"github.com/steady-go/steady/tool/check"
)

func TestARecordingIsInTheDocumentedFormatAndSurvivesACrash(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var file bytes.Buffer
		recorder := capture.NewRecorder(&file)
		clock := new(steady.ManualClock)
		loop := check.Loop(t, steady.Config{TickRate: 50, FrameRate: 50, Clock: clock})
		for _, work := range []time.Duration{4 * ms, 300*ms + 1, 0} {
			recorder.Record(loop.Next())
			clock.Advance(work)
		}
		time.Sleep(250 * ms)
		synctest.Wait()
		check.Equal(t, "the file before Close", file.String(), `frame,delta_ms,work_ms,wait_ms,ticks,dropped_ms
1,20.000000,4.000000,16.000000,1,0.000000
2,300.000001,300.000001,0.000000,12,50.000001
`)
		check.NoError(t, errors.Join(recorder.Close(), recorder.Close()))
	})
}

func TestABlockedWriterStallsNoFrameAndLosesNone(t *testing.T) {
	r, w := io.Pipe()
	recorder, loop := capture.NewRecorder(w), check.Loop(t, steady.Config{})
	var frames []time.Duration
	for i := range 20000 {
		frames = append(frames, 16*ms+time.Duration(i%97))
		recorder.Record(loop.Advance(frames[i]))
	}
	go func() { w.CloseWithError(recorder.Close()) }()
	streams, err := capture.Read(r, 0)
	check.NoError(t, err)
	check.Equal(t, "the frames are the same", slices.Equal(streams[0].Frames, frames), true)
}

func TestRecordingAllocatesNothing(t *testing.T) {
	recorder, loop := capture.NewRecorder(io.Discard), check.Loop(t, steady.Config{})
	check.NoAllocs(t, func() { recorder.Record(loop.Advance(16 * ms)) })
	check.NoError(t, recorder.Close())
}

func TestAFailedWriteIsReported(t *testing.T) {
	r, w := io.Pipe()
	r.CloseWithError(io.ErrNoProgress)
	check.Equal(t, "the cause is kept", errors.Is(capture.NewRecorder(w).Close(), io.ErrNoProgress), true)
}

func TestARecordingThatStartsLateLeavesItsFirstTicksEmpty(t *testing.T) {
	var file strings.Builder
	recorder, loop := capture.NewRecorder(&file), check.Loop(t, steady.Config{})
	loop.Advance(time.Second)
	recorder.Record(loop.Advance(20 * ms))
	check.NoError(t, recorder.Close())
	check.Says(t, file.String(), "\n1,20.000000,20.000000,0.000000,,0.000000\n")
}
