package match

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
)

// The actions of a Tally: four keys, a stick and a mouse.
const (
	Keys  = 4
	Stick = Keys
	Mouse = Keys + 1
)

// A Tally is a game whose state is all that its ticks have been told.
type Tally struct {
	Sum     uint64
	Presses [8]int
	Present [8]bool
	// Ticks counts them up to End, at which the state stops changing unless that is 0.
	Ticks, End int64
}

// TallyGame returns the game. Its seed is its End.
func TallyGame() netplay.Game[Tally, int] {
	return netplay.Game[Tally, int]{
		Actions: []int{0, 1, 2, 3, Stick, Mouse},
		Start:   func(seed uint64) *Tally { return &Tally{End: int64(seed)} },
		Tick:    (*Tally).Tick,
		Hash:    func(t *Tally) uint64 { return t.Sum },
	}
}

func (t *Tally) add(values ...float64) {
	for _, value := range values {
		t.Sum = (t.Sum ^ math.Float64bits(value) ^ t.Sum>>31) * 0xbf58476d1ce4e5b9
	}
}

func number(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// Tick asks all that there is to ask.
func (t *Tally) Tick(tick steady.Tick, players []netplay.Player[int]) {
	if t.Ticks == t.End && t.End > 0 {
		return
	}
	t.Ticks++
	t.add(float64(tick.Index), tick.Dt, float64(tick.Delta), float64(tick.Time))
	for i, p := range players {
		t.Present[i] = p.Present
		t.add(number(p.Present), p.Axis(Stick), p.Moved(Mouse))
		for key := range Keys {
			t.Presses[i] += p.Presses(key)
			t.add(float64(p.Presses(key)), float64(p.HeldFor(key)), number(p.Down(key)), number(p.Released(key)))
		}
		t.add(number(tick.Index%3 == 0 && p.Consume(0, 2)))
		for e := range p.Events() {
			t.add(float64(e.Action), number(e.Pressed), e.Axis(Stick), e.Moved(Mouse))
		}
	}
}

// A Masher presses a Tally's keys at random.
type Masher struct {
	Random  *rand.Rand
	Rate    float64 // presses a second
	Analog  bool    // it moves the stick and the mouse in every frame too
	Presses int

	down [Keys]bool
}

// Play feeds one frame's input.
func (m *Masher) Play(keys *input.Buffer[int], frame *steady.Frame) {
	for changes := 2 * m.Rate * min(frame.RealDt, 0.1); m.Random.Float64() < changes; changes-- {
		key := m.Random.IntN(Keys)
		m.down[key] = !m.down[key]
		if m.down[key] {
			keys.Press(key, 0)
			m.Presses++
		} else {
			keys.Release(key, 0)
		}
	}
	if m.Analog {
		keys.SetAxis(Stick, math.Sin(3*frame.Real.Seconds()), 0)
		keys.Move(Mouse, float64(m.Random.IntN(21)-10), 0)
	}
}

// Mash has a machine's players press keys from the start of the match, and returns them.
func Mash[W any](machine *Machine[W, int], random *rand.Rand, rate float64) []Masher {
	mashers := make([]Masher, len(machine.Keys))
	for i := range mashers {
		mashers[i] = Masher{Random: random, Rate: rate}
	}
	machine.Before = func(frame *steady.Frame) {
		for i := 0; i < len(mashers) && machine.Session.World() != nil; i++ {
			mashers[i].Play(machine.Keys[i], frame)
		}
	}
	return mashers
}

// Rough plays ten seconds of a Tally with two to eight players, on a network and with
// outages that the seed decides. All machines must end with the same state, and with
// every player back. It returns how often one was absent.
func Rough(seed uint64) (absences int, err error) {
	m := New(TallyGame(), Network{}, seed)
	random := m.Random
	upTo := func(d time.Duration) time.Duration { return time.Duration(random.Int64N(int64(d))) }
	m.Network = Network{Delay: upTo(150 * time.Millisecond), Jitter: upTo(30 * time.Millisecond), Loss: random.Float64() / 4, Burst: random.IntN(4), Drift: random.Float64() / 100}
	if random.IntN(8) == 0 {
		m.Network.Ordered, m.Network.Loss = true, m.Network.Loss/10
	}
	config := netplay.Config{Players: 2 + random.IntN(7), Seed: 600}
	config.Prediction = []time.Duration{0, 0, 0, 150 * time.Millisecond, netplay.Lockstep}[random.IntN(5)]
	for left, watchers := config.Players, random.IntN(2); left+watchers > 0; {
		players := min(1+random.IntN(4)/3, left)
		if len(m.Machines) == 0 && random.IntN(3) == 0 {
			players = 0
		} else if left == 0 {
			watchers--
		}
		config.Delay = []time.Duration{0, 0, 35 * time.Millisecond, netplay.AutoDelay}[random.IntN(4)]
		machine, err := m.Add(config, players)
		if err != nil {
			return 0, err
		}
		machine.FrameTime = time.Second / []time.Duration{30, 60, 60, 144}[random.IntN(4)]
		for i, mashers := 0, Mash(machine, random, 10); i < players; i++ {
			mashers[i].Analog = random.IntN(4) == 0
		}
		left -= players
	}
	host := m.Machines[0]
	host.After = func(*steady.Frame) {
		for e := range host.Session.Events() {
			absences += int(number(e.Kind == netplay.Absent))
		}
	}
	m.RunUntil(20*time.Second, m.Started)
	for range 3 {
		m.Run(upTo(time.Second))
		machine, away := m.Machines[random.IntN(len(m.Machines))], upTo(2500*time.Millisecond)
		switch random.IntN(3) {
		case 0:
			machine.NextFrame += away
		case 1:
			machine.Offline = true
		case 2:
			machine.Peer += netplay.Peer(100 * number(machine != host))
		}
		m.Run(away)
		machine.Offline = false
	}
	return absences, endsAlike(m)
}

func endsAlike(m *Match[Tally, int]) error {
	host := m.Machines[0].Session
	ended := m.RunUntil(time.Minute, func() bool {
		for _, machine := range m.Machines {
			if machine.Session.Confirmed() < 600 || machine.Session.Stats().Behind > 30 {
				return m.Err() != nil
			}
		}
		return host.Stats().Present == host.Stats().Players
	})
	if !ended || m.Err() != nil {
		return errors.Join(m.Err(), fmt.Errorf("the match did not end with everyone in it: %+v", host.Stats()))
	}
	for i, machine := range m.Machines {
		if *machine.Session.World() != *host.World() {
			return fmt.Errorf("machine %d ends with %+v, and the host with %+v", i, *machine.Session.World(), *host.World())
		}
	}
	return nil
}
