module github.com/steady-go/steady/examples/flappy

go 1.26.0

require github.com/steady-go/steady v0.0.0
require github.com/hajimehoshi/ebiten/v2 v2.8.8
require github.com/steady-go/steady/engine/ebitenloop v0.0.0
replace github.com/steady-go/steady/engine/ebitenloop => ../../engine/ebitenloop
replace github.com/steady-go/steady => ../..
