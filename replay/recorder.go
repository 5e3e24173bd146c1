package replay

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"time"
	"unicode/utf8"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
)

// A block is written after this much game time, which is what a crash can lose,
// or when the next tick might not fit.
const (
	blockTime  = 2 * time.Second
	blockBytes = maxBlock - 34*maxActions
)

var errClosed = errors.New("replay: the recorder is closed")

// A Recorder writes a replay as the game runs.
type Recorder[A comparable] struct {
	blocks    blockWriter
	hash      func() uint64
	hashEvery int
	index     map[A]int
	last, now []input.Reading
	clock     clock
	err       error

	block     []byte
	run       uint64 // ticks not yet in the block
	ticks     int    // ticks in the block, including run
	span      time.Duration
	sinceHash int
}

// NewRecorder writes the header to w. From then on it writes a small block
// every two seconds of game time, so w needs no buffer.
func NewRecorder[A comparable](w io.Writer, game Game[A], h Header) (*Recorder[A], error) {
	names, _, err := game.names()
	if err != nil {
		return nil, err
	}
	loop, err := steady.New(h.Config)
	if err != nil {
		return nil, err
	}
	if h.HashEvery < 0 {
		return nil, fmt.Errorf("replay: HashEvery is %d; it must be at least 1, or 0 for once a second", h.HashEvery)
	}
	for key, value := range h.Meta {
		if !utf8.ValidString(key) || !utf8.ValidString(value) {
			return nil, fmt.Errorf("replay: Meta[%q] is not UTF-8; store binary data as base64", key)
		}
	}
	h.Config.TickRate = loop.TickRate()
	h.HashEvery = cmp.Or(h.HashEvery, int(math.Ceil(loop.TickRate())))
	header, err := json.Marshal(store(h, names))
	if err != nil {
		return nil, fmt.Errorf("replay: %w", err)
	}
	if len(header) > maxBlock {
		return nil, fmt.Errorf("replay: the header takes %d bytes; the limit is %d, so shorten Meta", len(header), maxBlock)
	}
	r := &Recorder[A]{
		blocks: newBlockWriter(w), hash: game.Hash, hashEvery: h.HashEvery, index: map[A]int{},
		last: make([]input.Reading, len(names)), now: make([]input.Reading, len(names)),
	}
	for i, action := range game.Actions {
		r.index[action] = i
	}
	if err := r.blocks.write(header); err != nil {
		return nil, err
	}
	return r, nil
}

// Record adds a tick. Call it for every tick, after the game has run it. A nil
// state is no input. After an error it does nothing but return that error, as
// Close does too.
func (r *Recorder[A]) Record(tick steady.Tick, in *input.State[A]) error {
	if r.err != nil {
		return r.err
	}
	tick.Real = 0 // real time is not recorded
	if tick != r.clock.tick || tick.Dt == 0 {
		if !r.clock.set(tick) {
			r.err = fmt.Errorf("replay: %+v is not a tick of a steady.Loop", tick)
			return r.err
		}
		r.code(codeOther, otherClock)
		r.block = le.AppendUint64(r.block, math.Float64bits(tick.Dt))
		for _, n := range [...]int64{tick.Index, int64(tick.Time), int64(tick.Delta)} {
			r.block = binary.AppendUvarint(r.block, uint64(n))
		}
	}
	r.clock.step()
	r.input(in)
	r.run++
	r.ticks++
	r.span += tick.Delta
	r.sinceHash++
	if r.sinceHash == r.hashEvery {
		r.addHash()
	}
	if r.span >= blockTime || r.ticks == maxBlockTicks || len(r.block) > blockBytes {
		r.flush()
	}
	return r.err
}

// Close hashes the last tick, so the game must be as that tick left it, and
// writes the end of the replay. It does not close the writer.
func (r *Recorder[A]) Close() error {
	if errors.Is(r.err, errClosed) {
		return nil
	}
	if r.err != nil {
		return r.err
	}
	if r.sinceHash > 0 {
		r.addHash()
	}
	r.code(codeOther, otherEnd)
	r.flush()
	err := r.err
	r.err = cmp.Or(err, errClosed)
	return err
}

func (r *Recorder[A]) input(in *input.State[A]) {
	clear(r.now)
	if in != nil {
		for action, reading := range in.All() {
			if i, ok := r.index[action]; ok {
				r.now[i] = reading
			}
		}
	}
	for i, now := range r.now {
		switch last := r.last[i]; now {
		case unchanged(last):
		case pressed(last):
			r.code(codePress, uint64(i))
		case released(last):
			r.code(codeRelease, uint64(i))
		default:
			r.reading(i, now, last)
		}
	}
	r.last, r.now = r.now, r.last
}

func (r *Recorder[A]) reading(action int, now, last input.Reading) {
	var flags byte
	for bit, set := range [...]bool{now.Released, now.Down, now.Held, now.Moved != 0, now.Axis != last.Axis} {
		if set {
			flags |= 1 << bit
		}
	}
	r.code(codeOther, otherReading)
	r.block = append(binary.AppendUvarint(r.block, uint64(action)), flags)
	r.block = binary.AppendUvarint(r.block, uint64(now.Presses))
	if flags&flagMoved != 0 {
		r.block = le.AppendUint64(r.block, math.Float64bits(now.Moved))
	}
	if flags&flagAxis != 0 {
		r.block = le.AppendUint64(r.block, math.Float64bits(now.Axis))
	}
}

func (r *Recorder[A]) addHash() {
	r.sinceHash = 0
	if r.hash != nil {
		r.code(codeOther, otherHash)
		r.block = le.AppendUint64(r.block, r.hash())
	}
}

func (r *Recorder[A]) code(kind, argument uint64) {
	r.endRun()
	r.block = binary.AppendUvarint(r.block, argument<<2|kind)
}

func (r *Recorder[A]) endRun() {
	if r.run > 0 {
		r.block, r.run = binary.AppendUvarint(r.block, r.run<<2+codeRun), 0
	}
}

func (r *Recorder[A]) flush() {
	r.endRun()
	r.err = r.blocks.write(r.block)
	r.block, r.ticks, r.span = r.block[:0], 0, 0
}
