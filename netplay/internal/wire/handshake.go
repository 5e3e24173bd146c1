package wire

import (
	"bytes"
	"crypto/ecdh"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"hash/crc32"
	"time"
)

// Version is that of the protocol.
const Version = 2

// The first byte of a handshake's packets. That of any other is below 0x80.
const (
	KindHello = 0x80 + iota
	KindChallenge
	KindJoin // sealed
	KindWrongSecret
	KindRefusal // sealed
)

const (
	magic      = "steady"
	helloSize  = 72 // padded, so that no answer is longer
	cookieLife = 10 * time.Second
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

// A Machine holds the secrets of one end.
type Machine struct {
	Key     Key
	private *ecdh.PrivateKey
	secret  string
	cookies [32]byte
}

// NewMachine returns a machine whose key is made from identity, or else at random.
func NewMachine(identity, secret string) (*Machine, error) {
	if identity == "" {
		identity = rand.Text()
	}
	seed := sha256.Sum256([]byte(identity))
	private, err := ecdh.X25519().NewPrivateKey(seed[:])
	if err != nil {
		return nil, err
	}
	return &Machine{Key(private.PublicKey().Bytes()), private, secret, sha256.Sum256([]byte(rand.Text()))}, nil
}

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
	return append(c.Append(append(data, KindChallenge, Version)), m.Key[:]...)
}

func (m *Machine) proof(c Cookie, from uint64) uint64 {
	mac := hmac.New(sha256.New, m.cookies[:])
	c.Proof = from
	mac.Write(c.Append(nil))
	return Order.Uint64(mac.Sum(nil))
}

// Issued reports whether this host gave a cookie to an address, not long ago.
func (m *Machine) Issued(c Cookie, from uint64, now time.Duration) bool {
	return now-c.Issued < cookieLife && m.proof(c, from) == c.Proof
}

// Append appends the cookie.
func (c Cookie) Append(data []byte) []byte {
	return Order.AppendUint64(Order.AppendUint64(append(data, c.Nonce[:]...), uint64(c.Issued)), c.Proof)
}

// ReadCookieAndKey reads how a challenge goes on after its version, and a join after its
// header.
func ReadCookieAndKey(r *Reader) (c Cookie, k Key) {
	copy(c.Nonce[:], r.Bytes(len(c.Nonce)))
	c.Issued, c.Proof = time.Duration(r.Fixed(8)), r.Fixed(8)
	copy(k[:], r.Bytes(len(k)))
	return c, k
}

// Connect returns a link to the machine with the other key, or nil if that is no key. The
// two ends agree only if they have the same cookie and the same secret.
func (m *Machine) Connect(other Key, c Cookie, echoEvery int64) *Link {
	public, err := ecdh.X25519().NewPublicKey(other[:])
	if err != nil || other == m.Key {
		return nil
	}
	shared, err := m.private.ECDH(public)
	if err != nil {
		return nil
	}
	keyFrom := func(sender Key) []byte {
		mac := hmac.New(sha256.New, shared)
		mac.Write(append(c.Append(sender[:]), m.secret...))
		return mac.Sum(nil)
	}
	return newLink(keyFrom(m.Key), keyFrom(other), echoEvery)
}

// AppendChecksum ends a join, before its seal. It tells a wrong secret from damage.
func AppendChecksum(join []byte) []byte { return Order.AppendUint32(join, crc32.ChecksumIEEE(join)) }

// IsWhole reports whether a sealed join has its checksum.
func IsWhole(join []byte) bool {
	end := len(join) - TagSize - 4
	return end > 0 && Order.Uint32(join[end:]) == crc32.ChecksumIEEE(join[:end])
}
