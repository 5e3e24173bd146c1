package wire

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"hash/crc32"
	"slices"
	"time"

	"github.com/flynn/noise"
)

// A guest says hello, and gets a challenge: a cookie, for which the host keeps nothing, and the host's
// key. With those it runs Noise_IKpsk1_25519_ChaChaPoly_SHA256, whose two messages are the join and
// the answer. The secret is the pre-shared key.

// Version is the version of the protocol.
const Version = 2

// The first byte of a handshake's packets. That of any other is below 0x80.
const (
	KindHello = 0x80 + iota
	KindChallenge
	KindJoin
	KindWrongSecret
	KindAnswer
)

const (
	magic      = "steady"
	helloSize  = 72 // padded, so that no answer is longer
	cookieSize = 24
	cookieLife = 10 * time.Second

	// MaxAnswer is the most that an answer can say. A request is padded to it, so an answer is shorter than its join.
	MaxAnswer = 500
)

type (
	// A Key is a machine's public key, and its identity.
	Key [32]byte
	// A Nonce marks the packets of one attempt to connect.
	Nonce [8]byte
	// A Cookie proves that an address receives what is sent to it.
	Cookie struct {
		Nonce  Nonce
		Issued time.Duration // on the host
		Proof  uint64
	}
)

var suite = noise.NewCipherSuite(noise.DH25519, noise.CipherChaChaPoly, noise.HashSHA256)

// A Machine holds the secrets of one end.
type Machine struct {
	pair            noise.DHKey
	secret, cookies [32]byte
}

// NewMachine returns a machine whose key is made from identity, or else at random.
func NewMachine(identity, secret string) (*Machine, error) {
	if identity == "" {
		identity = rand.Text()
	}
	seed := sha256.Sum256([]byte(identity))
	pair, err := suite.GenerateKeypair(bytes.NewReader(seed[:]))
	return &Machine{pair, sha256.Sum256([]byte(magic + secret)), sha256.Sum256([]byte(rand.Text()))}, err
}

// Key returns the public key.
func (m *Machine) Key() Key { return Key(m.pair.Public) }

// NewNonce returns a random nonce.
func NewNonce() (n Nonce) {
	_, _ = rand.Read(n[:]) // it never fails
	return n
}

// AppendHello appends a guest's first packet.
func AppendHello(data []byte, n Nonce) []byte {
	var hello [helloSize]byte
	copy(hello[copy(hello[:], "\x80"+magic):], n[:])
	return append(data, hello[:]...)
}

// AppendChallenge appends the answer to a hello, if it is one. The host keeps nothing.
func (m *Machine) AppendChallenge(data, hello []byte, from uint64, now time.Duration) []byte {
	rest, ok := bytes.CutPrefix(hello, []byte("\x80"+magic))
	if !ok || len(hello) < helloSize {
		return data
	}
	c := Cookie{Nonce: Nonce(rest), Issued: now}
	c.Proof = m.proof(c, from)
	return append(c.append(append(data, KindChallenge, Version)), m.pair.Public...)
}

func (m *Machine) proof(c Cookie, from uint64) uint64 {
	mac := hmac.New(sha256.New, m.cookies[:])
	c.Proof = from
	mac.Write(c.append(nil))
	return Order.Uint64(mac.Sum(nil))
}

func (c Cookie) append(data []byte) []byte {
	return Order.AppendUint64(Order.AppendUint64(append(data, c.Nonce[:]...), uint64(c.Issued)), c.Proof)
}

func readCookie(r *Reader) (c Cookie) {
	copy(c.Nonce[:], r.Bytes(len(c.Nonce)))
	c.Issued, c.Proof = time.Duration(r.Fixed(8)), r.Fixed(8)
	return c
}

// A Challenge is the host's answer to a hello.
type Challenge struct {
	Version int
	Cookie  Cookie
	Host    Key
}

// ReadChallenge reads a packet of KindChallenge.
func ReadChallenge(packet []byte) (c Challenge, ok bool) {
	r := NewReader(packet[1:])
	c.Version, c.Cookie = int(r.Fixed(1)), readCookie(&r)
	copy(c.Host[:], r.Bytes(len(c.Host)))
	return c, r.OK()
}

// handshake starts one. A guest knows the host's key.
func (m *Machine) handshake(c Cookie, host []byte) *noise.HandshakeState {
	state, _ := noise.NewHandshakeState(noise.Config{ // the configuration is valid
		CipherSuite: suite, Pattern: noise.HandshakeIK, Initiator: host != nil, Prologue: c.append([]byte{Version}),
		PresharedKey: m.secret[:], PresharedKeyPlacement: 1, StaticKeypair: m.pair, PeerStatic: host,
	})
	return state
}

// An Attempt is a guest's half of a handshake.
type Attempt struct {
	// Join is the packet to send until there is an answer.
	Join   []byte
	cookie Cookie
	state  *noise.HandshakeState
}

// Join returns an attempt to connect with a request, or nil if the challenge has no key.
func (m *Machine) Join(c Challenge, request []byte) *Attempt {
	a := &Attempt{cookie: c.Cookie, state: m.handshake(c.Cookie, c.Host[:])}
	padded := append(slices.Clip(request), make([]byte, max(MaxAnswer-len(request), 0))...)
	message, _, _, err := a.state.WriteMessage(nil, padded)
	if err != nil {
		return nil
	}
	a.Join = append(c.Cookie.append([]byte{KindJoin}), message...)
	a.Join = Order.AppendUint32(a.Join, crc32.ChecksumIEEE(a.Join)) // which tells a wrong secret from damage
	return a
}

// Answered returns the link and what the host says, if a packet is the answer.
func (a *Attempt) Answered(packet []byte, echoEvery int64) (*Link, []byte) {
	message, ok := bytes.CutPrefix(packet, append([]byte{KindAnswer}, a.cookie.Nonce[:]...))
	if !ok || len(message) < len(Key{})+TagSize {
		return nil, nil
	}
	// Noise takes back an answer whose tag is wrong. One with an impossible key spoils the attempt, which then times out.
	answer, sending, receiving, err := a.state.ReadMessage(nil, message)
	if err != nil || sending == nil {
		return nil, nil
	}
	return newLink(sending.UnsafeKey(), receiving.UnsafeKey(), echoEvery), answer
}

// HasWrongSecret reports whether a packet says that the host could not read the join.
func (a *Attempt) HasWrongSecret(packet []byte) bool {
	return bytes.Equal(packet, AppendWrongSecret(nil, a.cookie))
}

// AppendWrongSecret appends the answer to a join that cannot be read.
func AppendWrongSecret(data []byte, c Cookie) []byte { return c.append(append(data, KindWrongSecret)) }

// CookieOf returns the cookie of a join that is whole, if this host gave it to that address not long ago.
func (m *Machine) CookieOf(join []byte, from uint64, now time.Duration) (Cookie, bool) {
	end := len(join) - 4
	if end < 1+cookieSize+MaxAnswer+64 || Order.Uint32(join[end:]) != crc32.ChecksumIEEE(join[:end]) {
		return Cookie{}, false
	}
	r := NewReader(join[1:])
	c := readCookie(&r)
	return c, now-c.Issued < cookieLife && m.proof(c, from) == c.Proof
}

// A JoinRequest is a guest's join packet, decrypted.
type JoinRequest struct {
	Key     Key
	Request []byte
	cookie  Cookie
	state   *noise.HandshakeState
}

// ReadJoin reads a join whose cookie has been checked. It returns nil if the guest has another secret.
func (m *Machine) ReadJoin(join []byte, c Cookie) *JoinRequest {
	state := m.handshake(c, nil)
	request, _, _, err := state.ReadMessage(nil, join[1+cookieSize:len(join)-4])
	if err != nil {
		return nil
	}
	return &JoinRequest{Key(state.PeerStatic()), request, c, state}
}

// Answer returns the packet with an answer of up to MaxAnswer bytes, and the link. Both are nil if the guest's key is invalid.
func (c *JoinRequest) Answer(answer []byte, echoEvery int64) ([]byte, *Link) {
	message, receiving, sending, err := c.state.WriteMessage(nil, answer[:min(len(answer), MaxAnswer)])
	if err != nil {
		return nil, nil
	}
	return slices.Concat([]byte{KindAnswer}, c.cookie.Nonce[:], message), newLink(sending.UnsafeKey(), receiving.UnsafeKey(), echoEvery)
}
