package protocol

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"time"

	"github.com/steady-go/steady/netplay/internal/ticks"
	"github.com/steady-go/steady/netplay/internal/wire"
)

// The first byte of a message of the stream. A number follows: the world's, or the repair's.
const (
	worldMessage = iota // then the size of the rest, and a save, compressed
	reportMessage
	findingsMessage
)

// MaxWorld is the most bytes in a save that is sent.
const MaxWorld = 64 << 20

// saveEvery is how often joining guests can make the host save. Meanwhile they share the last save.
const saveEvery = 500 * time.Millisecond

// A packedWorld is the host's world at a tick, ready to send.
type packedWorld struct {
	number, tick int64
	hashSum      uint32 // of the ticks before
	madeAt       time.Duration
	message      []byte
	err          error // why there is no message
}

// pack returns the confirmed world.
func pack(world World, feed *ticks.Feed, number int64, now time.Duration) *packedWorld {
	p := &packedWorld{number: number, hashSum: feed.Hashes.Sum(), madeAt: now}
	p.tick, _ = world.Counts()
	save, err := world.Save()
	if err == nil && len(save) > MaxWorld {
		err = fmt.Errorf("the world takes %d bytes, and the limit for sending is %d; tag what never changes as shared", len(save), MaxWorld)
	}
	if p.err = err; err != nil {
		return p
	}
	var packed bytes.Buffer
	compressor, _ := flate.NewWriter(&packed, flate.BestSpeed) // the level is valid
	_, _ = compressor.Write(save)                              // a bytes.Buffer never fails
	_ = compressor.Close()
	p.message = append(wire.AppendNumber(wire.AppendNumber([]byte{worldMessage}, number), packed.Len()), packed.Bytes()...)
	return p
}

// readWorldStart reads the start of a message, and returns 0 unless it is a world.
func readWorldStart(message []byte) (number, size int64, packed []byte) {
	r := wire.NewReader(message)
	kind := r.Fixed(1)
	number, size = r.Number(ticks.Max), r.Number(2*MaxWorld)
	if !r.OK() || kind != worldMessage {
		return 0, 0, nil
	}
	return number, size, r.Rest()
}

// unpack returns as much of a save as can be read. Loading it finds any damage.
func unpack(packed []byte) []byte {
	save, _ := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), MaxWorld))
	return save
}
