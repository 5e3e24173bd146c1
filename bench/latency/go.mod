module github.com/steady-go/steady/bench/latency

go 1.26.0

require (
	github.com/go-gl/gl v0.0.0-20231021071112-07e5d0ea2e71
	github.com/go-gl/glfw/v3.3/glfw v0.0.0-20260823155953-d41da22a9587
	github.com/hajimehoshi/ebiten/v2 v2.8.8
	github.com/jezek/xgb v1.1.1
	github.com/steady-go/steady v0.1.0
	github.com/steady-go/steady/engine/ebitenloop v0.1.0
	github.com/steady-go/steady/engine/glfwloop v0.1.0
	github.com/steady-go/steady/engine/sdlloop v0.1.0
	github.com/veandco/go-sdl2 v0.4.39
)

require (
	github.com/ebitengine/gomobile v0.0.0-20240911145611-4856209ac325 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/ebitengine/purego v0.8.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

replace (
	github.com/steady-go/steady => ../..
	github.com/steady-go/steady/engine/ebitenloop => ../../engine/ebitenloop
	github.com/steady-go/steady/engine/glfwloop => ../../engine/glfwloop
	github.com/steady-go/steady/engine/sdlloop => ../../engine/sdlloop
)
