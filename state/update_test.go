package state_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"testing"
	"time"

	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
)

func refusal(file []byte, world any) string {
	_, err := state.Load(bytes.NewReader(file), world)
	return fmt.Sprint(err)
}

func TestFieldsGoByName(t *testing.T) {
	type oldFoe struct {
		hp    int16
		pos   vec
		angry bool
	}
	type oldWorld struct {
		foes  []oldFoe
		aim   *float64
		score int32
		slots [2]uint8
		motto string
	}
	type foe struct {
		pos    struct{ Y, Z, X float64 }
		health float64 `state:"was=hp"`
		armour int
	}
	type world struct {
		lives int
		slots [3]int
		score int64
		aim   *float64
		foes  []foe
	}
	old := &oldWorld{foes: []oldFoe{{7, vec{1, 2}, true}, {}, {hp: -3}}, score: math.MaxInt32, slots: [2]uint8{0, 200}, motto: "go"}
	old.aim = &old.foes[0].pos.Y
	w := &world{lives: 3, slots: [3]int{1, 1, 1}, score: 5, foes: []foe{{armour: 9}}}
	changes := load(t, save(t, old), w)
	check.Equal(t, "the world", fmt.Sprint(w.lives, w.slots, w.score, w.foes), "3 [0 200 1] 2147483647 [{{2 0 1} 7 9} {{0 0 0} 0 0} {{0 0 0} -3 0}]")
	check.Equal(t, "the inner pointer", w.aim, &w.foes[0].pos.Y)
	check.Says(t, fmt.Sprint(changes), "world.lives was added", "world.score was of type int32, and is now int64", `world.motto was removed; it held "go"`,
		"foe.health was named hp", "foe.armour was added", "foe.angry was removed; it held true, false, false", "struct.Z was added")
}

func TestARenameWithNoTagIsRefused(t *testing.T) {
	type before struct{ hp, mana int }
	type untagged struct{ health, mana int }
	type unrelated struct {
		lives int `state:"new"`
		mana  int
	}
	type twice struct {
		left int `state:"was=health,was=hp"`
		mana int
	}
	file, w := save(t, &before{7, 1}), &untagged{3, 3}
	check.Says(t, refusal(file, w), "untagged.hp", "health", `state:"was=hp"`, `state:"new"`)
	check.Equal(t, "the world", *w, untagged{3, 3})
	other, later := &unrelated{lives: 3}, new(twice)
	load(t, file, other)
	load(t, file, later)
	check.Equal(t, "the worlds", fmt.Sprint(*other, *later), "{3 1} {7 1}")
	check.Says(t, refusal(file, new(struct{ X, Y string })), "another game")
}

func TestAValueThatDoesNotFitIsRefused(t *testing.T) {
	fits := func(from, to any) string {
		if _, err := state.Load(bytes.NewReader(save(t, from)), to); err != nil {
			return err.Error()
		}
		return fmt.Sprint(to)
	}
	type (
		a[T any] struct{ V []T }
	)
	for _, c := range [][2]string{
		{fits(&a[int]{[]int{127, -128}}, new(a[int8])), "&{[127 -128]}"},
		{fits(&a[int]{[]int{1, 128}}, new(a[int8])), "the saved V[1] is 128, which does not fit the int8"},
		{fits(&a[int]{[]int{-1}}, new(a[uint64])), "is -1, which does not fit the uint64"},
		{fits(&a[uint64]{[]uint64{1 << 63}}, new(a[int64])), "does not fit the int64"},
		{fits(&a[int64]{[]int64{1 << 53, -5}}, new(a[float64])), "&{[9.007199254740992e+15 -5]}"},
		{fits(&a[int64]{[]int64{1<<53 + 1}}, new(a[float64])), "does not fit the float64"},
		{fits(&a[uint64]{[]uint64{math.MaxUint64}}, new(a[float64])), "does not fit the float64"},
		{fits(&a[float32]{[]float32{0.5, float32(math.NaN())}}, new(a[float64])), "&{[0.5 NaN]}"},
		{fits(&a[float64]{[]float64{0.1}}, new(a[float32])), "is 0.1, which does not fit the float32"},
		{fits(&a[float64]{[]float64{-4}}, new(a[time.Duration])), "&{[-4ns]}"},
		{fits(&a[float64]{[]float64{2.5}}, new(a[int])), "is 2.5, which does not fit"},
		{fits(&a[byte]{[]byte{1, 255}}, new(a[int16])), "&{[1 255]}"},
		{fits(&a[string]{[]string{"", "x"}}, new(a[int])), `V[1] is "x", of type string, and does not fit the int`},
		{fits(&a[string]{[]string{""}}, new(a[int])), "&{[0]}"},
		{fits(&a[[3]int]{[][3]int{{1, 2}}}, new(a[[2]int])), "&{[[1 2]]}"},
		{fits(&a[[3]int]{[][3]int{{1, 2, 3}}}, new(a[[2]int])), "V[0][2] is not zero, and the array now has only 2"},
		{fits(&a[vec]{[]vec{{1, 2}}}, new(a[any])), "&{[{1 2}]}"},
		{fits(&a[time.Time]{[]time.Time{time.Unix(1, 0)}}, new(a[int])), "does not fit"},
		{fits(&a[vec]{[]vec{{1, 2}}}, new(a[time.Time])), "does not fit the time.Time"},
		{fits(&map[vec]int{{1, 2}: 1, {1, 3}: 2}, new(map[struct{ X float64 }]int)), "keys that are now equal"},
	} {
		check.Says(t, c[0], c[1])
	}
}

func TestDroppedValuesCanBeMigrated(t *testing.T) {
	type oldUnit struct {
		name    string
		percent int
		friend  *oldUnit
	}
	type unit struct {
		name    string
		health  float64
		friends []*unit
	}
	ann := &oldUnit{name: "ann", percent: 50}
	old := &struct {
		units []*oldUnit
		held  map[string]oldUnit
	}{[]*oldUnit{ann, {"bob", 0, ann}}, map[string]oldUnit{"cy": {"cy", 25, &oldUnit{name: "only cy's", percent: 1}}}}
	w := new(struct {
		units []*unit
		held  map[string]unit
	})
	changes := load(t, save(t, old), w)
	check.NoError(t, state.Migrate(changes, "friend", func(u *unit, friend *unit) {
		if friend != nil {
			u.friends = append(u.friends, friend)
		}
	}))
	check.NoError(t, state.Migrate(changes, "percent", func(u *unit, percent float64) { u.health = percent/100 + 1 }))
	check.NoError(t, state.Migrate(changes, "never", func(*unit, int) { t.Error("no such field was dropped") }))
	cy := w.held["cy"]
	check.Equal(t, "health", [4]float64{w.units[0].health, w.units[1].health, cy.health, cy.friends[0].health}, [4]float64{1.5, 1, 1.25, 1.01})
	check.Equal(t, "bob's friend", w.units[1].friends[0], w.units[0])
	check.Says(t, fmt.Sprint(state.Migrate(changes, "percent", func(*unit, string) { t.Error("it does not fit") })), ".percent is 25, of type int, and does not fit the string")
}

func TestAnAddedFieldLeadsToTheLoadedWorld(t *testing.T) {
	type hero struct{ pos vec }
	type before struct{ hero *hero }
	type camera struct {
		follows *vec
		others  map[string]any
		lens    *float64
	}
	type after struct {
		hero   *hero
		camera *camera
	}
	w := &after{hero: new(hero)}
	w.camera = &camera{&w.hero.pos, map[string]any{"hero": w.hero}, &wind}
	load(t, save(t, &before{&hero{vec{5, 6}}}), w)
	check.Equal(t, "the camera", [3]any{w.camera.follows, w.camera.others["hero"], w.camera.lens}, [3]any{&w.hero.pos, w.hero, &wind})
	check.Equal(t, "the hero", w.hero.pos, vec{5, 6})
}

type (
	flyer interface{ fly() }
	bat   struct{ wings, fangs int }
	moth  struct{ dust, wings int }
	gnat  struct{ dust, wings int }
	ghost struct {
		_     struct{} `state:"was=imp"`
		wings int
		chill float64
	}
	Point struct{ X, Y int }
)

func (*bat) fly()   {}
func (*moth) fly()  {}
func (*gnat) fly()  {}
func (*ghost) fly() {}

// renamed returns a file as an older program would have written it, whose type had another name.
func renamed(file []byte, now, then string) []byte {
	return reframe(bytes.ReplaceAll(payloadOf(file), []byte(now), []byte(then)))
}

func TestTypesInInterfacesMayBeRenamedOrMoved(t *testing.T) {
	type world struct {
		flyers []flyer
		thing  any
	}
	file := save(t, &world{flyers: []flyer{&bat{2, 4}, &moth{1, 4}}, thing: image.Point{1, 2}})
	_ = fmt.Sprint(new(gnat), new(ghost), Point{}) // the program has these too

	for then, want := range map[[2]string]string{
		{"state_test.bat", "state_test.cat"}:   "type *state_test.bat was named *state_test.cat",
		{"state_test.bat", "other_pack.bat"}:   "type *state_test.bat was named *other_pack.bat",
		{"state_test.bat", "other_pack.cat"}:   "type *state_test.bat was named *other_pack.cat",
		{"state_test.moth", "state_test.wasp"}: "type *state_test.moth was named *state_test.wasp", // the gnat was there before
	} {
		w := new(world)
		check.Says(t, fmt.Sprint(load(t, renamed(file, then[0], then[1]), w)), want)
		check.Equal(t, "the flyers", fmt.Sprintf("%T%v %T%v", w.flyers[0], w.flyers[0], w.flyers[1], w.flyers[1]), "*state_test.bat&{2 4} *state_test.moth&{1 4}")
	}

	w := new(world)
	load(t, renamed(file, "state_test.bat", "state_test.imp"), w)
	check.Equal(t, "a type with a tag", fmt.Sprintf("%T%v", w.flyers[0], w.flyers[0]), "*state_test.ghost&{{} 2 0}")
	check.Says(t, refusal(renamed(renamed(file, "state_test.moth", "state_test.wasp"), "state_test.gnat", "state_test.flea"), w),
		"flyers[1] holds a *state_test.wasp, which may now be", `state:"was=wasp"`)
	check.Says(t, refusal(renamed(file, "image.Point", "image.Blobs"), w), "thing holds a image.Blobs, and this program has no such type")
}

func TestTypesOfOneNameAreToldApart(t *testing.T) {
	first := func() any { type item struct{ n int }; return item{1} }()
	second := func() any { type item struct{ n int }; return item{2} }()
	third := func() any { type item struct{ m int }; return item{3} }()
	var got []any
	load(t, save(t, &[]any{first, second, third}), &got)
	check.Equal(t, "the items", [3]any(got), [3]any{first, second, third})
}

func newRules() []func(int) int {
	return []func(int) int{
		func(n int) int { return n + 1 },
		func(n int) int { return n + 2 },
	}
}

func TestAFunctionIsFoundOnlyInTheNewWorld(t *testing.T) {
	type world struct {
		rules []func(int) int
		rule  func(int) int
	}
	saved := &world{rules: newRules()} // the compiler may inline it, and number its literals anew
	saved.rule = saved.rules[1]
	w := &world{rules: []func() []func(int) int{newRules}[0]()}
	load(t, save(t, saved), w)
	check.Equal(t, "the rules", [3]int{w.rules[0](0), w.rules[1](0), w.rule(0)}, [3]int{1, 2, 2})

	file := save(t, &world{rule: double})
	check.Says(t, refusal(file, &world{rule: halve}), "rule is the function state_test.double, which a new world does not have", `state:"shared"`)
	w = &world{rules: []func(int) int{halve, double}}
	load(t, renamed(file, "state_test.", "other_pack."), w)
	check.Equal(t, "a function that has moved", w.rule(4), 8)
}

func TestARenamedFieldsOldNameMayBeUsedAgain(t *testing.T) {
	type world struct {
		speed    int
		maxSpeed int `state:"was=speed"`
	}
	var old, current bytes.Buffer
	check.NoError(t, state.Save(&old, &struct{ speed int }{5}))
	check.NoError(t, state.Save(&current, &world{3, 9}))
	for file, want := range map[*bytes.Buffer]world{&old: {1, 5}, &current: {3, 9}} {
		got := world{1, 2}
		check.Equal(t, "the error, and the world", fmt.Sprint(refusal(file.Bytes(), &got), got), fmt.Sprint("<nil>", want))
	}
}

func TestAFieldThatMovesIntoAStructOrOutIsNotLostSilently(t *testing.T) {
	type place struct{ x int }
	type flat struct{ x, hp int }
	type nested struct {
		place
		hp int
	}
	var in, out bytes.Buffer
	check.NoError(t, state.Save(&in, &flat{5, 1}))
	check.NoError(t, state.Save(&out, &nested{place{5}, 1}))
	check.Says(t, refusal(in.Bytes(), new(nested)), ".x", "moved to the new field place", "state.Migrate")
	check.Says(t, refusal(out.Bytes(), new(flat)), ".place", "moved to the new field x")
}

func TestASharedFieldThatOnlyAnIndexNamesIsRefused(t *testing.T) {
	type kind struct{ name string }
	type foe struct {
		kind *kind `state:"shared"`
	}
	type world struct {
		kinds []*kind `state:"shared"`
		foes  []foe
	}
	bat, rat := &kind{"bat"}, &kind{"rat"}
	var file bytes.Buffer
	check.Says(t, fmt.Sprint(state.Save(&file, &world{foes: []foe{{rat}}})), "foes[0].kind", "outside the slice")
	check.NoError(t, state.Save(&file, &world{[]*kind{bat, rat}, []foe{{rat}}}))
	loaded := &world{[]*kind{bat, rat}, []foe{{bat}, {rat}}}
	check.Equal(t, "the error, and the foe", refusal(file.Bytes(), loaded)+loaded.foes[0].kind.name, "<nil>rat")
}

func TestAPlayerThatBecomesAListOfPlayersIsNotDropped(t *testing.T) {
	type hero struct{ X, Y int }
	type solo struct {
		level  int
		player *hero
	}
	type coop struct {
		level   int
		players [2]*hero
	}
	type tagged struct {
		level   int
		players [2]*hero `state:"new"`
	}
	var file bytes.Buffer
	check.NoError(t, state.Save(&file, &solo{1, &hero{3, 4}}))
	check.Says(t, refusal(file.Bytes(), new(coop)), ".player,", "moved to the new field players", "state.Migrate")

	w := new(tagged)
	changes, err := state.Load(&file, w)
	check.NoError(t, err)
	check.NoError(t, state.Migrate(changes, "player", func(w *tagged, h *hero) { w.players[0] = h }))
	check.Equal(t, "the first player", *w.players[0], hero{3, 4})
}

func TestAFieldThatMovesToAnotherStructIsNotDropped(t *testing.T) {
	type hero struct{ x int }
	type before struct {
		coins int
		hero  *hero
	}
	type richHero struct{ x, coins int }
	type moved struct{ hero *richHero }
	type bank struct{ coins, debt int }
	type banked struct {
		hero  *hero
		banks []*bank
	}
	type taggedHero struct {
		x     int
		coins int `state:"new"`
	}
	type tagged struct{ hero *taggedHero }
	type otherHero struct {
		x     int
		coins string
	}
	type unrelated struct{ hero *otherHero }

	file := save(t, &before{7, &hero{3}})
	check.Says(t, refusal(file, &moved{&richHero{1, 0}}), "moved.coins", "moved to the new field richHero.coins", "state.Migrate")
	check.Says(t, refusal(file, &banked{new(hero), []*bank{{0, 5}}}), "banked.coins", "moved to the new field banked.banks")
	check.Equal(t, "with another type", refusal(file, &unrelated{&otherHero{1, "none"}}), "<nil>")
	w := new(tagged)
	check.NoError(t, state.Migrate(load(t, file, w), "coins", func(w *tagged, coins int) { w.hero.coins = coins }))
	check.Equal(t, "the hero", *w.hero, taggedHero{3, 7})
}

func TestTheOnlyPlayerIsNotDroppedWhenAnotherStructGainsPlayers(t *testing.T) {
	type hero struct{ hp int }
	type oldRoom struct{ player *hero }
	type solo struct{ room oldRoom }
	type coop struct {
		room    struct{}
		players []*hero
	}
	check.Says(t, refusal(save(t, &solo{oldRoom{&hero{3}}}), new(coop)), "struct.player,", "moved to the new field coop.players")

	type oldFoe struct {
		at, drift vec
		hp        int
	}
	type before struct {
		foe  oldFoe
		hero *hero
	}
	type after struct {
		foe   struct{ at vec }
		hero  *hero
		aim   vec
		ghost *hero
	}
	check.Equal(t, "fields that only have a type in common", refusal(save(t, &before{oldFoe{vec{1, 2}, vec{3, 4}, 5}, &hero{3}}), new(after)), "<nil>")
}
