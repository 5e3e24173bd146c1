package netplay_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/replay"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
	"github.com/steady-go/steady/tool/match"
)

// A sofa is two players of the tally game at one machine.
type sofa struct {
	*netplay.Session[match.Tally, int]
	t        *testing.T
	loop     *steady.Loop
	keys     [2]input.Buffer[int]
	mashers  [2]match.Masher
	recorded bytes.Buffer
}

func newSofa(t *testing.T, game netplay.Game[match.Tally, int], seed uint64) *sofa {
	s := &sofa{t: t, loop: check.Loop(t, steady.Config{})}
	s.loop.Advance(123 * ms) // in the menu
	var err error
	s.Session, err = netplay.Play(s.loop, game, netplay.Config{Players: 2})
	check.NoError(t, err)
	check.NoError(t, s.Record(&s.recorded, replay.Header{HashEvery: 1}))
	for i := range s.mashers {
		s.mashers[i] = match.Masher{Random: rand.New(rand.NewPCG(seed, uint64(i))), Rate: 10, Analog: i == 1}
	}
	return s
}

func (s *sofa) play(length time.Duration) {
	for range length / (25 * ms) {
		frame := s.loop.Advance(25 * ms)
		for i := range s.mashers {
			s.mashers[i].Play(&s.keys[i], frame)
		}
		check.NoError(s.t, s.Update(frame, &s.keys[0], &s.keys[1]))
	}
}

func (s *sofa) save() *bytes.Reader {
	var file bytes.Buffer
	check.NoError(s.t, s.Save(&file))
	return bytes.NewReader(file.Bytes())
}

// checkRecording ends the game, whose recording must lead to its world.
func (s *sofa) checkRecording() {
	s.t.Helper()
	check.NoError(s.t, s.Close())
	end, err := match.TallyGame().Replay(bytes.NewReader(s.recorded.Bytes()))
	check.NoError(s.t, err)
	check.Equal(s.t, "the end of the replay", *end, *s.World())
}

func TestASoloGameStartsAtTick0AtItsOwnRateAndHasEachPressOnce(t *testing.T) {
	game := match.TallyGame()
	game.TickRate = 80
	s := newSofa(t, game, 1)
	s.play(3 * second)
	check.Equal(t, "ticks, and the next", [2]int64{s.World().Ticks, s.loop.NextTick().Index}, [2]int64{240, 240})
	check.Equal(t, "presses", s.World().Presses, [8]int{s.mashers[0].Presses, s.mashers[1].Presses})
	check.Equal(t, "there were some", s.mashers[0].Presses > 10, true)
}

func TestASavedGameLoadsGoesOnAndSavesAgain(t *testing.T) {
	for seed := range uint64(30) {
		first := newSofa(t, match.TallyGame(), seed)
		first.play(time.Duration(seed) * 100 * ms)
		saved, file := *first.World(), first.save()
		first.play(second) // saving has not ended it

		other := newSofa(t, match.TallyGame(), seed+100)
		other.play(second) // so that other keys are held
		check.NoError(t, other.Load(file))
		check.Equal(t, "the loaded world", *other.World(), saved)
		check.Equal(t, "the next tick", other.loop.NextTick().Index, int64(seed)*6)
		other.play(second)

		for _, s := range []*sofa{first, other} {
			s.checkRecording()
			check.Equal(t, "its ticks", s.World().Ticks, int64(seed)*6+60)
		}
	}
}

func TestAFileThatDoesNotLoadLeavesTheGameAsItWas(t *testing.T) {
	s := newSofa(t, match.TallyGame(), 2)
	s.play(3 * second)
	before := *s.World()
	var good bytes.Buffer
	check.NoError(t, s.Save(&good))
	damaged := bytes.Clone(good.Bytes())
	damaged[len(damaged)/2]++
	for _, file := range [][]byte{good.Bytes()[:good.Len()-3], damaged} {
		check.Equal(t, "it is damaged", errors.Is(s.Load(bytes.NewReader(file)), state.ErrDamaged), true)
	}
	check.Says(t, fmt.Sprint(s.Load(strings.NewReader("{}"))), "neither a save nor a replay")
	alone := must(netplay.Play(check.Loop(t, steady.Config{}), match.TallyGame(), netplay.Config{}))
	check.Says(t, alone.Load(s.save()).Error(), "a player in seat 1", "Seats")
	check.Says(t, alone.Update(s.loop.Advance(0)).Error(), "0 buffers", "one for each player")

	check.Equal(t, "the world", *s.World(), before)
	s.play(second)
	s.checkRecording()
}

func TestATickThatAsksAboutAnUnlistedActionIsToldSo(t *testing.T) {
	game := match.TallyGame()
	game.Actions = game.Actions[1:]
	loop, keys := check.Loop(t, steady.Config{}), input.NewBuffer[int]()
	offline := must(netplay.Play(loop, game, netplay.Config{}))
	keys.Press(99, 0) // a menu's key, which no tick asks about
	check.NoError(t, offline.Update(loop.Advance(100*ms), keys))
	keys.Press(0, 0)
	err := offline.Update(loop.Advance(100*ms), keys)
	check.Equal(t, "it is unlisted", errors.Is(err, replay.ErrUnlistedAction), true)
	check.Says(t, err.Error(), `"0"`, "Game.Actions")
}

func TestASoloFrameAllocatesNothing(t *testing.T) {
	loop, keys := check.Loop(t, steady.Config{}), input.NewBuffer[int]()
	s := must(netplay.Play(loop, match.TallyGame(), netplay.Config{}))
	frame := func() { _ = s.Update(loop.Advance(tick), keys) }
	for range 1000 {
		frame()
	}
	check.NoAllocs(t, frame)
}

func TestAReplayDrawsEvenlyAndSeeksBothWays(t *testing.T) {
	type walker struct{ x interp.Value[float64] }
	game := netplay.Game[walker, int]{
		TickRate: 50,
		Start:    func(seed uint64) *walker { return &walker{interp.New(float64(seed), interp.Linear)} },
		Tick:     func(w *walker, tick steady.Tick, _ []netplay.Player[int]) { w.x.Set(tick, w.x.Get()+1) },
	}
	loop := check.Loop(t, steady.Config{MaxDelta: steady.NoCap})
	played := must(netplay.Play(loop, game, netplay.Config{Seed: 7}))
	var file bytes.Buffer
	check.NoError(t, played.Record(&file, replay.Header{}))
	check.NoError(t, played.Update(loop.Advance(20*second), new(input.Buffer[int])))
	check.NoError(t, played.Close())

	v := must(netplay.Watch(loop, game, bytes.NewReader(file.Bytes()))) // the same loop, at the end of that game
	check.Equal(t, "ticks", v.Info.Ticks, 1000)
	check.NoError(t, v.Update(loop.Advance(0)))
	for _, target := range []int64{0, 700, 30, 990, 500} {
		check.NoError(t, v.SeekTick(target))
		check.Equal(t, "the next tick", v.NextTick().Index, target)
		for i := 1; i <= 20; i++ {
			frame := loop.Advance(5 * ms)
			check.NoError(t, v.Update(frame))
			check.Near(t, "the picture, a tick late", v.World().x.At(frame), 7+max(float64(target)+float64(i)/4-1, 0), 1e-9)
		}
	}
	for i := 1; i <= 20; i++ {
		frame := loop.Advance(3 * ms)
		check.NoError(t, v.Rewind(5*ms))
		check.Near(t, "the picture in a rewind", v.World().x.At(frame), 7+505-float64(i)/4-1, 1e-9)
	}
	check.NoError(t, v.SeekTick(5000))
	check.Equal(t, "it is done, at the end", v.Done() && v.World().x.Get() == 1007, true)
}

func TestWhatRunsAGameIsNoPartOfAWorld(t *testing.T) {
	s := newSofa(t, match.TallyGame(), 1)
	app := &struct {
		Solo    *netplay.Session[match.Tally, int]
		Session *netplay.Session[match.Tally, int]
	}{s.Session, must(netplay.Host(check.Loop(t, steady.Config{}), match.TallyGame(), netplay.Config{}))}
	before := state.Hash(app)
	s.play(second)
	app.Session.ForceDelay(tick)
	check.Equal(t, "the hash", state.Hash(app), before)
}

func TestEveryRefusedValueIsOutOfRange(t *testing.T) {
	loop, game, fast := check.Loop(t, steady.Config{}), match.TallyGame(), match.TallyGame()
	fast.TickRate = 1000
	_, players := netplay.Host(loop, game, netplay.Config{Players: 9})
	_, delay := netplay.Join(loop, game, netplay.Config{Delay: time.Hour}, 0)
	_, rate := netplay.Host(loop, fast, netplay.Config{})
	_, header := netplay.Play(loop, game, netplay.Config{Players: 3, Seats: 2})
	for i, err := range []error{players, delay, rate, header} {
		if !errors.Is(err, steady.ErrOutOfRange) {
			t.Errorf("error %d is %v", i, err)
		}
	}
}
