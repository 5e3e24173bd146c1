package match

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/replay"
)

// Troubles counts what happened in rough matches.
type Troubles struct{ Absences, Joins, Leaves, Kills, Loads, Repairs int }

// Add adds more.
func (t *Troubles) Add(more Troubles) {
	*t = Troubles{t.Absences + more.Absences, t.Joins + more.Joins, t.Leaves + more.Leaves, t.Kills + more.Kills, t.Loads + more.Loads, t.Repairs + more.Repairs}
}

type rough struct {
	*Match[Tally, int]
	Troubles
	config netplay.Config
	runs   []*run
	save   bytes.Buffer
}

// A run is one machine's game, with what its players have really done.
type run struct {
	*Machine[Tally, int]
	identity string
	mashers  []Masher
	sent     int  // messages
	greeted  bool // the host has had the first
	quiet    bool
	flawAt   int64 // its game goes wrong in this tick
	flaws    int   // that have not been repaired
	gone     bool
	cutShort bool // so its last input may be lost
	recorded bytes.Buffer
}

// Rough plays a Tally with two to eight seats. The seed decides the network, and the outages, joins, leaves,
// kills, loads and desyncs. All machines must end on one world, every recording must verify, and the
// host's must have each press and message once.
func Rough(seed uint64) (Troubles, error) {
	r := &rough{Match: New(TallyGame(), Network{}, seed)}
	if err := r.start(); err != nil {
		return r.Troubles, err
	}
	for range 6 {
		r.Run(r.upTo(time.Second))
		if err := r.disturb(); err != nil {
			return r.Troubles, err
		}
	}
	err := r.end()
	return r.Troubles, cmp.Or(err, r.verify())
}

func (r *rough) upTo(d time.Duration) time.Duration { return time.Duration(r.Random.Int64N(int64(d))) }

func (r *rough) start() error {
	random := r.Random
	r.Network = Network{Delay: r.upTo(150 * time.Millisecond), Jitter: r.upTo(30 * time.Millisecond), Loss: random.Float64() / 4, Burst: random.IntN(4), Drift: random.Float64() / 100}
	if random.IntN(8) == 0 {
		r.Network.Ordered, r.Network.Loss = true, r.Network.Loss/10
	}
	r.config = netplay.Config{Seats: 2 + random.IntN(7), Prediction: []time.Duration{0, 0, 0, 150 * time.Millisecond, netplay.Lockstep}[random.IntN(5)]}
	r.config.Players = 1 + random.IntN(min(r.config.Seats, 5))
	for left := r.config.Players; left > 0; {
		players := min(1+random.IntN(4)/3, left)
		if len(r.runs) == 0 && random.IntN(3) == 0 {
			players = 0
		}
		if err := r.add(players, ""); err != nil {
			return err
		}
		left -= players
	}
	r.runs[0].After = func(*steady.Frame) {
		for e := range r.runs[0].Session.Events() {
			r.Absences += int(number(e.Kind == netplay.Absent))
			r.Joins += int(number(e.Kind == netplay.Joined))
			r.Repairs += int(number(e.Kind == netplay.Desynced))
		}
	}
	if !r.RunUntil(time.Minute, func() bool { return r.Started() && !slices.ContainsFunc(r.runs, (*run).isNew) }) {
		return cmp.Or(r.Err(), errors.New("the match did not start"))
	}
	return r.runs[0].Session.Save(&r.save)
}

func (u *run) isNew() bool { return len(u.Keys) > 0 && !u.greeted && u.Err == nil && !u.gone }

func (r *rough) add(players int, identity string) (err error) {
	id := len(r.runs)
	u := &run{identity: cmp.Or(identity, fmt.Sprint("machine ", id)), flawAt: -1}
	r.Game.Tick = func(w *Tally, tick steady.Tick, players []netplay.Player[int]) {
		w.Tick(tick, players)
		w.Sum += uint64(number(tick.Index == u.flawAt))
		for i := 0; i < len(players) && id == 0; i++ {
			for _, message := range players[i].Messages {
				sender, _, _ := readMessage(message)
				r.runs[sender].greeted = true
			}
		}
	}
	config := r.config
	config.Identity, config.Delay = u.identity, []time.Duration{0, 0, 35 * time.Millisecond, netplay.AutoDelay}[r.Random.IntN(4)]
	if u.Machine, err = r.Match.Add(config, players); err != nil {
		return err
	}
	r.runs, u.FrameTime = append(r.runs, u), time.Second/[]time.Duration{30, 60, 60, 144}[r.Random.IntN(4)]
	for range players {
		u.mashers = append(u.mashers, Masher{Random: r.Random, Rate: 10, Analog: r.Random.IntN(4) == 0})
	}
	u.Before = func(frame *steady.Frame) { r.play(id, frame) }
	return u.Session.Record(&u.recorded, replay.Header{})
}

func readMessage(message []byte) (sender, number, players int) {
	_, _ = fmt.Sscan(string(message), &sender, &number, &players) // play has written it
	return sender, number, players
}

// play has a machine's players press keys while they see the game go on, and send a message now and then.
func (r *rough) play(id int, frame *steady.Frame) {
	u := r.runs[id]
	for e := range u.Session.Events() {
		u.flaws -= int(number(e.Kind == netplay.Desynced))
	}
	if len(u.Keys) == 0 || u.quiet {
		return
	}
	if u.sent == 0 || u.greeted && r.Random.IntN(40) == 0 {
		message := fmt.Appendf(nil, "%d %d %d %s", id, u.sent, len(u.Keys), strings.Repeat("!", r.Random.IntN(300)*min(u.sent, 1)))
		u.sent += int(number(u.Session.Send(message) == nil))
	}
	if stats := u.Session.Stats(); u.greeted && !stats.Stalled && !stats.Loading && stats.Behind == 0 {
		for i := range u.mashers {
			u.mashers[i].Play(u.Keys[i], frame)
		}
	}
}

// disturb does one thing to the match. The first two machines stay to its end.
func (r *rough) disturb() error {
	i, away := r.Random.IntN(len(r.runs)), r.upTo(2500*time.Millisecond)
	u, host := r.runs[i], r.runs[0].Session
	kind := r.Random.IntN(9)
	switch {
	case kind <= 1:
		return r.add(min(r.Random.IntN(4), 1), "")
	case kind == 2:
		r.Loads++
		err := host.Load(bytes.NewReader(r.save.Bytes()))
		r.save.Reset()
		r.Run(away)
		return cmp.Or(err, host.Save(&r.save))
	case u.gone || u.isNew() || u.Session.Done() || slices.ContainsFunc(r.runs, (*run).isNew) && i == 0:
	case kind == 3:
		u.NextFrame += away
	case kind == 4:
		u.Offline = true
	case kind == 5 && i > 0:
		u.Peer += 100
	case kind == 6 && i > 0:
		u.flawAt, u.flaws = u.Session.NextTick().Index+2, u.flaws+1
	case kind == 7 && i > 1:
		return r.leave(u)
	case kind == 8 && i > 1:
		r.Kills++
		u.gone, u.cutShort, u.NextFrame = true, true, netplay.Forever
		r.Run(away)
		return r.add(len(u.Keys), u.identity)
	}
	r.Run(away)
	u.Offline, u.flawAt = false, -1
	return nil
}

func (r *rough) leave(u *run) error {
	r.Leaves++
	u.quiet = true
	r.Run(time.Second)
	stats := u.Session.Stats()
	err := u.Session.Close()
	u.gone, u.cutShort = true, !r.RunUntil(time.Second, u.Session.Done) || stats.Stalled || stats.Loading || stats.Behind > 0
	return err
}

func (r *rough) end() error {
	host := r.runs[0].Session
	for _, u := range r.runs {
		u.quiet = true
	}
	r.RunUntil(time.Minute, func() bool { return !slices.ContainsFunc(r.runs, (*run).isNew) })
	r.Run(5 * time.Second)
	playing := 0
	for _, u := range r.runs {
		if u.gone = u.gone || netplay.ReasonOf(u.Err) == netplay.Full; !u.gone {
			playing += len(u.Keys)
		}
	}
	if !r.RunUntil(10*time.Second, func() bool { return host.Stats().Present == playing }) {
		return fmt.Errorf("%d players should be present: %+v; %w", playing, host.Stats(), r.Err())
	}
	if err := host.Close(); err != nil {
		return err
	}
	r.RunUntil(10*time.Second, func() bool { return !slices.ContainsFunc(r.runs, func(u *run) bool { return !u.gone && u.Err == nil }) })
	for i, u := range r.runs[1:] {
		if !u.gone && (netplay.ReasonOf(u.Err) != netplay.HostClosed || u.Session.World() == nil || *u.Session.World() != *host.World()) {
			return fmt.Errorf("machine %d ends on %+v, and the host on %+v: %w", i+1, u.Session.World(), *host.World(), u.Err)
		}
	}
	return nil
}

// verify plays each recording, and counts in the host's what everyone did.
func (r *rough) verify() (failure error) {
	presses, messages, sitters := make([]int, len(r.runs)), make([]int, len(r.runs)), [8]int{}
	counting := TallyGame()
	counting.Tick = func(w *Tally, tick steady.Tick, players []netplay.Player[int]) {
		w.Tick(tick, players)
		for seat, p := range players {
			for _, message := range p.Messages {
				sender, number, count := readMessage(message)
				if number != messages[sender] {
					//steady:ignore closure it is the check's, and no part of the game
					failure = fmt.Errorf("message %d of machine %d came in the place of %d", number, sender, messages[sender])
				}
				messages[sender]++
				copy(sitters[seat:], slices.Repeat([]int{sender}, count))
			}
			for key := range Keys {
				presses[sitters[seat]] += p.Presses(key)
			}
		}
	}
	for i, u := range r.runs {
		game := TallyGame()
		if i == 0 {
			game = counting
		}
		if err := u.Session.Close(); err != nil || u.Session.World() == nil {
			failure = cmp.Or(failure, err)
			continue
		}
		// Only a repair takes a flaw out of a recording.
		if end, err := game.Replay(bytes.NewReader(u.recorded.Bytes())); u.flaws <= 0 && (err != nil || *end != *u.Session.World()) {
			return fmt.Errorf("the recording of machine %d does not end on its world: %w", i, err)
		}
		pressed := 0
		for _, masher := range u.mashers {
			pressed += masher.Presses
		}
		if presses[i] > pressed || messages[i] > u.sent || !u.cutShort && (presses[i] < pressed || messages[i] < u.sent) {
			return fmt.Errorf("machine %d pressed %d times and sent %d messages, and the ticks had %d and %d", i, pressed, u.sent, presses[i], messages[i])
		}
	}
	return failure
}
