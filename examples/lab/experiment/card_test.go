package experiment

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/race"
)

func says(c *Card, phrase string) bool { return strings.Contains(strings.Join(c.Notes, " "), phrase) }

func play(t *testing.T, s Settings) []*Card {
	t.Helper()
	cards, err := s.Cards()
	check.NoError(t, err)
	return cards
}

// apart returns the greatest distance between two lanes of the same frames, as a share
// of the picture.
func apart(scene *race.Scene, a, b Lane) (most float64) {
	for i, f := range a.Frames {
		most = max(most, math.Abs(scene.Along(f.X)-scene.Along(b.Frames[i].X)))
	}
	return most
}

func TestAtTheDefaultsEachWrongCardIsPlainlyWrongAndNoRightOneNeedsANote(t *testing.T) {
	for _, scene := range race.Scenes() {
		cards := play(t, Defaults(scene))
		right := cards[len(cards)-1]
		for _, c := range cards {
			name := scene.Name + ", " + c.Method.Name
			if c.Method.Right {
				check.Equal(t, name+": notes", len(c.Notes), 0)
				continue
			}
			gap := apart(scene, c.Lanes[0], right.Lanes[0])
			t.Logf("%s is %.0f%% of the picture from the right snail", name, 100*gap)
			check.Equal(t, name+": a tenth of the picture from the right snail", gap >= 0.1, true)
			check.Equal(t, name+": looks right", says(c, "gets shipped") || says(c, "picture hides"), false)
		}
	}
}

func TestAtTheDefaultsRawSnapshotsStutterAndEachNetplayMethodPaysItsPrice(t *testing.T) {
	cards := play(t, Parse("#snapshots"))
	raw, playback := cards[0].Lanes[0].Last().Figures, cards[1].Lanes[0].Last().Figures
	check.Equal(t, "raw stutters by over 100%, and playback by under 8%", raw[0] > 100 && playback[0] < 8, true)

	cards = play(t, Parse("#rollback"))
	lockstep, rollback := cards[0].Lanes[0].Last().Figures, cards[1].Lanes[0].Last().Figures
	check.Equal(t, "lockstep answers after over 200 ms, and rollback within a frame and a tick", lockstep[0] > 200 && rollback[0] < 34, true)
	leap, other := 0.0, cards[1].Lanes[1].Frames
	for i, f := range other[1:] {
		leap = max(leap, math.Abs(f.X-other[i].X))
	}
	check.Equal(t, "the other player jumps by a tenth of the picture", leap >= 1.2, true)
}

func TestAControlIsEnabledWhereItDoesSomething(t *testing.T) {
	for _, scene := range race.Scenes() {
		usual := play(t, Defaults(scene))
		for _, c := range Controls() {
			if scene.Online && c.Name == "scale" { // it would only hurry the scene's end
				check.Equal(t, scene.Name+": scale is enabled", c.UsedBy(scene), false)
				continue
			}
			s, changes := Defaults(scene), false
			for stop := 0; stop < len(c.Values) && !changes; stop++ {
				c.SetStop(&s, stop)
				changes = !slices.EqualFunc(play(t, s), usual, func(a, b *Card) bool { return reflect.DeepEqual(a.Lanes, b.Lanes) })
			}
			check.Equal(t, scene.Name+": "+c.Name+" is enabled", c.UsedBy(scene), changes)
		}
	}
}

func TestNotesGiveTheirFigures(t *testing.T) {
	for _, c := range []struct {
		fragment string
		card     int
		phrase   string
	}{
		{"#speed?stall=400", 1, "a frame of 483 ms. The cap let 250 ms into the game and dropped 233 ms"},
		{"#wall?ticks=16", 1, "At 16 Hz one tick moves 0.25, and the wall is 0.25 thick"},
		{"#pause?ticks=3", 2, "starts with the next, at 0.667 s"},
		{"#speed?stall=1000&fps=2&scale=2", 1, "a frame of 1500 ms. The cap let 750 ms into the game and dropped 750 ms"},
		{"#wall?fps=20", 1, ""},                  // 50 ms and the stall are just the cap
		{"#follow?fps=20&framejitter=10", 2, ""}, // a drop that would be shown as 0 ms
		{"#pause?fps=2&stall=400&ticks=3&scale=0.125", 2, "ends 0.250 too far"},
		{"#taps?stall=1000", 1, "dropped 783 ms, so your game ends that much after"},
		{"#taps?stall=1000", 1, "you made 4 more"},  // 14 in 2.783 s, and 10 in 2 s
		{"#pause?ticks=3", 2, "ends 0.250 too far"}, // a sixth of a second at 2, and not at 0.5
		{"#pause?fps=2", 1, "does no harm"},         // frames end at 0.5 s and 1 s
		{"#jump?fps=60", 0, "does no harm"},
		{"#jump?fps=2&scale=2", 1, ""},                                                              // it is on the ground in every frame, but never jumped
		{"#jump?ticks=5", 2, "0.100 lower"},                                                         // 10 × 0.1²
		{"#accelerate?fps=500", 0, "at most 0.020 from the exact answer. That is too small to see"}, // 5 × 2 s × dt
		// 6 frames in 25 have a tick, so the stutter is √(25/6 − 1). The oldest tick is 24/25 of 1/120 s old.
		{"#orbit?fps=500&ticks=120", 0, "at most 0.024 from the exact answer, so this small picture hides a stutter of 178%"},
		{"#snapshots?fps=20&delay=0&jitter=0&loss=0", 0, "does no harm"},
		{"#jump?fps=30", 0, "leaves the scale of 0 to 6 and reaches 10.000"},              // 20 m/s, under 20 m/s²
		{"#follow?fps=2&stall=0", 1, "leaves the scale of 0 to 14 and reaches 90.000"},    // the gap is multiplied by −2 three times
		{"#rollback?fps=2", 1, "The cap dropped 2500 ms"},                                 // half of each frame
		{"#rollback?delay=400&stall=400", 1, "Your own key shows only when a frame ends"}, // it is pressed in the stall
		{"#rollback?delay=400", 1, "the other player's own key counts"},
		{"#rollback?delay=400&stall=400", 1, "The trip is longer"},
		{"#rollback?delay=400&stall=400", 1, "The cap dropped 167 ms"},
	} {
		card := play(t, Parse(c.fragment))[c.card]
		if !says(card, c.phrase) || c.phrase == "" && len(card.Notes) > 0 {
			t.Errorf("%s has the notes %q, want %q", c.fragment, card.Notes, c.phrase)
		}
	}
}
