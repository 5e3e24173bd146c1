package match

import (
	"hash/crc32"
	"math"
	"math/rand/v2"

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
	Joins   [8]int
	Said    [8]string // the last message
	Ballast string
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
		t.Joins[i] += int(number(p.Joined))
		for _, message := range p.Messages {
			t.Said[i] = string(message)
			t.add(float64(crc32.ChecksumIEEE(message)))
		}
		t.add(number(p.Joined), number(p.Present), p.Axis(Stick), p.Moved(Mouse))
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

// HeavyStart returns a Start for a Tally with so many bytes that do not compress.
func HeavyStart(size int) func(uint64) *Tally {
	ballast := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(ballast) // it never fails
	start := Tally{Ballast: string(ballast)}
	return func(uint64) *Tally { return new(start) }
}
