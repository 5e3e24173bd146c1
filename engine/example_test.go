package engine_test

import (
	"fmt"

	"github.com/steady-go/steady/engine"
)

// Every adapter takes the mouse's bindings as a map like this one.
func ExampleMouse() {
	bindings := map[engine.Mouse]string{engine.MoveX: "turn", engine.WheelY: "zoom"}
	fmt.Println(bindings[engine.WheelY])
	// Output: zoom
}
