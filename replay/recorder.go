package replay

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/internal/desync"
)

// A block is written after this much game time, which is what a crash can lose,
// or when the next tick might not fit.
const (
	blockTime  = 2 * time.Second
	blockBytes = maxBlock - 50*maxActions - 4*maxPlayers
)

var errClosed = errors.New("replay: the recorder is closed")

// A Recorder writes a replay as the game runs.
type Recorder[A comparable] struct {
	blocks    blockWriter
	hash      hashing
	world     any
	header    Header
	index     map[A]int
	last, now []input.Reading // by slot
	present   []bool
	clock     clock
	packer    desync.Packer
	numberer  actions.Numberer[A]
	idle      input.State[A]
	err       error
	unlisted  error // the first ErrUnlistedAction

	block                  []byte
	run                    uint64 // ticks not yet in the block
	ticks                  int    // ticks in the block, including run
	span                   time.Duration
	sinceHash, sinceFields int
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
	hash, err := game.hashing()
	if err := cmp.Or(err, h.check(len(names), game.World != nil)); err != nil {
		return nil, err
	}
	h.Config.TickRate = loop.TickRate()
	h.HashEvery = cmp.Or(h.HashEvery, int(math.Ceil(loop.TickRate())))
	stored := store(h, names, hash.name)
	header, err := json.Marshal(stored)
	if err != nil {
		return nil, fmt.Errorf("replay: %w", err)
	}
	if len(header) > maxBlock {
		return nil, bounds.Errorf("replay: the header takes %d bytes; the limit is %d, so shorten Meta", len(header), maxBlock)
	}
	r := &Recorder[A]{
		blocks: newBlockWriter(w), hash: hash, world: game.World, header: h, index: map[A]int{},
		last: make([]input.Reading, stored.slots()), now: make([]input.Reading, stored.slots()), present: make([]bool, stored.players()),
	}
	for i, action := range game.Actions {
		r.index[action] = i
	}
	r.err = r.blocks.write(header)
	if len(h.Start) > 0 {
		r.addData(otherStart, h.Start)
	}
	if r.err != nil {
		return nil, r.err
	}
	return r, nil
}

func (h *Header) check(actions int, hasWorld bool) error {
	switch {
	case h.HashEvery < 0:
		return bounds.Errorf("replay: HashEvery is %d; it must be at least 1, or 0 for once a second", h.HashEvery)
	case h.FieldsEvery < 0 || h.FieldsEvery > 0 && !hasWorld:
		return bounds.Errorf("replay: FieldsEvery is %d; it must be 0, or positive with a Game.World", h.FieldsEvery)
	case h.Players < 0 || h.Players > maxPlayers || h.Players*actions > maxActions:
		return bounds.Errorf("replay: there are %d players with %d actions each; the limits are %d players, and %d actions in all", h.Players, actions, maxPlayers, maxActions)
	case len(h.Start) > maxData:
		return bounds.Errorf("replay: Start has %d bytes; the limit is %d, so compress it", len(h.Start), maxData)
	}
	for key, value := range h.Meta {
		if !utf8.ValidString(key) || !utf8.ValidString(value) {
			return fmt.Errorf("replay: Meta[%q] is not UTF-8; store binary data as base64", key)
		}
	}
	return nil
}

// Record adds a tick. Call it for every tick, after the game has run it. A nil
// state is no input. After an error it does nothing but return that error, as
// Close does too. The exception is [ErrUnlistedAction].
func (r *Recorder[A]) Record(tick steady.Tick, in *input.State[A]) error {
	return r.RecordPlayers(tick, cmp.Or(in, &r.idle))
}

// RecordPlayers is Record with the input of each of the Header's Players, which is
// nil for one who is absent.
func (r *Recorder[A]) RecordPlayers(tick steady.Tick, players ...*input.State[A]) error {
	if r.err == nil && len(players) != len(r.present) {
		r.err = fmt.Errorf("replay: got the input of %d players; the header has %d, so give one state for each, or nil", len(players), len(r.present))
	}
	if r.err != nil {
		return r.err
	}
	follows := tick.Index == r.clock.tick.Index && r.clock.tick.Dt != 0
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
	clear(r.now)
	for player, in := range players {
		r.addPlayer(player, (*actions.State[A])(in), follows)
		if len(r.block) > blockBytes {
			r.flush()
		}
	}
	r.addReadings()
	r.run++
	r.ticks++
	r.span += tick.Delta
	r.sinceHash++
	r.sinceFields++
	if r.sinceHash == r.header.HashEvery {
		r.addHash()
	}
	if r.sinceFields == r.header.FieldsEvery {
		r.addFields()
	}
	if r.span >= blockTime || r.ticks == maxBlockTicks || len(r.block) > blockBytes {
		r.flush()
	}
	return cmp.Or(r.err, r.unlisted)
}

// Close hashes the last tick, so only lanes may have changed the game since, and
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
	if r.sinceFields > 0 && r.header.FieldsEvery > 0 {
		r.addFields()
	}
	r.code(codeOther, otherEnd)
	r.flush()
	err := r.err
	r.err = cmp.Or(err, errClosed)
	return cmp.Or(err, r.unlisted)
}

// Ending returns what [Recorder.Close] would write now, and the recording goes on. After
// what has been written so far, these bytes make a whole replay up to the last tick.
func (r *Recorder[A]) Ending() ([]byte, error) {
	var ending bytes.Buffer
	closing := *r
	closing.blocks, closing.block, closing.packer = blockWriter{w: &ending, crc: r.blocks.crc}, slices.Clone(r.block), desync.Packer{}
	err := closing.Close()
	return ending.Bytes(), err
}
