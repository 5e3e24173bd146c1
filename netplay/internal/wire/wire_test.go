package wire_test

import (
	"slices"
	"testing"
	"time"

	"github.com/steady-go/steady/internal/tool/check"
	"github.com/steady-go/steady/netplay/internal/wire"
)

const ms = time.Millisecond

func machine(t *testing.T, secret string) *wire.Machine {
	m, err := wire.NewMachine("", secret)
	check.NoError(t, err)
	return m
}

func connect(t *testing.T) (a, b *wire.Link) {
	one, two := machine(t, "s"), machine(t, "s")
	return one.Connect(two.Key, wire.Cookie{}, 1), two.Connect(one.Key, wire.Cookie{}, 1)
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

func TestAnotherSecretOrCookieGivesAnotherKey(t *testing.T) {
	one, two, three := machine(t, "s"), machine(t, "s"), machine(t, "t")
	var c wire.Cookie
	check.Equal(t, "another secret", opens(one.Connect(three.Key, c, 1), seal(three.Connect(one.Key, c, 1), 0)), false)
	check.Equal(t, "another cookie", opens(one.Connect(two.Key, c, 1), seal(two.Connect(one.Key, wire.Cookie{Proof: 1}, 1), 0)), false)
}

func TestACookieIsForOneAddressAndTenSeconds(t *testing.T) {
	host, hello := machine(t, ""), wire.AppendHello(nil, wire.NewNonce())
	challenge := host.AppendChallenge(nil, hello, 5, time.Minute)
	check.Equal(t, "the answer is no longer", len(challenge) <= len(hello), true)
	r := wire.NewReader(challenge[2:])
	c, _ := wire.ReadCookieAndKey(&r)
	check.Equal(t, "its own, another's, and late",
		[3]bool{host.Issued(c, 5, 69*time.Second), host.Issued(c, 6, time.Minute), host.Issued(c, 5, 70*time.Second)}, [3]bool{true, false, false})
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
