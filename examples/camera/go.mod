module github.com/steady-go/steady/examples/camera

go 1.26.0

require github.com/steady-go/steady v0.1.0

require github.com/go-gl/glfw/v3.3/glfw v0.0.0-20260823155953-d41da22a9587

require github.com/steady-go/steady/engine/glfwloop v0.1.0

replace github.com/steady-go/steady/engine/glfwloop => ../../engine/glfwloop

require github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71

require github.com/go-gl/mathgl v1.0.0

require (
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

replace github.com/steady-go/steady => ../..
