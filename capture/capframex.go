package capture

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"
)

// A capFrameXFile is what is read of CapFrameX's JSON.
type capFrameXFile struct {
	Info struct{ ProcessName string }
	Runs []struct {
		CaptureData struct{ MsBetweenPresents, MsBetweenDisplayChange []jsonMillis }
	}
}

// jsonMillis is a time, or −1 for null and for the "NaN" that CapFrameX writes.
type jsonMillis float64

func (m *jsonMillis) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(bytes.Trim(text, `"`)), 64)
	switch {
	case math.IsNaN(value) || string(text) == "null":
		value = -1
	case err != nil || value < 0 || value > float64(maxFrame/time.Millisecond):
		return fmt.Errorf("%.40s is not a frame time in milliseconds", text)
	}
	*m = jsonMillis(value)
	return nil
}

func readCapFrameX(in *lines) ([]Stream, error) {
	var file capFrameXFile
	text, err := io.ReadAll(io.LimitReader(in.text, maxJSON+1))
	if err != nil {
		return nil, fmt.Errorf("capture: reading: %w", err)
	}
	if len(text) > maxJSON {
		return nil, fmt.Errorf("%w in the first 256 MB, the limit for JSON; export the capture as CSV", ErrNotCapture)
	}
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, fmt.Errorf("%w: this JSON is damaged, or is not CapFrameX's: %w", ErrNotCapture, err)
	}
	r := newReader(in, newLayout(CapFrameX, 0))
	r.unit = time.Millisecond
	b := r.addBuilder("")
	b.Application = file.Info.ProcessName
	hasShown := true
	for _, run := range file.Runs {
		frames, shown := run.CaptureData.MsBetweenPresents, run.CaptureData.MsBetweenDisplayChange
		hasShown = hasShown && len(shown) == len(frames)
		for i, frame := range frames {
			if frame < 0 {
				r.missing++
				continue
			}
			if err := r.addFrame(b, float64(frame)); err != nil {
				return nil, err
			}
			if hasShown {
				b.addShown(float64(shown[i]))
			}
		}
	}
	if r.count == 0 {
		return nil, fmt.Errorf("%w: the only JSON that is read is CapFrameX's, with Runs, CaptureData and MsBetweenPresents", ErrNotCapture)
	}
	if !hasShown {
		b.Shown = nil
	}
	if len(file.Runs) > 1 {
		b.note("The file's %d runs were joined.", len(file.Runs))
	}
	return r.streams(0)
}
