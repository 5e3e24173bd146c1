package race

import (
	"fmt"
	"math"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/tool/link"
)

const (
	lapLength = 10.0 // the server's snail crawls this far, and back
	lapSpeed  = 10.0
	// The figures leave out this long after the first snapshot, while a Playback learns
	// the connection.
	settling = time.Second
)

var snapshots = Scene{
	Name:     "snapshots",
	Lesson:   "A server sends its snail's place 20 times a second, and these snapshots come unevenly or never. Drawing the newest stutters. Playback draws a little later, and smoothly.",
	Duration: 4 * time.Second,
	FPS:      []float64{30, 60, 144},
	Online:   true,
	High:     lapLength,
	Headings: []string{"stutter %", "delay ms"},
	Counts:   true,
	Judge: func(s *Snail, frame *steady.Frame) {
		s.ExactX = thereAndBack(lapSpeed * frame.Real.Seconds())
		s.stutter.add(s.snapshots.distance/lapSpeed, frame.Real.Seconds(), s.snapshots.settled(frame))
		s.Figures[0], s.Figures[1] = s.stutter.figures()
	},
	Methods: []Method{
		{Name: "raw", Why: "The snail stands still until a snapshot comes, and then leaps.", Start: func(s *Snail) func(*steady.Frame) {
			var newest snapshot
			return func(frame *steady.Frame) {
				for _, p := range s.receive(frame) {
					if p.Game > newest.Game {
						newest = p
					}
				}
				s.crawl(newest.Distance)
			}
		}},
		{Name: "playback", Right: true, Why: "It draws between two snapshots, just late enough that the next one has come.", Caveat: ranDry, Start: func(s *Snail) func(*steady.Frame) {
			var playback interp.Playback
			history := interp.NewHistory(time.Second, interp.Linear[float64])
			return func(frame *steady.Frame) {
				for _, p := range s.receive(frame) {
					playback.Arrived(p.Game, p.At)
					history.Put(p.Game, p.Distance)
				}
				s.crawl(history.At(playback.At(frame)))
			}
		}},
	},
}

// A snapshot is how far the server's snail had crawled.
type snapshot struct {
	link.Packet
	Distance float64
}

type snapshotNotes struct {
	onTheWay        []link.Packet // in order of arrival
	sent            time.Duration // the server's game time up to which they are known
	firstAt, lastAt time.Duration // of arrivals
	longestGap      time.Duration // between two arrivals
	received        bool
	distance        float64 // as drawn
}

func (n *snapshotNotes) settled(frame *steady.Frame) bool {
	return n.received && frame.Real >= n.firstAt+settling
}

// receive returns the snapshots that have come since the last frame.
func (s *Snail) receive(frame *steady.Frame) (fresh []snapshot) {
	n := &s.snapshots
	for ; n.sent <= frame.Real; n.sent += time.Second {
		n.onTheWay = link.InOrder(append(n.onTheWay, s.network.Send(n.sent, n.sent+time.Second, 1)...))
	}
	for ; len(n.onTheWay) > 0 && n.onTheWay[0].At <= frame.Real; n.onTheWay = n.onTheWay[1:] {
		p := n.onTheWay[0]
		if !n.received {
			n.received, n.firstAt, n.lastAt = true, p.At, p.At
		}
		n.longestGap, n.lastAt = max(n.longestGap, p.At-n.lastAt), p.At
		fresh = append(fresh, snapshot{p, lapSpeed * p.Game.Seconds()})
	}
	return fresh
}

func (s *Snail) crawl(distance float64) { s.snapshots.distance, s.X = distance, thereAndBack(distance) }

func thereAndBack(distance float64) float64 { return math.Abs(math.Remainder(distance, 2*lapLength)) }

func ranDry(s *Snail) string {
	if s.stutter.uneven == 0 {
		return ""
	}
	return fmt.Sprintf("In %d of %.0f frames the snail waited or caught up. Snapshots leave every %d ms, but came up to %d ms apart. "+
		"To hide every such gap, Playback would have to draw later all the time.", s.stutter.uneven, s.stutter.frames, link.Step.Milliseconds(), s.snapshots.longestGap.Milliseconds())
}
