package ebitenloop

import (
	"image/color"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
)

const (
	noticeSeconds, linkSeconds = 4, 15
	letterWidth, lineHeight    = 6, 16 // of Ebitengine's built-in font
	minNoticeWidth             = 400   // in pixels, below which the letters are not enlarged
)

// A notice is a few words for the player, at the foot of the screen.
type notice struct {
	text    string
	left    float64 // seconds for which it is shown
	lasting string  // is shown in its place, for as long as it is set

	picture *ebiten.Image // of drawn
	drawn   string
}

func (n *notice) say(text string) { n.text, n.left = text, noticeSeconds }

func (n *notice) shown() string {
	if n.lasting == "" && n.left > 0 {
		return n.text
	}
	return n.lasting
}

func (n *notice) draw(screen *ebiten.Image) {
	text := n.shown()
	if text == "" {
		return
	}
	size := screen.Bounds().Size()
	scale := max(size.X/minNoticeWidth, 1)
	lines := wrap(text, max(size.X/scale/letterWidth-1, 1))
	if text = strings.Join(lines, "\n"); text != n.drawn {
		longest := slices.MaxFunc(lines, func(a, b string) int { return len(a) - len(b) })
		n.picture, n.drawn = ebiten.NewImage((len(longest)+1)*letterWidth, len(lines)*lineHeight), text
		n.picture.Fill(color.RGBA{12, 16, 28, 230})
		ebitenutil.DebugPrintAt(n.picture, text, 2, 0)
	}
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(float64(scale), float64(scale))
	options.GeoM.Translate(0, float64(size.Y-scale*n.picture.Bounds().Dy()))
	screen.DrawImage(n.picture, &options)
}

// wrap breaks text into lines of up to width letters, between words where it can.
func wrap(text string, width int) (lines []string) {
	for line := range strings.SplitSeq(text, "\n") {
		for len(line) > width {
			end := strings.LastIndexByte(line[:width+1], ' ')
			if end <= 0 {
				end = width
			}
			lines, line = append(lines, line[:end]), strings.TrimPrefix(line[end:], " ")
		}
		lines = append(lines, line)
	}
	return lines
}
