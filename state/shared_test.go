package state_test

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"testing"

	"github.com/steady-go/steady/internal/checksum"
	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
)

type sprite = os.File // a handle, as an engine's image is

type kind struct {
	speed  float64
	frames []*sprite
	think  func() int
}

type art struct {
	alive, dead *sprite
	kinds       map[string]*kind
	tiles       []tile
	waves       [3]kind
}

type unit struct {
	sprite *sprite
	kind   *kind
	tile   *tile
	frames []*sprite
	think  func() int
}

type arena struct {
	units   []*unit
	gravity vec  `state:"shared"`
	art     *art `state:"shared"`
}

func newArena(speed float64) *arena {
	bat := &kind{speed, []*sprite{new(sprite), new(sprite), new(sprite)}, func() int { return int(speed) }}
	a := &art{alive: new(sprite), dead: new(sprite), kinds: map[string]*kind{"bat": bat, "rat": {}}, tiles: make([]tile, 5000)}
	return &arena{art: a, gravity: vec{Y: speed}, units: []*unit{{sprite: a.alive}}}
}

func (w *arena) spawn() {
	bat := w.art.kinds["bat"]
	w.units = append(w.units, &unit{w.art.dead, bat, &w.art.tiles[77], bat.frames, bat.think}, &unit{kind: &w.art.waves[2], frames: bat.frames[1:2]})
}

func TestSharedDataComesFromTheNewWorld(t *testing.T) {
	saved, w := newArena(1), newArena(2)
	saved.spawn()
	file, a := save(t, saved), w.art
	bat := a.kinds["bat"]
	bat.frames = append(bat.frames, new(sprite))
	check.Equal(t, "changes", fmt.Sprint(load(t, file, w)), "")
	u, v := w.units[1], w.units[2]
	check.Equal(t, "pointers", [6]any{w.art, w.units[0].sprite, u.sprite, u.kind, u.tile, v.kind}, [6]any{a, a.alive, a.dead, bat, &a.tiles[77], &a.waves[2]})
	check.Equal(t, "the update's values", [5]any{w.gravity.Y, u.think(), len(u.frames), len(v.frames), v.frames[0]}, [5]any{2.0, 2, 4, 1, bat.frames[1]})
	check.Equal(t, "the file has none of the 5,000 tiles", len(file) < 2500, true)

	delete(a.kinds, "bat")
	check.Says(t, refusal(file, &arena{art: a}), `units[1].kind is the shared art.kinds["bat"], and a new world has no *state_test.kind there`)
}

func TestSharedDataIsHashedByItsPath(t *testing.T) {
	a, b := newArena(1), newArena(2)
	a.spawn()
	b.spawn()
	b.art.tiles[3].height = 9
	check.Equal(t, "Hash", state.Hash(a), state.Hash(b))
	check.Equal(t, "the checksum", sum(t, a), sum(t, b))
	for want, change := range map[string]func(*arena){
		"[{units[0].sprite (target) the shared art.alive the shared art.dead}]":              func(w *arena) { w.units[0].sprite = w.art.dead },
		"[{units[1].tile (target) the shared art.tiles[77] the shared art.tiles[78]}]":       func(w *arena) { w.units[1].tile = &w.art.tiles[78] },
		`[{units[1].kind (target) the shared art.kinds["bat"] the shared art.kinds["rat"]}]`: func(w *arena) { w.units[1].kind = w.art.kinds["rat"] },
	} {
		b = newArena(1)
		b.spawn()
		change(b)
		check.Equal(t, "Diff", fmt.Sprint(state.Diff(a, b)), want)
		check.Equal(t, want+" shows", state.Hash(a) != state.Hash(b) && sum(t, a) != sum(t, b), true)
	}
}

func TestASnapshotCopiesNothingThatIsShared(t *testing.T) {
	w := newArena(1)
	w.spawn()
	s, dead := take(t, w), w.art.dead
	w.art.tiles[77].height, w.art.kinds["bat"].speed, w.gravity.X, w.units[1].sprite = 1, 7, 3, nil
	s.Restore()
	check.Equal(t, "the world", [4]any{w.art.tiles[77].height, w.art.kinds["bat"].speed, w.gravity.X, w.units[1].sprite}, [4]any{float32(1), 7.0, 3.0, dead})
	var h checksum.Hasher
	check.NoAllocs(t, func() {
		_ = s.Take(w)
		_, _ = h.Sum(w)
	})
}

func TestSharedFieldsMayLieAnywhere(t *testing.T) {
	type scene struct {
		hero *sprite // it is met before the table that has it
		art  *art    `state:"shared"`
	}
	type skinned struct {
		skin *kind `state:"shared"`
	}
	type world struct {
		players map[int]*skinned
		scene   any
	}
	start := func() (*world, *scene) {
		s := &scene{art: newArena(1).art}
		s.hero = s.art.alive
		return &world{map[int]*skinned{1: {new(kind)}, 2: {s.art.kinds["bat"]}}, s}, s
	}
	a, ofA := start()
	b, ofB := start()
	skin := b.players[1].skin
	ofA.hero, a.players[2].skin = ofA.art.dead, ofA.art.kinds["rat"]
	check.Equal(t, "they differ", sum(t, a) != sum(t, b) && state.Hash(a) != state.Hash(b), true)
	load(t, save(t, a), b)
	loaded, _ := b.scene.(*scene)
	check.Equal(t, "pointers", [3]any{loaded.hero, b.players[1].skin, b.players[2].skin}, [3]any{ofB.art.dead, skin, ofB.art.kinds["rat"]})
	check.Equal(t, "the hashes", [2]uint64{sum(t, a), state.Hash(a)}, [2]uint64{sum(t, b), state.Hash(b)})
	s := take(t, b)
	skin.speed = 4
	s.Restore()
	check.Equal(t, "the skin's speed", skin.speed, 4)
}

func TestASharedFieldThatTheGameSwapsIsLoadedAsSwapped(t *testing.T) {
	type chamber struct {
		level any
		name  string
	}
	type world struct {
		now   *sprite     `state:"shared"`
		alive *sprite     `state:"shared"`
		dead  *sprite     `state:"shared"`
		room  *chamber    `state:"shared"`
		rooms *[]*chamber `state:"shared"`
	}
	start := func() *world {
		w := &world{alive: new(sprite), dead: new(sprite), rooms: new([]*chamber)}
		*w.rooms = []*chamber{{w.rooms, "hall"}, {w.rooms, "cellar"}}
		w.now, w.room = w.alive, (*w.rooms)[0]
		return w
	}
	saved, w := start(), start()
	var h checksum.Hasher
	before, _ := h.Sum(saved)
	saved.now, saved.room = saved.dead, (*saved.rooms)[1]
	after, _ := h.Sum(saved)
	alive, dead := w.alive, w.dead
	load(t, save(t, saved), w)
	check.Equal(t, "the world", [4]any{w.now, w.alive, w.dead, w.room.name}, [4]any{dead, alive, dead, "cellar"})
	check.Equal(t, "a hasher that saw the swap, and one that did not", after, sum(t, w))
	check.Equal(t, "the swap shows", after != before, true)
}

func TestASpriteThatIsLoadedLateIsKnownAtOnce(t *testing.T) {
	w := newArena(1)
	var h checksum.Hasher
	_, _ = h.Sum(w)
	w.art.kinds["cat"] = new(kind)
	w.units[0].kind = w.art.kinds["cat"]
	s := take(t, w)
	w.units[0].kind.speed = 2
	s.Restore()
	check.Equal(t, "its speed", w.units[0].kind.speed, 2)
}

// The race detector checks this one.
func TestRoomsMayShareOneLevel(t *testing.T) {
	level := newArena(1).art
	var rooms sync.WaitGroup
	for range 4 {
		rooms.Go(func() {
			w := &arena{art: level}
			w.spawn()
			for range 20 {
				take(t, w).Restore()
				check.Equal(t, "the checksum", sum(t, w), sum(t, w))
				runtime.Gosched()
			}
		})
	}
	rooms.Wait()
}
