package experiment

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/steady-go/steady/internal/tool/check"
	"github.com/steady-go/steady/internal/tool/race"
)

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
			check.Equal(t, name+": looks right", says(c, "too small to see"), false)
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
		{"#jump?fps=60", 0, "too small to see"},
		{"#jump?fps=30", 0, "leaves the scale of 0 to 6 and reaches 10.000"},           // 20 m/s, under 20 m/s²
		{"#follow?fps=2&stall=0", 1, "leaves the scale of 0 to 14 and reaches 90.000"}, // the gap is multiplied by −2 three times
		{"#rollback?fps=2", 1, "longer than the cap"},
		{"#rollback?delay=400", 1, "the other player's own key counts"},
	} {
		card := play(t, Parse(c.fragment))[c.card]
		if !says(card, c.phrase) {
			t.Errorf("%s has the notes %q, want %q", c.fragment, card.Notes, c.phrase)
		}
	}
}
