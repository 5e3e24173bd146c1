package race

import (
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
)

var rollback = Scene{
	Name:     "rollback",
	Lesson:   "Two players each hold a key to run, and only the keys cross the network. Both ways give both players the same game. Lockstep pays for the delay by answering your key late, and rollback by correcting the other player.",
	Duration: 5 * time.Second,
	FPS:      []float64{60},
	Online:   true,
	Picture:  Players,
	High:     12,
	Headings: []string{"input delay ms", "rollbacks", "waited ms"},
	Counts:   true,
	Judge: func(s *Snail, frame *steady.Frame) {
		s.ExactX, s.ExactY = placeByKeys(0, frame.Real), placeByKeys(1, frame.Real)
		s.Figures[0], s.Figures[1], s.Figures[2] = s.duel.figures()
	},
	Methods: []Method{
		{Name: "lockstep", Right: true, Why: "A tick runs only when both keys are known. Nothing is guessed, and even your own snail is late.", Caveat: duelCaveat, Start: func(s *Snail) func(*steady.Frame) {
			return func(frame *steady.Frame) {
				config := netplay.Config{Prediction: netplay.Lockstep}
				s.X, s.Y = s.playOnline(config, frame)
			}
		}},
		{Name: "rollback", Right: true, Why: "Your key counts at once and the other's is guessed. After a wrong guess the ticks run again, and that snail jumps.", Caveat: duelCaveat, Start: func(s *Snail) func(*steady.Frame) {
			return func(frame *steady.Frame) {
				config := netplay.Config{} // guesses for up to 250 ms
				s.X, s.Y = s.playOnline(config, frame)
			}
		}},
	},
}

// playOnline plays a frame of a duel, which the first call starts, and returns the
// players' places on the host's screen.
func (s *Snail) playOnline(config netplay.Config, frame *steady.Frame) (yours, theirs float64) {
	if s.duel == nil {
		s.duel = newDuel(config, s.network)
	}
	s.duel.frame(frame.Real)
	return s.duel.shown.Place[0], s.duel.shown.Place[1]
}

func duelCaveat(s *Snail) string {
	if s.duel == nil {
		return ""
	}
	return s.duel.caveat()
}
