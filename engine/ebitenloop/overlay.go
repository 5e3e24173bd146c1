package ebitenloop

import (
	"fmt"
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

const (
	graphFrames = 180
	graphHeight = 40
	graphTop    = 50 * time.Millisecond
	textHeight  = 36
)

// An Overlay draws a graph of frame times with the frame and tick rates, in a
// box of 188 by 80 pixels. Any Ebitengine game can use one, on steady or not.
// The zero value draws in the top left corner.
type Overlay struct {
	X, Y int

	times  [graphFrames]time.Duration
	next   int
	last   time.Time
	ticks  int
	frames int
	span   time.Duration // real time over which frames and ticks were counted
	worst  time.Duration
	mean   time.Duration // of the previous second; much longer frames are highlighted
	text   string
}

// Tick counts one tick. Call it in each Tick, or in each Update of a stock game.
func (o *Overlay) Tick() { o.ticks++ }

// Draw counts one frame and draws the overlay. Call it last in each Draw.
func (o *Overlay) Draw(screen *ebiten.Image) {
	now := time.Now()
	if !o.last.IsZero() {
		o.add(now.Sub(o.last))
	}
	o.last = now

	left, bottom := float32(o.X+4), float32(o.Y+textHeight+graphHeight)
	fill(screen, float32(o.X), float32(o.Y), graphFrames+8, textHeight+graphHeight+4, color.RGBA{12, 16, 28, 200})
	for i := range graphFrames {
		d := o.times[(o.next+i)%graphFrames]
		bar := color.RGBA{120, 220, 140, 255}
		if o.mean > 0 && d > o.mean+o.mean/2 {
			bar = color.RGBA{255, 150, 70, 255}
		}
		fill(screen, left+float32(i), bottom-heightOf(d), 1, heightOf(d), bar)
	}
	fill(screen, left, bottom-heightOf(time.Second/60), graphFrames, 1, color.RGBA{110, 110, 110, 110})
	ebitenutil.DebugPrintAt(screen, o.text, o.X+4, o.Y+1)
}

func heightOf(d time.Duration) float32 {
	return graphHeight * float32(min(d, graphTop)) / float32(graphTop)
}

func (o *Overlay) add(d time.Duration) {
	o.times[o.next], o.next = d, (o.next+1)%graphFrames
	o.frames++
	o.span += d
	o.worst = max(o.worst, d)
	if seconds := o.span.Seconds(); seconds >= 1 {
		o.text = fmt.Sprintf("%.1f fps  %.0f ticks/s\nmean %.1f ms  worst %.1f ms",
			float64(o.frames)/seconds, float64(o.ticks)/seconds, 1000*seconds/float64(o.frames), 1000*o.worst.Seconds())
		o.mean = o.span / time.Duration(o.frames)
		o.frames, o.ticks, o.span, o.worst = 0, 0, 0, 0
	}
}

// fill draws a rectangle as a wide line. Ebitengine renamed its own function for that in 2.9.
func fill(screen *ebiten.Image, x, y, width, height float32, c color.Color) {
	vector.StrokeLine(screen, x, y+height/2, x+width, y+height/2, height, c, false)
}
