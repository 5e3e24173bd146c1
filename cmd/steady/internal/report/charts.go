package report

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/steady-go/steady/capture"
)

const (
	plotColumns = 900
	bins        = 60
)

var (
	blue   = color.RGBA{37, 99, 235, 255}
	orange = color.RGBA{234, 88, 12, 255}
	grey   = color.RGBA{228, 231, 236, 255}
)

// charts is what a stream's two pictures show.
type charts struct {
	line      plotter.XYs
	histogram []plotter.HistogramBin
	overflows bool // the last bin also holds all longer frames
}

func newCharts(frames []time.Duration, s *capture.Summary) *charts {
	c := &charts{line: thin(frames)}
	// One stall must not squeeze all other frames into one bin.
	top := max(1.05*Millis(min(s.Max, max(2*s.P95, 2*s.Budget))), 1.05*Millis(s.Budget))
	c.overflows = Millis(s.Max) > top
	for i := range bins {
		c.histogram = append(c.histogram, plotter.HistogramBin{Min: top * float64(i) / bins, Max: top * float64(i+1) / bins})
	}
	for _, frame := range frames {
		c.histogram[int(min(Millis(frame)/top*bins, bins-1))].Weight += 100 / float64(len(frames))
	}
	return c
}

// thin returns the shortest and the longest frame of each column of the plot,
// so that no spike is lost however many frames there are.
func thin(frames []time.Duration) (points plotter.XYs) {
	var now time.Duration
	for column := range slices.Chunk(frames, len(frames)/plotColumns+1) {
		low, high := slices.Index(column, slices.Min(column)), slices.Index(column, slices.Max(column))
		for i, frame := range column {
			if i == low || i == high {
				points = append(points, plotter.XY{X: now.Seconds(), Y: Millis(frame)})
			}
			now += frame
		}
	}
	return points
}

func (e *Entry) framePlot() ([]byte, error) {
	p := newPlot("seconds", "frame time, ms")
	if e.Sampled {
		p.X.Label.Text = "seconds of sampled frames"
	}
	line, err := plotter.NewLine(e.charts.line)
	if err != nil {
		return nil, fmt.Errorf("drawing the frame times: %w", err)
	}
	line.Color, line.Width = blue, 0.8
	p.Add(line)
	p.X.Min, p.Y.Min, p.Y.Max = 0, 0, 1.15*max(e.Max, e.Budget)
	addBudget(p, plotter.XYs{{Y: e.Budget}, {X: p.X.Max, Y: e.Budget}})
	return svg(p, 520)
}

func (e *Entry) histogram() ([]byte, error) {
	p := newPlot("frame time, ms", "% of frames")
	if e.charts.overflows {
		p.X.Label.Text += " (last bar: and longer)"
	}
	p.Add(&plotter.Histogram{Bins: e.charts.histogram, FillColor: blue})
	p.Y.Max *= 1.15
	addBudget(p, plotter.XYs{{X: e.Budget}, {X: e.Budget, Y: p.Y.Max}})
	return svg(p, 300)
}

func addBudget(p *plot.Plot, ends plotter.XYs) {
	line := &plotter.Line{XYs: ends, LineStyle: draw.LineStyle{Color: orange, Width: 1, Dashes: []vg.Length{4, 3}}}
	p.Add(line)
}

func newPlot(x, y string) *plot.Plot {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = x, y
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font.Variant, axis.Tick.Label.Font.Variant = "Sans", "Sans"
		axis.Tick.Marker = plot.TickerFunc(roundTicks)
		axis.Label.TextStyle.Font.Size, axis.Tick.Label.Font.Size = 10, 9
	}
	lines := plotter.NewGrid()
	lines.Vertical.Color, lines.Horizontal.Color = grey, grey
	p.Add(lines)
	return p
}

// roundTicks marks an axis at multiples of 1, 2 or 5 times a power of ten.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	step := math.Pow(10, math.Floor(math.Log10((high-low)/3)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > 7 {
			step *= factor
		}
	}
	for n := math.Ceil(low / step); n*step <= high && len(ticks) < 10; n++ {
		ticks = append(ticks, plot.Tick{Value: n * step, Label: fmt.Sprintf("%.6g", n*step)})
	}
	return ticks
}

func svg(p *plot.Plot, width vg.Length) ([]byte, error) {
	canvas := vgsvg.New(width, 200)
	p.Draw(draw.Crop(draw.New(canvas), 0, -8, 4, -4))
	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		return nil, fmt.Errorf("drawing a chart: %w", err)
	}
	return out.Bytes()[max(bytes.Index(out.Bytes(), []byte("<svg")), 0):], nil
}
