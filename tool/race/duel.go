package race

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/link"
	"github.com/steady-go/steady/tool/match"
)

const (
	duelTickRate = 60
	warmUp       = 2 * duelTickRate // ticks played before the scene, so that the sessions know the round trip
	noticeable   = 50 * time.Millisecond
)

// A duel is two netplay sessions on a simulated network. The host draws the snail's
// frames, and the guest an even 60 a second.
type duel struct {
	match   *match.Match[duelWorld, int]
	host    *match.Machine[duelWorld, int]
	guesses bool // it is not in lockstep
	err     error

	start, now    time.Duration // the scene's start on the match's clock, and the time since
	shown         duelWorld
	waited, ahead time.Duration // for the guest
	dropped       time.Duration // by the host's cap
	inputDelay    time.Duration // summed over the host's presses
	rollbacks     int64
}

func newDuel(config netplay.Config, path link.Path) *duel {
	d := &duel{match: match.New(duelGame(), match.Network{Delay: path.Delay, Jitter: path.Jitter, Loss: path.Loss}, 1)}
	d.guesses = config.Prediction != netplay.Lockstep
	d.err = d.connect(config)
	return d
}

func (d *duel) connect(config netplay.Config) error {
	m := d.match
	config.AbsentAfter = netplay.Forever
	for range 2 {
		if _, err := m.Add(config, 1); err != nil {
			return err
		}
	}
	d.host = m.Machines[0]
	if !m.RunUntil(time.Minute, func() bool { return d.host.Session.Confirmed() >= warmUp }) {
		return cmp.Or(m.Err(), errors.New("the players never met"))
	}
	m.Run(d.host.NextFrame - m.Now) // so that the scene starts with a frame of the host's
	d.start, d.shown = m.Now, *d.host.Session.World()
	for player, machine := range m.Machines {
		d.script(player, machine)
	}
	d.host.After = func(frame *steady.Frame) { d.dropped += frame.Dropped }
	return m.Err()
}

// script has a player press and release the key, with exact timestamps.
func (d *duel) script(player int, machine *match.Machine[duelWorld, int]) {
	keys, press, down := machine.Keys[0], 0, false
	machine.Before = func(*steady.Frame) {
		for {
			at := d.start + pressTime(player, press)
			switch {
			case !down && at <= d.match.Now:
				keys.Press(runKey, machine.RealAt(at))
			case down && at+holdLength <= d.match.Now:
				keys.Release(runKey, machine.RealAt(at+holdLength))
				press++
			default:
				return
			}
			down = !down
		}
	}
}

// frame plays up to a frame of the host's, at a time since the start.
func (d *duel) frame(now time.Duration) {
	if d.err != nil {
		return
	}
	rollbacks, dropped := d.host.Session.Stats().Rollbacks, d.dropped
	d.host.NextFrame = d.start + now
	d.match.Run(now - d.now)
	world := d.host.Session.World()
	for press := d.shown.Presses[0]; press < world.Presses[0]; press++ {
		d.inputDelay += now - pressTime(0, press)
	}
	d.countWait(now-d.now-(d.dropped-dropped), world.Time-d.shown.Time)
	d.rollbacks += d.host.Session.Stats().Rollbacks - rollbacks
	d.now, d.shown, d.err = now, *world, d.match.Err()
}

// countWait adds up the real time in which the host's game did not go on. A frame may
// be up to a tick ahead of its world with no wait.
func (d *duel) countWait(elapsed, played time.Duration) {
	const tick = time.Second / duelTickRate
	d.ahead = max(d.ahead+elapsed-played, -tick)
	d.waited += max(d.ahead-tick, 0)
	d.ahead = min(d.ahead, tick)
}

// figures returns the mean time from the host's press to the frame that shows it, its
// rollbacks, and the real time that its game lost to waiting and to the cap. A press that
// has not shown yet counts with its time so far.
func (d *duel) figures() (inputDelay, rollbacks, waited float64) {
	sum, presses := d.inputDelay, d.shown.Presses[0]
	for ; pressTime(0, presses) < d.now; presses++ {
		sum += d.now - pressTime(0, presses)
	}
	return 1000 * sum.Seconds() / float64(max(presses, 1)), float64(d.rollbacks), 1000 * (d.waited + d.dropped).Seconds()
}

// caveat has a sentence for each thing that held the game or a key back.
func (d *duel) caveat() string {
	if d.err != nil {
		return fmt.Sprintf("The match ended early: %v.", d.err)
	}
	var causes []string
	say := func(format string, ms float64) { causes = append(causes, fmt.Sprintf(format, ms)) }
	if delay := d.match.Machines[1].Session.Stats().Delay; d.guesses && delay > 2*noticeable {
		say("The trip is longer than guessing may hide, so the other player's own key counts %.0f ms late.", 1000*delay.Seconds())
	}
	if delay, _, _ := d.figures(); d.guesses && delay > 1000*noticeable.Seconds() {
		say("Your own key shows only when a frame ends, %.0f ms later on average.", delay)
	}
	if d.dropped > 0 {
		say("The cap dropped %.0f ms of your frames, which counts as waiting.", 1000*d.dropped.Seconds())
	}
	if d.waited >= noticeable || d.dropped > 0 && d.waited >= time.Millisecond { // so that the two add up to the figure
		say("Your game waited %.0f ms for the other player's key.", 1000*d.waited.Seconds())
	}
	return strings.Join(causes, " ")
}
