module github.com/steady-go/steady/examples/sdl

go 1.26.0

require github.com/steady-go/steady v0.1.0

require github.com/veandco/go-sdl2 v0.4.39

require github.com/steady-go/steady/engine/sdlloop v0.1.0

require golang.org/x/sys v0.50.0 // indirect

replace github.com/steady-go/steady/engine/sdlloop => ../../engine/sdlloop

replace github.com/steady-go/steady => ../..
