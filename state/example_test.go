package state_test

import (
	"fmt"

	"github.com/steady-go/steady/state"
)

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
