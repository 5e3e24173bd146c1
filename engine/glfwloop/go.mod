module github.com/steady-go/steady/engine/glfwloop

go 1.26.0

require github.com/steady-go/steady v0.1.0

require github.com/go-gl/glfw/v3.3/glfw v0.0.0-20260823155953-d41da22a9587

require golang.org/x/sys v0.50.0 // indirect

replace github.com/steady-go/steady => ../..
