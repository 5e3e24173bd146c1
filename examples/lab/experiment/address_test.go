package experiment

import (
	"testing"

	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/race"
)

func TestAnAddressRestoresEverySetting(t *testing.T) {
	for _, scene := range race.Scenes() {
		check.Equal(t, "a bare scene", Parse("#"+scene.Name), Defaults(scene))
		for s := range sweep(scene) {
			s.Repeat = s.FPS > 30
			check.Equal(t, s.Fragment(), Parse(s.Fragment()), s)
		}
	}
}

func TestABadAddressFallsBackToStopsOfTheControls(t *testing.T) {
	const speed = "#speed?fps=12&framejitter=0&stall=0&scale=1&repeat=true"
	for bad, want := range map[string]string{
		"":                                 speed,
		"#SPEED?FPS=12&Repeat=TRUE":        speed,
		"#Wall?Stall=0":                    "#wall?fps=30&framejitter=0&stall=0&ticks=50&scale=1&repeat=true",
		"#<script>":                        speed,
		"#speed?fps=NaN&scale=%zz&stall":   speed,
		"#speed?ticks=2&loss=50&repeat=no": speed,
		"#speed?fps=59&scale=0.3":          "#speed?fps=60&framejitter=0&stall=0&scale=0.25&repeat=true",
		"#wall?fps=1e300&ticks=-4&scale=0&stall=Inf&%=1&repeat=0": "#wall?fps=500&framejitter=0&stall=1000&ticks=2&scale=0.125&repeat=false",
	} {
		check.Equal(t, bad, Parse(bad).Fragment(), want)
	}
	check.Equal(t, "controls that are not used", Parse("#speed?ticks=2&loss=50"), Parse(speed))
}

func TestEveryDefaultIsAStopOfItsControl(t *testing.T) {
	for _, scene := range race.Scenes() {
		for _, c := range Controls() {
			check.Equal(t, scene.Name+": "+c.Name+" is at a stop", c.Stop(Defaults(scene)) >= 0, true)
		}
	}
}
