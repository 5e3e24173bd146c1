// Camera walks through a 3D scene in GLFW and OpenGL: WASD moves, the mouse
// looks, and Escape quits.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"

	"github.com/go-gl/gl/v2.1/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/engine"
	"github.com/steady-go/steady/engine/glfwloop"
	_ "github.com/steady-go/steady/examples/internal/display"
	"github.com/steady-go/steady/interp"
	"github.com/steady-go/steady/motion"
)

const (
	speed       = 2.5   // units a second
	sensitivity = 0.002 // radians a pixel
)

func main() {
	log.SetFlags(0)
	fps := flag.Float64("fps", 0, "limit the frame `rate`; 0 leaves it to the screen")
	flag.Parse()
	if err := run(*fps); err != nil {
		log.Fatal("camera: ", err)
	}
}

func run(fps float64) error {
	if err := glfw.Init(); err != nil {
		return err
	}
	defer glfw.Terminate()
	window, err := glfw.CreateWindow(640, 400, "steady camera", nil, nil)
	if err != nil {
		return err
	}
	window.MakeContextCurrent()
	window.SetInputMode(glfw.CursorMode, glfw.CursorDisabled)
	if err := gl.Init(); err != nil {
		return err
	}
	driver, err := glfwloop.New(window, glfwloop.Config[string]{
		Options: engine.Options{Loop: steady.Config{TickRate: 100, FrameRate: fps}},
		Keys:    map[glfw.Key]string{glfw.KeyW: "ahead", glfw.KeyS: "back", glfw.KeyA: "left", glfw.KeyD: "right", glfw.KeyEscape: "quit"},
		Mouse:   map[engine.Mouse]string{engine.MoveX: "turn", engine.MoveY: "nod"},
	})
	if err != nil {
		return err
	}

	place := interp.New(mgl64.Vec3{}, interp.Vec3)
	var yaw, pitch, heading float64
	for frame := range driver.Frames(context.Background()) {
		// The view turns in every frame, for the least delay. A mouse's movement
		// is a distance already, so it is never multiplied by dt.
		look := driver.Input.Frame(frame)
		yaw += look.Moved("turn") * sensitivity
		pitch = mgl64.Clamp(pitch+look.Moved("nod")*sensitivity, -math.Pi/2, math.Pi/2)

		for tick := range frame.Ticks() {
			in := driver.Input.Tick(tick)
			heading += in.Moved("turn") * sensitivity // the same turn, as of this tick
			wish := mgl64.Vec3{axis(in.Down("right"), in.Down("left")), 0, axis(in.Down("back"), in.Down("ahead"))}
			velocity := mgl64.Rotate3DY(-heading).Mul3x1(motion.Limit3(wish, 1)).Mul(speed)
			place.Set(tick, place.Get().Add(velocity.Mul(tick.Dt)))
		}
		draw(window, place.At(frame), yaw, pitch)
		if look.Pressed("quit") {
			break
		}
	}
	fmt.Printf("walked %.3f, turned %.3f, %.1f fps\n", place.Get().Len(), yaw, driver.Loop.Stats().FPS)
	return nil
}

func axis(plus, minus bool) float64 {
	switch {
	case plus == minus:
		return 0
	case plus:
		return 1
	}
	return -1
}
