package report

import (
	"slices"
	"testing"
	"time"

	"gonum.org/v1/plot/plotter"

	"github.com/steady-go/steady/internal/tool/check"
)

func TestThinningKeepsASpikeAmongAMillionFrames(t *testing.T) {
	frames := slices.Repeat([]time.Duration{10 * time.Millisecond}, 1_000_000)
	frames[123_456] = 70 * time.Millisecond
	points := thin(frames)
	check.Equal(t, "the spike is kept", slices.Contains(points, plotter.XY{X: 1234.56, Y: 70}), true)
	check.Equal(t, "the points are few", len(points) <= 2*plotColumns, true)
}
