package wire_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady/netplay/internal/wire"
	"github.com/steady-go/steady/tool/check"
)

const ms = time.Millisecond

func machine(t *testing.T, secret string) *wire.Machine {
	m, err := wire.NewMachine("", secret)
	check.NoError(t, err)
	return m
}

// call returns a guest's attempt, and the host's cookie in it.
func call(t *testing.T, guest, host *wire.Machine) (*wire.Attempt, wire.Cookie) {
	challenge, ok := wire.ReadChallenge(host.AppendChallenge(nil, wire.AppendHello(nil, wire.NewNonce()), 5, time.Minute))
	check.Equal(t, "the challenge is read", ok, true)
	return guest.Join(challenge, []byte("a request")), challenge.Cookie
}

func connect(t *testing.T) (a, b *wire.Link) {
	host := machine(t, "s")
	attempt, cookie := call(t, machine(t, "s"), host)
	answer, b := host.ReadJoin(attempt.Join, cookie).Answer(make([]byte, 2*wire.MaxAnswer), 1)
	check.Equal(t, "the answer is no longer", len(answer) <= len(attempt.Join), true)
	for i := range answer { // a forgery does not spoil the attempt
		forged := slices.Clone(answer)
		forged[i] ^= 1
		a, _ = attempt.Answered(forged[:len(forged)-i%2*i], 1)
		check.Equal(t, "a forgery is taken", a != nil, false)
	}
	a, _ = attempt.Answered(answer, 1)
	return a, b
}

func seal(l *wire.Link, now time.Duration) []byte { return l.Seal(append(l.Begin(nil, 0), 7), now) }

func opens(l *wire.Link, packet []byte) bool {
	_, _, ok := l.Open(packet, 0)
	return ok
}

func TestALinkTakesOnlyNewWholePacketsOfItsOtherEnd(t *testing.T) {
	a, b := connect(t)
	first, second := seal(a, 0), seal(a, 0)
	for bit := range 8 * len(second) {
		changed := slices.Clone(second)
		changed[bit/8] ^= 1 << (bit % 8)
		check.Equal(t, "a changed packet opens", opens(b, changed), false)
	}
	check.Equal(t, "sent back, new, again, and older", [4]bool{opens(a, second), opens(b, second), opens(b, second), opens(b, first)}, [4]bool{false, true, false, false})
	for range 1<<16 - 2 {
		opens(b, seal(a, 0))
	}
	check.Equal(t, "the first, when its number comes round, and the real one", [2]bool{opens(b, first), opens(b, seal(a, 0))}, [2]bool{false, true})
}

func TestAJoinNeedsTheSecretAndShowsNothing(t *testing.T) {
	host := machine(t, "s")
	attempt, cookie := call(t, machine(t, "t"), host)
	check.Equal(t, "it is read", host.ReadJoin(attempt.Join, cookie) != nil, false)
	check.Equal(t, "the request can be seen", bytes.Contains(attempt.Join, []byte("request")), false)
	a, _ := connect(t)
	check.Equal(t, "a packet can be seen", bytes.Contains(a.Seal(append(a.Begin(nil, 0), "hello"...), 0), []byte("hello")), false)
}

func TestACookieIsForOneAddressAndTenSeconds(t *testing.T) {
	host, hello := machine(t, ""), wire.AppendHello(nil, wire.NewNonce())
	check.Equal(t, "the answer is no longer", len(host.AppendChallenge(nil, hello, 5, 0)) <= len(hello), true)
	attempt, _ := call(t, machine(t, ""), host)
	isGood := func(from uint64, now time.Duration) bool {
		_, ok := host.CookieOf(attempt.Join, from, now)
		return ok
	}
	check.Equal(t, "its own, another's, and late", [3]bool{isGood(5, 69*time.Second), isGood(6, time.Minute), isGood(5, 70*time.Second)}, [3]bool{true, false, false})
}

func TestAStreamDeliversEachMessageOnceAndInOrderThroughLoss(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sender, receiver := new(wire.Stream), &wire.Stream{Limit: 50_000}
	var want, got [][]byte
	for i, size := range []int{1, wire.ChunkSize, wire.ChunkSize + 1, 50_001, 50_000, 7} {
		message := bytes.Repeat([]byte{byte(i)}, size)
		if sender.Send(message); size <= receiver.Limit {
			want = append(want, message)
		}
	}
	for now := time.Duration(0); !sender.IsIdle() && now < time.Minute; now += 10 * ms {
		sender.Flush(now, wire.LinkStats{}, nil, func(chunk []byte) {
			for range random.IntN(3) { // lost, or doubled
				r := wire.NewReader(chunk)
				receiver.ReadChunk(&r)
			}
		})
		if r := wire.NewReader(receiver.AppendAck(nil)); random.IntN(2) == 0 {
			sender.ReadAck(&r, now+ms)
		}
		for message := receiver.Receive(); message != nil; message = receiver.Receive() {
			got = append(got, message)
		}
	}
	check.Equal(t, "the messages are those within the limit", slices.EqualFunc(got, want, bytes.Equal), true)
}

func TestAnEchoGivesTheTripWithoutTheWait(t *testing.T) {
	a, b := connect(t)
	b.Open(seal(a, 1000*ms), 5*ms) // b's clock is its own
	r := wire.NewReader(b.AppendEcho(nil, 17*ms))
	trip, _ := a.ReadEcho(&r, 1092*ms)
	check.Equal(t, "the trip", trip, 80*ms)
}

func TestExpandFindsTheNearestNumber(t *testing.T) {
	for _, near := range []int64{0, 65535, 65536, 1 << 40} {
		for _, gap := range []int64{-32768, -1, 0, 1, 32767} {
			check.Equal(t, "the number", wire.Expand(uint64(uint16(near+gap)), 16, near), near+gap)
		}
	}
}
