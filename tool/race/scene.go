// Package race runs the same small scene by several methods and at several
// frame rates, so that wrong and right ways of using time stand side by side.
package race

import (
	"cmp"
	"embed"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/steady-go/steady"
)

// A Scene is one lesson.
type Scene struct {
	Name    string
	Lesson  string // a sentence or two
	Methods []Method

	Duration       time.Duration // of real time, not counting stalls
	Stall, StallAt time.Duration // the scene's own stall, if any
	FPS            []float64     // its own default frame rates, if any
	Strobe         bool          // compare positions at each frame of the slowest snail
	Ticks          bool          // the tick rate changes it
	Online         bool          // it is played over a simulated network, at a scale of 1

	Picture   Picture
	Low, High float64 // the ends of the track
	Mark      float64 // where to draw a marker line; 0 for none
	MarkWidth float64 // how far the mark reaches beyond that

	// Judge fills in a snail's figures after each frame, under these headings.
	Headings []string
	Counts   bool // the figures are whole numbers
	Judge    func(s *Snail, frame *steady.Frame)
}

// A Picture says what a snail's X and Y are.
type Picture int

// The pictures.
const (
	Track   Picture = iota // X is a place on a track
	Circle                 // X and Y are a point on the unit circle
	Players                // X is this player's place on a track, and Y the other's
)

// A Method is one way to play a scene.
type Method struct {
	Name    string
	Right   bool
	Why     string // a sentence or two on what it does
	OnTicks bool   // its state changes only in ticks
	// Caveat, if set, says why a right method has fallen short, or returns "".
	Caveat func(s *Snail) string
	// Start returns the code that runs in each frame.
	Start func(s *Snail) func(*steady.Frame)
}

// Scenes returns every scene, the default first.
func Scenes() []*Scene {
	return []*Scene{&speed, &together, &accelerate, &jump, &follow, &pause, &orbit, &taps, &wall, &snapshots, &rollback}
}

// Find returns the scene of that name.
func Find(name string) (*Scene, error) {
	var names []string
	for _, scene := range Scenes() {
		if scene.Name == name {
			return scene, nil
		}
		names = append(names, scene.Name)
	}
	return nil, fmt.Errorf("there is no scene %q; choose from %s", name, strings.Join(names, ", "))
}

// stallAt returns when a stall begins in a race of the given length.
func (s *Scene) stallAt(length time.Duration) time.Duration { return cmp.Or(s.StallAt, length/2) }

//go:embed scene_*.go
var sources embed.FS

// Code returns the lines that a method runs in each frame. They are cut from
// the source, so that what is shown is what runs.
func (s *Scene) Code(m Method) string {
	source, _ := sources.ReadFile("scene_" + s.Name + ".go")
	_, code, _ := strings.Cut(string(source), fmt.Sprintf("{Name: %q", m.Name))
	_, code, _ = strings.Cut(strings.ReplaceAll(code, "\r", ""), "return func(")
	_, code, _ = strings.Cut(code, "\n")
	code, _, _ = strings.Cut(code, "\n\t\t\t}\n")
	return regexp.MustCompile(`(?m)^\t{4}| //steady:.*$`).ReplaceAllString(code, "")
}
