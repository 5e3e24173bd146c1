// Package capture records, reads and analyses frame times.
//
// A [Recorder] writes a running loop's frames as CSV. [Read] takes those files,
// the captures of PresentMon, OCAT, CapFrameX, FrameView and MangoHud, and plain
// columns of frame times, and tells them apart by itself. [Analyze] sums a
// stream up. To run a game on a player's frame times, give a stream's Frames to
// steadytest.Repeat.
//
// # Limits
//
// A file is read as a stream, and 16 bytes are kept for each frame. It may have
// up to 20 million frames in 4,096 streams, lines of up to 64 kB, a header within
// its first 200 lines that are not blank, and frames of up to a day.
package capture

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

const (
	maxFrames   = 20_000_000
	maxStreams  = 4096
	maxLine     = 64 << 10
	maxPreamble = 200
	maxFrame    = 24 * time.Hour
	maxTotal    = 100 * 365 * 24 * time.Hour // of a stream, so that sums cannot overflow
)

// A Format is a kind of capture file.
type Format string

// The formats that are read.
const (
	Steady     Format = "steady"
	PresentMon Format = "PresentMon" // and OCAT, CapFrameX and FrameView, which write its columns
	MangoHud   Format = "MangoHud"
	Plain      Format = "plain"
)

// A Stream is the frames of one window of one program.
type Stream struct {
	Format Format
	// These are as the file has them, or empty. They may hold any characters.
	Application, ProcessID, SwapChain string

	// Frames are the frame times that the program measured.
	Frames []time.Duration
	// Shown is the time that each took on the screen, with 0 for one that was
	// never shown. It is nil if the file does not say.
	Shown []time.Duration
	// SampleEvery is not 0 if the log holds only one frame in each such period,
	// so that stalls between them are invisible.
	SampleEvery time.Duration
	// Notes say what was assumed or left out, for people.
	Notes []string
}

// Is reports whether process is the stream's application, with or without
// ".exe", its process ID or its swap chain, in any letter case.
func (s *Stream) Is(process string) bool {
	for _, name := range []string{s.Application, strings.TrimSuffix(strings.ToLower(s.Application), ".exe"), s.ProcessID, s.SwapChain} {
		if name != "" && strings.EqualFold(name, process) {
			return true
		}
	}
	return false
}

// Why a file could not be read, for [errors.Is]. See also [LineError].
var (
	ErrNotCapture = errors.New("capture: found no frame times")
	// ErrUnit is settled by giving [Read] the unit.
	ErrUnit = errors.New("capture: the unit of the frame times is not clear")
)

// A LineError is a fault at one place in a file.
type LineError struct {
	Line, Column int // from 1; Column counts cells
	Problem      string
}

// Error names the place and the problem.
func (e *LineError) Error() string {
	return fmt.Sprintf("capture: line %d, column %d: %s", e.Line, e.Column, e.Problem)
}
