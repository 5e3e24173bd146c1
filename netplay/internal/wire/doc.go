// Package wire is the layer below netplay's protocol: the encoding of numbers, the handshake, a [Link] that
// seals packets and measures the connection, and a reliable [Stream]. Package protocol describes what the
// packets carry.
//
// Packets are under 1,200 bytes. Fixed-size numbers, whose bytes are given below in parentheses, are
// little-endian. Other numbers are varints as in [encoding/binary]. A time is a number of quarter
// milliseconds, and a text is a length followed by its bytes.
//
// # The handshake
//
//	first byte         from   then
//	0x80 hello         guest  "steady", a nonce (8), and zeros up to 72 bytes
//	0x81 challenge     host   the version (1), a cookie, and the host's key (32)
//	0x82 join          guest  the cookie, Noise's first message with the request padded
//	                          to 500 bytes, and a CRC-32 of all that
//	0x83 wrong secret  host   the cookie
//	0x84 answer        host   the nonce, and Noise's second message with the answer
//
// A cookie is the nonce, a time (8) and a proof (8). The handshake is Noise_IKpsk1_25519_ChaChaPoly_SHA256,
// from github.com/flynn/noise. Its prologue is the version and the cookie, and its pre-shared key is a hash
// of netplay's Config.Secret. Each end is identified by its key, never by its address.
//
// # Sealed packets
//
// A sealed packet is a byte of flags, the low 16 bits of its number, and its contents under
// ChaCha20-Poly1305, with Noise's keys and a 16-byte tag. The nonce is the whole number, and the first three
// bytes are authenticated. A packet that is older than the newest is ignored.
//
// # Stream chunks
//
// A packet with flag 64 is a chunk of a stream. Such packets are numbered separately, and may arrive in any
// order. Each has 4 × the chunk's number, plus 2 if it is a message's first and 1 if its last, and then up to
// 1,172 bytes. Chunks are resent until they are acknowledged. Up to 256 are in flight, and fewer once they
// lengthen the round trip by 30 ms.
package wire
