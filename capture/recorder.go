package capture

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
	"sync"
	"time"

	"github.com/steady-go/steady"
)

const (
	header     = "frame,delta_ms,work_ms,wait_ms,ticks,dropped_ms\n"
	flushEvery = 250 * time.Millisecond // what a crash can lose
	usualRows  = 4096                   // wait for the writer with no allocation
	maxRows    = 1 << 20
)

// A Recorder writes a loop's frames as CSV. A frame never waits for the writer: a
// goroutine does the writing, four times a second, until [Recorder.Close]. A file that
// a crash cuts short can still be read.
type Recorder struct {
	ticks   int64 // the count at the previous frame
	started bool

	mu      sync.Mutex
	waiting []row
	lost    int

	hurry, stop, done chan struct{}
	stopping          sync.Once
	err               error // the writer's; read after done
}

type row struct {
	index, ticks           int64
	delta, waited, dropped time.Duration
}

// NewRecorder starts a capture on w, which needs no buffer.
func NewRecorder(w io.Writer) *Recorder {
	r := &Recorder{
		waiting: make([]row, 0, usualRows),
		hurry:   make(chan struct{}, 1), stop: make(chan struct{}), done: make(chan struct{}),
	}
	go r.write(bufio.NewWriterSize(w, 64<<10), make([]row, 0, usualRows), make([]byte, 0, 256), time.NewTicker(flushEvery))
	return r
}

// Record adds a frame. Call it in every frame, after the ticks. It allocates
// only if the writer falls 4,096 frames behind. If it falls a million behind,
// frames are left out and Close says so.
func (r *Recorder) Record(frame *steady.Frame) {
	next := row{frame.Index, frame.TickCount() - r.ticks, time.Duration(math.Round(frame.RealDt * 1e9)), frame.Waited, frame.Dropped}
	if !r.started && frame.Index > 0 {
		next.ticks = -1
	}
	r.ticks, r.started = frame.TickCount(), true
	if next.index == 0 && next.delta == 0 { // it only started the clock
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.waiting) == maxRows {
		r.lost++
		return
	}
	r.waiting = append(r.waiting, next)
	if len(r.waiting) == usualRows/4 {
		select {
		case r.hurry <- struct{}{}:
		default:
		}
	}
}

// Close writes what is left, and returns the first error of the capture. It
// does not close the writer.
func (r *Recorder) Close() error {
	r.stopping.Do(func() { close(r.stop) })
	<-r.done
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.err != nil:
		return fmt.Errorf("capture: writing: %w", r.err)
	case r.lost > 0:
		return fmt.Errorf("capture: %d frames were left out, as the writer was too slow; write to a faster disk", r.lost)
	}
	return nil
}

func (r *Recorder) write(out *bufio.Writer, rows []row, text []byte, ticker *time.Ticker) {
	defer close(r.done)
	defer ticker.Stop()
	_, _ = out.WriteString(header) // a bufio.Writer keeps its first error for Flush
	for stopped := false; !stopped; {
		select {
		case <-ticker.C:
		case <-r.hurry:
		case <-r.stop:
			stopped = true
		}
		r.mu.Lock()
		rows, r.waiting = r.waiting, rows[:0]
		r.mu.Unlock()
		for _, row := range rows {
			text = row.appendTo(text[:0])
			_, _ = out.Write(text)
		}
		r.err = out.Flush()
	}
}

func (r row) appendTo(text []byte) []byte {
	text = strconv.AppendInt(text, r.index, 10)
	text = appendMillis(appendMillis(appendMillis(text, r.delta), max(r.delta-r.waited, 0)), r.waited)
	text = append(text, ',')
	if r.ticks >= 0 {
		text = strconv.AppendInt(text, r.ticks, 10)
	}
	return append(appendMillis(text, r.dropped), '\n')
}

// appendMillis writes a cell that keeps every nanosecond.
func appendMillis(text []byte, d time.Duration) []byte {
	text = strconv.AppendInt(append(text, ','), int64(d/time.Millisecond), 10)
	point := len(text)
	text = strconv.AppendInt(text, int64(time.Millisecond+d%time.Millisecond), 10) // a 1, and six digits
	text[point] = '.'
	return text
}
