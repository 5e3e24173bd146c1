// Package link simulates a server's snapshots on their way to a client, and
// measures the pictures that the client draws from them.
package link

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/interp"
)

// The server sends 20 snapshots a second, and the client draws 60 frames.
const (
	Step      = 50 * time.Millisecond
	FrameRate = 60
)

// A Packet is a snapshot of a game time, and when it arrives.
type Packet struct{ Game, At time.Duration }

// A Path delays each packet by Delay ± Jitter, but never by less than 0, and loses a share of them.
type Path struct {
	Delay, Jitter time.Duration
	Loss          float64
}

// Send returns the packets that arrive of those sent in a stretch of time.
func (p Path) Send(from, until time.Duration, seed uint64) (packets []Packet) {
	random := rand.New(rand.NewPCG(seed, uint64(from)))
	for game := from; game < until; game += Step {
		at := game + max(p.Delay-p.Jitter+time.Duration(random.Int64N(int64(2*p.Jitter)+1)), 0)
		if random.Float64() >= p.Loss {
			packets = append(packets, Packet{game, at})
		}
	}
	return packets
}

// InOrder sorts packets by their arrival.
func InOrder(packets []Packet) []Packet {
	slices.SortStableFunc(packets, func(a, b Packet) int { return cmp.Compare(a.At, b.At) })
	return packets
}

// A Chooser picks the game time to draw, as an interp.Playback does.
type Chooser interface {
	Arrived(game, at time.Duration)
	At(*steady.Frame) time.Duration
}

// A Picture is what one frame showed of an entity whose place is its game time.
type Picture struct{ Real, Shown time.Duration }

// FrameTime returns the real time of a frame.
func FrameTime(frame int) time.Duration { return time.Duration(frame) * time.Second / FrameRate }

// Watch draws the entity through an interp.History that holds when it runs dry.
func Watch(c Chooser, packets []Packet, length time.Duration) (pictures []Picture) {
	history := interp.NewHistory(time.Second, interp.Linear[float64])
	packets = InOrder(packets)
	for i := 0; FrameTime(i) < length; i++ {
		frame := steady.Frame{Real: FrameTime(i)}
		for ; len(packets) > 0 && packets[0].At <= frame.Real; packets = packets[1:] {
			c.Arrived(packets[0].Game, packets[0].At)
			history.Put(packets[0].Game, float64(packets[0].Game))
		}
		pictures = append(pictures, Picture{frame.Real, time.Duration(math.Round(history.At(c.At(&frame))))})
	}
	return pictures
}

// A Score sums up pictures.
type Score struct {
	MeanAge, HighAge time.Duration // HighAge is the 99th percentile
	OffSpeed         float64       // the share of frames that are over 10% off
	Backward, Jumps  int           // a jump is a step of over 100 ms
}

// Judge scores the pictures in a stretch of real time.
func Judge(pictures []Picture, from, until time.Duration) (s Score) {
	var ages []time.Duration
	for i, p := range pictures[1:] {
		if p.Real < from || p.Real >= until {
			continue
		}
		ages = append(ages, p.Real-p.Shown)
		s.MeanAge += p.Real - p.Shown
		step, elapsed := p.Shown-pictures[i].Shown, p.Real-pictures[i].Real
		if (step - elapsed).Abs() > elapsed/10 {
			s.OffSpeed++
		}
		if step < 0 {
			s.Backward++
		}
		if step > 100*time.Millisecond {
			s.Jumps++
		}
	}
	slices.Sort(ages)
	s.MeanAge, s.HighAge, s.OffSpeed = s.MeanAge/time.Duration(len(ages)), ages[len(ages)*99/100], s.OffSpeed/float64(len(ages))
	return s
}
