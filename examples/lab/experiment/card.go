package experiment

import (
	"fmt"
	"slices"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/tool/race"
)

// A Card is one method, played to the end of its scene. The page shows it frame by frame.
type Card struct {
	Scene    *race.Scene
	Method   race.Method
	Headings []string
	// Lanes are your computer and the ideal one, or else the two players on your screen.
	Lanes [2]Lane
	// Notes say what needs explaining at these settings: why a right method falls short,
	// or why a wrong one looks right.
	Notes []string
}

// A Lane is one snail's run.
type Lane struct {
	Label  string
	Frames []Frame // the first is the start, at time 0
}

// A Frame is what a lane showed from one moment on.
type Frame struct {
	Real, Game     time.Duration
	Dropped        time.Duration // to the nearest millisecond
	X, Y           float64
	ExactX, ExactY float64
	Figures        []float64 // under the scene's headings; nil in a lane with none
}

// Cards plays each of the scene's methods.
func (s Settings) Cards() ([]*Card, error) {
	var cards []*Card
	for _, method := range s.Scene.Methods {
		card, err := s.card(method)
		if err != nil {
			return nil, err
		}
		cards = append(cards, card)
	}
	return cards, nil
}

func (s Settings) card(method race.Method) (*Card, error) {
	c := &Card{Scene: s.Scene, Method: method, Headings: s.Scene.Headings}
	if !s.Scene.Online {
		c.Headings = slices.Concat([]string{"game time"}, c.Headings)
	}
	yours, snail, err := record(s.yours(), s.Scene, method)
	if err != nil {
		return nil, err
	}
	if s.Scene.Picture == race.Players {
		c.Lanes = [2]Lane{{"you", yours}, {"the other player, on your screen", otherPlayer(yours)}}
	} else {
		ideal, _, err := record(s.ideal(yours[len(yours)-1].Real-snail.Loop.Stats().Dropped), s.Scene, method)
		if err != nil {
			return nil, err
		}
		c.Lanes = [2]Lane{{"yours", yours}, {"ideal", ideal}}
	}
	c.Notes = c.notes(snail)
	return c, nil
}

func record(computer race.Computer, scene *race.Scene, method race.Method) (frames []Frame, snail *race.Snail, err error) {
	frames = []Frame{start(scene)}
	snail, err = computer.Play(scene, method, func(s *race.Snail, frame *steady.Frame) {
		frames = append(frames, Frame{frame.Real, frame.Time, frame.Dropped.Round(time.Millisecond), s.X, s.Y, s.ExactX, s.ExactY, slices.Clone(s.Figures)})
	})
	return frames, snail, err
}

// start returns what a lane shows before its first frame.
func start(scene *race.Scene) Frame {
	f := Frame{Figures: make([]float64, len(scene.Headings))}
	if scene.Picture == race.Circle {
		f.Y, f.ExactY = 1, 1
	}
	return f
}

func otherPlayer(yours []Frame) []Frame {
	frames := make([]Frame, len(yours))
	for i, f := range yours {
		frames[i] = Frame{Real: f.Real, X: f.Y, ExactX: f.ExactY}
	}
	return frames
}

// Length returns the real time that the scene takes.
func (c *Card) Length() time.Duration { return c.Lanes[0].Last().Real }

// Last returns the frame that ends the scene.
func (l Lane) Last() Frame { return l.Frames[len(l.Frames)-1] }

// Cells returns a frame's row of the table, under the card's Headings.
func (c *Card) Cells(f Frame) (cells []string) {
	if !c.Scene.Online {
		cells = append(cells, fmt.Sprintf("%.3f s", f.Game.Seconds()))
	}
	for _, figure := range f.Figures {
		cells = append(cells, c.Scene.Format(figure))
	}
	return cells
}
