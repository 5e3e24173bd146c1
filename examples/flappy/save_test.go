package main

import (
	"bytes"
	"testing"

	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/tool/check"
)

func TestAWorldMayKeepTheOptionsOfItsText(t *testing.T) {
	var saved, loaded struct{ label text.DrawOptions }
	saved.label.GeoM.Translate(3, 4)
	saved.label.LineSpacing = 12
	var file bytes.Buffer
	check.NoError(t, state.Save(&file, &saved))
	_, err := state.Load(&file, &loaded)
	check.NoError(t, err)
	check.Equal(t, "the place and the spacing", [2]float64{loaded.label.GeoM.Element(0, 2), loaded.label.LineSpacing}, [2]float64{3, 12})
}
