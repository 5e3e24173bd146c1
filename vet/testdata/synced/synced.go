package synced

import "github.com/hajimehoshi/ebiten"

type Game struct{ x float64 }

func (g *Game) Update() error {
	g.x += 2 // want `perframe`
	return nil
}

func (*Game) Draw(*ebiten.Image)         {}
func (*Game) Layout(w, h int) (int, int) { return w, h }

func Run() {
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.RunGame(new(Game))
}
