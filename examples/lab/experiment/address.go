package experiment

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/steady-go/steady/tool/race"
)

// Fragment returns the end of an address that restores the settings, such as
// "#speed?fps=12&framejitter=0&stall=0&scale=1&repeat=true".
func (s Settings) Fragment() string {
	text := "#" + s.Scene.Name + "?"
	for _, c := range Controls() {
		if c.UsedBy(s.Scene) {
			text += fmt.Sprintf("%s=%v&", c.Name, *c.field(&s))
		}
	}
	return text + fmt.Sprint("repeat=", s.Repeat)
}

// Parse returns the settings in a fragment, in upper or lower case. A number goes to its
// control's nearest stop, and whatever is missing or makes no sense has its default.
func Parse(fragment string) Settings {
	name, query, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(fragment), "#"), "?")
	scene, err := race.Find(name)
	if err != nil {
		scene = race.Scenes()[0]
	}
	s := Defaults(scene)
	values, _ := url.ParseQuery(query) // it keeps the pairs that it can read
	for _, c := range Controls() {
		value, err := strconv.ParseFloat(values.Get(c.Name), 64)
		if err == nil && !math.IsNaN(value) && c.UsedBy(scene) {
			*c.field(&s) = nearest(c.Values, value)
		}
	}
	if repeat, err := strconv.ParseBool(values.Get("repeat")); err == nil {
		s.Repeat = repeat
	}
	return s
}

func nearest(stops []float64, value float64) float64 {
	value = min(max(value, stops[0]), stops[len(stops)-1]) // or a huge one is equally far from all
	return slices.MinFunc(stops, func(a, b float64) int { return cmp.Compare(math.Abs(a-value), math.Abs(b-value)) })
}
