package state_test

import (
	"bytes"
	"fmt"

	"github.com/steady-go/steady/state"
)

func ExampleLoad() {
	type Old struct {
		hp, percent int
		name        string
	}
	var file bytes.Buffer
	fmt.Println(state.Save(&file, &Old{7, 50, "Ann"}))

	// An update has renamed one field, replaced another, and added a third.
	type Hero struct {
		name   string
		health int `state:"was=hp"`
		shield float64
		alive  bool
	}
	hero := &Hero{alive: true}
	changes, err := state.Load(&file, hero)
	fmt.Println(err)
	fmt.Println(changes)
	err = state.Migrate(changes, "percent", func(h *Hero, percent int) { h.shield = float64(percent) / 100 })
	fmt.Println(*hero, err)
	// Output:
	// <nil>
	// <nil>
	// Hero.shield was added
	// Hero.alive was added
	// Hero.health was named hp
	// Hero.percent was removed; it held 50
	// {Ann 7 0.5 true} <nil>
}

func Example() {
	type Enemy struct{ Health int }
	type World struct{ Enemies []*Enemy }
	boss := &Enemy{Health: 100}
	world := &World{Enemies: []*Enemy{boss}}

	var snapshot state.Snapshot
	if err := snapshot.Take(world); err != nil {
		fmt.Println(err)
	}
	boss.Health -= 30
	fmt.Println(state.Diff(world, &World{Enemies: []*Enemy{{Health: 100}}}))

	world.Enemies = nil
	snapshot.Restore()
	fmt.Println(world.Enemies[0] == boss, boss.Health)
	// Output:
	// [{Enemies[0].Health 70 100}]
	// true 100
}
