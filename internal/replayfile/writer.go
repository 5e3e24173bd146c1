package replayfile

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

	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/internal/bounds"
	"github.com/steady-go/steady/internal/desync"
	"github.com/steady-go/steady/internal/fingerprint"
	"github.com/steady-go/steady/internal/loopconfig"
	"github.com/steady-go/steady/internal/timeline"
)

// A block is written after this much game time, which is what a crash can lose,
// or when the next tick might not fit.
const (
	blockTime  = 2 * time.Second
	blockBytes = maxBlock - 50*MaxActions - 4*MaxPlayers - 4*MaxMessage
)

var errClosed = errors.New("replay: the recorder is closed")

// Options say what to record; see replay.Header. The Config must have its TickRate.
type Options struct {
	Config                 loopconfig.Config
	Seed                   uint64
	Meta                   map[string]string
	HashEvery, FieldsEvery int
	Players                int
	Start                  []byte
}

// An Input is one player's input in a tick. With no State the player is absent.
type Input[A comparable] struct {
	State    *actions.State[A]
	Joined   bool
	Messages [][]byte
}

// A Writer writes a replay as the game runs.
type Writer[A comparable] struct {
	Progress
	hash     Hashing
	options  Options
	index    map[A]int
	now      []actions.Reading // by slot
	packer   desync.Packer
	numberer actions.Numberer[A]
	err      error
	unlisted error // the first ErrUnlistedAction
}

// Progress is how far a writer has got. If what it wrote since is discarded, it can
// resume from there.
type Progress struct {
	blocks  blockWriter
	last    []actions.Reading // by slot
	present []bool
	clock   clock

	block                  []byte
	run                    uint64 // ticks not yet in the block
	ticks                  int    // ticks in the block, including run
	span                   time.Duration
	sinceHash, sinceFields int
}

// Set makes p a copy of another, in the memory that it has.
func (p *Progress) Set(from *Progress) {
	last, present, block, buffer := p.last[:0], p.present[:0], p.block[:0], p.blocks.buf[:0]
	last, present, block = append(last, from.last...), append(present, from.present...), append(block, from.block...)
	*p = *from
	p.last, p.present, p.block, p.blocks.buf = last, present, block, buffer
}

// Names returns the stored names of some actions.
func Names[A comparable](list []A) ([]string, error) {
	if len(list) > MaxActions {
		return nil, bounds.Errorf("replay: there are %d actions; the limit is %d", len(list), MaxActions)
	}
	names, taken := make([]string, len(list)), map[string]bool{}
	for i, action := range list {
		names[i] = fmt.Sprint(action)
		if taken[names[i]] {
			return nil, fmt.Errorf("replay: two actions print as %q; list each once, and give each its own name", names[i])
		}
		taken[names[i]] = true
	}
	return names, nil
}

// NewWriter writes the header. From then on it writes a small block every two seconds of game time.
func NewWriter[A comparable](w io.Writer, list []A, hash Hashing, o Options) (*Writer[A], error) {
	names, err := Names(list)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(o.Config.Check(), o.check(len(names), hash.World != nil)); err != nil {
		return nil, err
	}
	o.HashEvery = cmp.Or(o.HashEvery, int(math.Ceil(o.Config.TickRate)))
	a := fingerprint.This()
	stored := Header{o.Config, o.Seed, o.HashEvery, o.Meta, names, o.FieldsEvery, o.Players, a.Processor, a.GoVersion, a.Fingerprint, a.Portable, hash.Name}
	header, err := json.Marshal(stored)
	if err != nil {
		return nil, fmt.Errorf("replay: %w", err)
	}
	if len(header) > maxBlock {
		return nil, bounds.Errorf("replay: the header takes %d bytes; the limit is %d, so shorten Meta", len(header), maxBlock)
	}
	r := &Writer[A]{hash: hash, options: o, index: map[A]int{}, now: make([]actions.Reading, stored.slots())}
	r.blocks, r.last, r.present = newBlockWriter(w), make([]actions.Reading, stored.slots()), make([]bool, stored.players())
	for i, action := range list {
		r.index[action] = i
	}
	r.err = r.blocks.write(header)
	if len(o.Start) > 0 {
		r.addData(otherStart, o.Start)
	}
	if r.err != nil {
		return nil, r.err
	}
	return r, nil
}

func (o *Options) check(actions int, hasWorld bool) error {
	switch {
	case o.HashEvery < 0:
		return bounds.Errorf("replay: HashEvery is %d; it must be at least 1, or 0 for once a second", o.HashEvery)
	case o.FieldsEvery < 0 || o.FieldsEvery > 0 && !hasWorld:
		return bounds.Errorf("replay: FieldsEvery is %d; it must be 0, or positive with a Game.World", o.FieldsEvery)
	case o.Players < 0 || o.Players > MaxPlayers || o.Players*actions > MaxActions:
		return bounds.Errorf("replay: there are %d players with %d actions each; the limits are %d players, and %d actions in all", o.Players, actions, MaxPlayers, MaxActions)
	case len(o.Start) > MaxData:
		return bounds.Errorf("replay: Start has %d bytes; the limit is %d, so compress it", len(o.Start), MaxData)
	}
	for key, value := range o.Meta {
		if !utf8.ValidString(key) || !utf8.ValidString(value) {
			return fmt.Errorf("replay: Meta[%q] is not UTF-8; store binary data as base64", key)
		}
	}
	return nil
}

// Tick adds a tick that the game has just run. After an error it only returns that, unless
// it is ErrUnlistedAction.
func (r *Writer[A]) Tick(tick timeline.Recorded, players []Input[A]) error {
	if r.err == nil && len(players) != len(r.present) {
		r.err = fmt.Errorf("replay: got the input of %d players; the header has %d, so give one state for each, or nil", len(players), len(r.present))
	}
	follows := tick.Index == r.clock.tick.Index && r.clock.tick.Dt != 0
	if r.err != nil || !r.addClock(tick) {
		return r.err
	}
	clear(r.now)
	for player, in := range players {
		r.addPlayer(player, in, follows)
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
	if r.sinceHash == r.options.HashEvery {
		r.addHash()
	}
	if r.sinceFields == r.options.FieldsEvery {
		r.addFields()
	}
	if r.span >= blockTime || r.ticks == maxBlockTicks || len(r.block) > blockBytes {
		r.flush()
	}
	return cmp.Or(r.err, r.unlisted)
}

// addClock stores a tick, unless it follows from the last. It reports false for one that no loop gives.
func (r *Writer[A]) addClock(tick timeline.Recorded) bool {
	tick.Real = 0 // real time is not recorded
	if tick != r.clock.tick || tick.Dt == 0 {
		if !r.clock.set(tick) {
			r.err = fmt.Errorf("replay: %+v is not a tick of a steady.Loop", tick)
			return false
		}
		r.code(codeOther, otherClock)
		r.block = le.AppendUint64(r.block, math.Float64bits(tick.Dt))
		for _, n := range [...]int64{tick.Index, int64(tick.Time), int64(tick.Delta)} {
			r.block = binary.AppendUvarint(r.block, uint64(n))
		}
	}
	r.clock.step()
	return true
}

// World adds a save, from which the game resumes.
func (r *Writer[A]) World(save []byte) error {
	r.clock, r.sinceHash, r.sinceFields = clock{}, 0, 0
	r.addData(otherWorld, save)
	return r.err
}

// Seal hashes the last tick, if it has no hash yet. Nothing else may have changed the world since, but lanes.
func (r *Writer[A]) Seal() {
	if r.err != nil {
		return
	}
	if r.sinceHash > 0 {
		r.addHash()
	}
	if r.sinceFields > 0 && r.options.FieldsEvery > 0 {
		r.addFields()
	}
}

// Close writes the end of the replay.
func (r *Writer[A]) Close() error {
	if errors.Is(r.err, errClosed) {
		return nil
	}
	r.code(codeOther, otherEnd)
	r.flush()
	err := r.err
	r.err = cmp.Or(err, errClosed)
	return cmp.Or(err, r.unlisted)
}
