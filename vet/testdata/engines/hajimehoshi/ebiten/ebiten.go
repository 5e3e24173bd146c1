// Package ebiten has the signatures that the cases need, as do those beside it.
package ebiten

type Image struct{}

const SyncWithFPS = -1

func SetTPS(int)
func TPS() int
func ActualFPS() float64
func ActualTPS() float64
func IsKeyPressed(int) bool
func IsKeyJustPressed(int) bool
func CursorPosition() (x, y int)
func RunGame(any) error
