module github.com/steady-go/steady/examples/bumpers

go 1.26.0

require github.com/steady-go/steady v0.1.0

require github.com/hajimehoshi/ebiten/v2 v2.8.8

require (
	github.com/coder/websocket v1.8.15
	github.com/jakecoffman/cp v1.2.1
	github.com/steady-go/steady/engine/ebitenloop v0.1.0
)

require (
	github.com/ebitengine/gomobile v0.0.0-20240911145611-4856209ac325 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/ebitengine/purego v0.8.0 // indirect
	github.com/flynn/noise v1.1.0 // indirect
	github.com/jezek/xgb v1.1.1 // indirect
	golang.org/x/crypto v0.60.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

replace github.com/steady-go/steady/engine/ebitenloop => ../../engine/ebitenloop

replace github.com/steady-go/steady => ../..
