// Bumpers is football with bumper cars, for up to eight friends who drop in by a link, on desktops and in browsers.
//
//	go tool steady-meet -game .   # serves it to browsers
//	steady go run . [link]        # plays in a window
//
// It starts against a bot, and friends take over cars. The rules are in package football, and the drawing in
// package view. To copy from it:
//
//   - football/players.go: names, teams and a rematch as messages; bots for those who are away.
//   - main.go: joining, watching a full match, sounds that play once, a goal's replay, and a menu that pauses
//     only when Stats().Alone.
//   - screens.go: what to show for each status and error; a save slot.
//   - index.html: a page with the link in a field, since text on a canvas cannot be selected.
package main

import (
	"cmp"
	"errors"
	"log"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine/ebitenloop"
	"github.com/steady-go/steady/examples/bumpers/football"
	"github.com/steady-go/steady/examples/bumpers/view"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/netplay/invite"
)

type game struct {
	*view.View
	place  *place // the page or the terminal
	loop   *steady.Loop
	sounds *sounds
	controls

	session    *netplay.Session[football.World, string]
	invitation *invite.Invitation
	watches    bool
	sentName   *string
	silent     bool  // the host is
	err        error // why the session has ended, or could not start
}

// start joins a link, or with none starts a match against a bot and opens it to friends.
func (g *game) start(link string, watches bool) {
	if g.session != nil {
		_ = g.session.Close() // nothing is being recorded
	}
	g.session, g.invitation, g.sentName, g.watches, g.silent, g.menuOpen = nil, nil, nil, watches, false, false
	g.keys = input.NewBuffer[string]()
	if link != "" {
		g.session, g.invitation, g.err = invite.Join(link, g.loop, football.Game, netplay.Config{})
		return
	}
	g.session, g.err = netplay.Play(g.loop, football.Game, netplay.Config{Seats: football.Seats, Seed: g.place.seconds})
	if g.err == nil {
		g.invitation, g.err = invite.Open(g.session, invite.Options{Server: g.place.server})
	}
}

func (g *game) Frame(frame *steady.Frame, in *input.State[string]) error {
	g.readControls(in)
	if g.err == nil {
		g.play(frame)
	}
	g.describe()
	if g.place.quits() {
		return ebiten.Termination
	}
	return nil
}

func (g *game) play(frame *steady.Frame) {
	if g.menuOpen && g.session.Stats().Alone {
		g.loop.Pause()
	} else {
		g.loop.Resume()
	}
	if g.watches {
		g.err = g.session.Update(frame)
	} else {
		g.err = g.session.Update(frame, g.keys)
	}
	if netplay.ReasonOf(g.err) == netplay.Full && !g.watches {
		g.start(g.invitation.Link(), true)
		return
	}
	for event := range g.session.Events() {
		switch event.Kind {
		case netplay.HostSilent, netplay.HostBack:
			g.silent = event.Kind == netplay.HostSilent
		case netplay.Loaded: // the world may have another name for this seat
			g.sentName = nil
		default:
		}
	}
	if name := g.place.name(); !g.watches && (g.sentName == nil || name != *g.sentName) && g.send(football.MyName+name) {
		g.sentName = &name
	}
	if world := g.session.World(); world != nil {
		for news := range world.News.Changes(g.session.Confirmed()) {
			g.tell(world, news)
		}
	}
}

func (g *game) send(message string) bool { return g.session.Send([]byte(message)) == nil }

// tell shows and sounds a piece of news: a kick at once, though it may not have happened, and a goal only when that is sure.
func (g *game) tell(world *football.World, news netplay.Effect[football.News]) {
	kind, who, when := news.Value.Kind, news.Value.Who, netplay.Confirmed
	if slices.Contains([]football.Kind{football.Dashed, football.Kicked}, kind) {
		when = netplay.Predicted
	}
	if news.Status != when || kind == football.Came && who == g.session.Seat() {
		return
	}
	g.sounds.play(kind)
	switch name := cmp.Or(world.Players[who].Name, "A friend"); kind {
	case football.Dashed:
		g.Ripple(world.Cars[who].Place.Get(), who%2, 50)
	case football.Goal:
		g.Ripple(world.Ball.Place.Get(), world.Scorer, 500)
	case football.Replay:
		_ = g.session.LookBack(football.ReplayTime - 100*time.Millisecond) // just after a load there is less to show
	case football.Came:
		g.Notice(name + " has joined")
	case football.Left:
		g.Notice(name + " has left, and a bot drives")
	default:
	}
}

// Tick has nothing to do, as the session has taken the frame's ticks.
func (*game) Tick(steady.Tick, *input.State[string]) error { return nil }

func (g *game) Draw(screen *ebiten.Image, frame *steady.Frame) {
	g.DrawPitch(screen)
	if g.session != nil {
		g.session.View(frame, func(world *football.World, frame *steady.Frame) { g.DrawMatch(screen, world, frame, g.session.Seat()) })
	}
	g.DrawOverlay(screen)
}

func run() error {
	place, err := newPlace()
	if err != nil {
		return err
	}
	driver, err := ebitenloop.New(ebitenloop.Config[string]{Bindings: bindings})
	if err != nil {
		return err
	}
	g := &game{View: view.New(), place: place, loop: driver.Loop, sounds: newSounds()}
	g.start(place.link, false)
	ebiten.SetWindowTitle("Bumpers")
	ebiten.SetWindowSize(900, 560)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err = driver.Run(g); g.session != nil {
		err = errors.Join(err, g.session.Close())
	}
	return err
}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("bumpers: ", err)
	}
}
