package race

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/internal/tool/link"
	"github.com/steady-go/steady/internal/tool/match"
	"github.com/steady-go/steady/netplay"
)

const (
	duelTickRate = 60
	warmUp       = 2 * duelTickRate // ticks played before the scene, so that the sessions know the round trip
	noticeable   = 50 * time.Millisecond
)

// A duel is two netplay sessions on a simulated network. The host draws the snail's
// frames, and the guest an even 60 a second.
type duel struct {
	match *match.Match[duelWorld, int]
	host  *match.Machine[duelWorld, int]
	err   error

	start, now    time.Duration // the scene's start on the match's clock, and the time since
	shown         duelWorld
	waited, ahead time.Duration
	dropped       time.Duration // by the host's cap
	inputDelay    time.Duration // summed over the host's presses
	rollbacks     int64
}

func newDuel(config netplay.Config, path link.Path) *duel {
	d := &duel{match: match.New(duelGame(), match.Network{Delay: path.Delay, Jitter: path.Jitter, Loss: path.Loss}, 1)}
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
	before := d.host.Session.Stats().Rollbacks
	d.host.NextFrame = d.start + now
	d.match.Run(now - d.now)
	world := d.host.Session.World()
	for press := d.shown.Presses[0]; press < world.Presses[0]; press++ {
		d.inputDelay += now - pressTime(0, press)
	}
	d.countWait(now-d.now, world.Time-d.shown.Time)
	d.rollbacks += d.host.Session.Stats().Rollbacks - before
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
// rollbacks, and its waiting. A press that has not shown yet counts with its time so far.
func (d *duel) figures() (inputDelay, rollbacks, waited float64) {
	sum, presses := d.inputDelay, d.shown.Presses[0]
	for ; pressTime(0, presses) < d.now; presses++ {
		sum += d.now - pressTime(0, presses)
	}
	return 1000 * sum.Seconds() / float64(max(presses, 1)), float64(d.rollbacks), 1000 * d.waited.Seconds()
}

func (d *duel) caveat() string {
	waited := d.waited.Seconds() * 1000
	switch {
	case d.err != nil:
		return fmt.Sprintf("The match ended early: %v.", d.err)
	case d.waited < noticeable && d.rollbacks > 0 && d.match.Machines[1].Session.Stats().Delay > 2*noticeable:
		return fmt.Sprintf("The trip is longer than guessing may hide, so the other player's own key counts %d ms late.", d.match.Machines[1].Session.Stats().Delay.Milliseconds())
	case d.waited < noticeable:
		return ""
	case d.dropped > 0:
		return fmt.Sprintf("The game stood still for %.0f ms in all. Your frames were longer than the cap, and the players keep pace, so the other one waited too.", waited)
	}
	return fmt.Sprintf("The game stood still for %.0f ms in all, waiting for the other player's key. "+
		"Long frames, a long trip or lost packets made it later than this method can hide.", waited)
}
