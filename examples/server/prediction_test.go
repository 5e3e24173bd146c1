package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/examples/server/predict"
	"github.com/steady-go/steady/examples/server/wire"
	"github.com/steady-go/steady/tool/check"
)

const (
	ms        = time.Millisecond
	frameTime = 7 * ms // 143 Hz, so that most frames have no tick
)

var still, right = [2]float64{}, [2]float64{1, 0}

// A pipe delivers late and in order, as TCP does.
type pipe[T any] struct {
	values []T
	due    []time.Duration
}

func (p *pipe[T]) send(value T, due time.Duration) {
	p.values, p.due = append(p.values, value), append(p.due, due)
}

func (p *pipe[T]) ready(now time.Duration) bool { return len(p.due) > 0 && p.due[0] <= now }

func (p *pipe[T]) take() T {
	value := p.values[0]
	p.values, p.due = p.values[1:], p.due[1:]
	return value
}

// A match is a room and one client, in virtual time.
type match struct {
	t              *testing.T
	trip, jitter   time.Duration // a message takes half the round trip, and up to the jitter more
	downUntil      time.Duration // no input gets through before this
	random         *rand.Rand
	now            time.Duration
	server, client *steady.Loop
	room           room
	player         *player
	avatar         *predict.Avatar
	inputs         pipe[wire.Input]
	snapshots      pipe[[]byte]
	drawn          [2]float64
	twin           *predict.Avatar // gets the same input and no snapshot, so nothing corrects it
	twinDrawn      [2]float64
}

// onEveryPath runs a test with a client that has joined.
func onEveryPath(t *testing.T, test func(*testing.T, *match)) {
	for _, path := range [][2]time.Duration{{0, 0}, {0, 30 * ms}, {200 * ms, 60 * ms}, {1000 * ms, 300 * ms}} {
		t.Run(fmt.Sprintf("%v with %v of jitter", path[0], path[1]), func(t *testing.T) {
			config := steady.Config{TickRate: wire.TickRate}
			m := &match{
				t: t, trip: path[0], jitter: path[1], random: rand.New(rand.NewPCG(1, 2)),
				server: check.Loop(t, config), client: check.Loop(t, config), player: newPlayer(1),
			}
			m.room.players = []*player{m.player}
			_, err := m.server.Every(snapshotRate, m.room.broadcast)
			check.NoError(t, err)
			m.client.Advance(11 * ms) // the two loops are not in step
			m.play(2*time.Second, still)
			test(t, m)
		})
	}
}

func (m *match) due() time.Duration {
	return m.now + m.trip/2 + time.Duration(m.random.Float64()*float64(m.jitter))
}

// frame runs both sides for one of the client's frames, and returns how far the picture moved.
func (m *match) frame(steer [2]float64) float64 {
	m.now += frameTime
	for tick := range m.server.Advance(frameTime).Ticks() {
		m.room.tick(tick)
	}
	if len(m.player.snapshots) > 0 {
		m.snapshots.send(<-m.player.snapshots, m.due())
	}
	for m.snapshots.ready(m.now) {
		var s wire.Snapshot
		check.NoError(m.t, json.Unmarshal(m.snapshots.take(), &s))
		if m.avatar == nil {
			m.avatar, m.twin = predict.New(s.Players[0]), predict.New(s.Players[0])
		}
		m.avatar.Reconcile(s.Players[0])
	}
	frame := m.client.Advance(frameTime)
	if m.avatar == nil {
		return 0
	}
	for tick := range frame.Ticks() {
		m.inputs.send(m.avatar.Tick(tick, steer), max(m.due(), m.downUntil))
		m.twin.Tick(tick, steer)
	}
	for len(m.player.inputs) < cap(m.player.inputs) && m.inputs.ready(m.now) {
		m.player.inputs <- m.inputs.take()
	}
	before := m.drawn
	m.drawn, m.twinDrawn = m.avatar.At(frame, steer), m.twin.At(frame, steer)
	return distance(m.drawn, before)
}

// play steers one way for a while, and returns the picture's longest move in a frame.
func (m *match) play(length time.Duration, steer [2]float64) (longest float64) {
	for range length / frameTime {
		longest = max(longest, m.frame(steer))
	}
	return longest
}

func TestTheAvatarMovesInTheFrameAfterAPress(t *testing.T) {
	onEveryPath(t, func(t *testing.T, m *match) {
		for range 20 { // the press falls at another point of a tick each time
			check.Equal(t, "its move before the press", m.frame(still), 0)
			before := m.drawn[0]
			m.frame(right)
			check.Equal(t, "it moved to the right", m.drawn[0] > before, true)
			m.play(50*ms, right)
			m.play(510*ms, still)
		}
	})
}

func TestAnUndisturbedPredictionIsTheServersResult(t *testing.T) {
	onEveryPath(t, func(t *testing.T, m *match) {
		var steer [2]float64
		for range time.Minute / frameTime {
			if m.random.IntN(40) == 0 {
				steer = [2]float64{2*m.random.Float64() - 1, 2*m.random.Float64() - 1}
			}
			m.frame(steer)
			if m.drawn != m.twinDrawn {
				t.Fatalf("at %v a snapshot moved the avatar from %v to %v", m.now, m.twinDrawn, m.drawn)
			}
		}
		m.play(2*time.Second, still)
		check.Equal(t, "the server's place", m.player.Place, m.twinDrawn)
	})
}

func TestACorrectionHasNoJump(t *testing.T) {
	onEveryPath(t, func(t *testing.T, m *match) {
		// Half of an error goes in 100 ms, and the first frame takes the most.
		share := 1 - math.Exp2(-frameTime.Seconds()/0.1)
		for range 4 { // the third goes over the world's edge
			m.player.Place = wire.Wrap([2]float64{m.player.Place[0] + 120, 0})
			check.Near(t, "the longest move", m.play(4*time.Second, still), 120*share, 0.01)
			check.Near(t, "what is left of the error", distance(m.drawn, m.player.Place), 0, 0.01)
		}
	})
}

func TestAnOutageIsMadeUpForASecondAndTheRestIsCorrected(t *testing.T) {
	onEveryPath(t, func(t *testing.T, m *match) {
		const topStep = wire.TopSpeed * float64(frameTime) / float64(time.Second)
		m.play(time.Second, right)
		m.downUntil = m.now + 700*ms
		for range 3 * time.Second / frameTime {
			check.Near(t, "a frame's move in and after a short outage", m.frame(right), topStep, 1e-6)
		}

		// Under a second of it is lost, which the picture gives back a share at a time.
		m.downUntil = m.now + m.trip/2 + 1800*ms
		var back bool
		for range 5 * time.Second / frameTime {
			before := m.drawn[0]
			check.Near(t, "a frame's move in and after a long outage", m.frame(right), 0, 0.05*wire.TopSpeed)
			back = back || math.Remainder(m.drawn[0]-before, wire.Width) < 0
		}
		check.Equal(t, "it was corrected", back, true)
		check.Equal(t, "few inputs wait", len(m.player.inputs) <= 15, true)
		m.play(4*time.Second, still)
		check.Near(t, "what is left of the error", distance(m.drawn, m.player.Place), 0, 0.01)
	})
}

func TestAnAvatarThatIsHitDoesNotSlideToItsNewPlace(t *testing.T) {
	onEveryPath(t, func(t *testing.T, m *match) {
		m.room.shoot(newPlayer(2), wire.Shot{At: m.room.sentAt, Aim: m.player.Place})
		check.Equal(t, "it starts elsewhere", distance(m.player.Place, m.drawn) > 100, true)
		way := distance(m.player.Place, m.drawn)
		check.Near(t, "the longest move", m.play(2*time.Second, still), way, 1e-9)
	})
}
