package capture

import (
	"errors"
	"fmt"
	"time"
)

const (
	maxFrames   = 20_000_000
	maxStreams  = 4096
	maxJSON     = 256 << 20
	maxLine     = 64 << 10
	maxPreamble = 200
	maxFrame    = 24 * time.Hour
	maxTotal    = 100 * 365 * 24 * time.Hour // of a stream, so that sums cannot overflow
)

// A Format is a kind of capture file.
type Format string

// The formats that are read.
const (
	Steady      Format = "steady"
	PresentMon  Format = "PresentMon" // and the CSV of OCAT, CapFrameX and FrameView, which have its columns
	CapFrameX   Format = "CapFrameX"  // its JSON
	FRAPS       Format = "FRAPS"
	Afterburner Format = "Afterburner"
	MangoHud    Format = "MangoHud"
	Plain       Format = "plain"
)

// A Stream is the frames of one window of one program.
type Stream struct {
	Format Format
	// These are as the file has them, or empty. They may hold any characters.
	Application, ProcessID, SwapChain string

	// Frames are the frame times that the program measured, or samples of them.
	Frames []time.Duration
	// Shown is the time that each took on the screen, with 0 for one that was
	// never shown. It is nil if the file does not say.
	Shown []time.Duration
	// Lines has the line of the file on which each frame is, from 1. It is nil for JSON.
	Lines []int32
	// Generated is how many more frames a driver made up and showed. Their time
	// counts toward the program's next frame.
	Generated int
	// SampleEvery is not 0 if the log holds only one sample in each such period,
	// so that stalls between them are invisible.
	SampleEvery time.Duration
	// SampledFPS is the mean of the frame rates that such a log gives, if each
	// counts the frames of a period and is not one frame's. Otherwise it is 0.
	SampledFPS float64
	// Notes say what was assumed or left out, for people.
	Notes []string

	// shownAfter is set if Shown is how long each frame stayed, as in PresentMon's
	// DisplayedTime. The other columns give how long the picture before it stayed.
	shownAfter bool
}

// Why a file could not be read, for [errors.Is]. See also [LineError].
var (
	ErrNotCapture = errors.New("capture: found no frame times")
	// ErrUnit means that [Read] must be given the unit.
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
