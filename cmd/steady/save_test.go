package main

import (
	"bytes"
	"testing"

	"github.com/steady-go/steady/state"
	"github.com/steady-go/steady/timer"
	"github.com/steady-go/steady/tool/check"
)

type savedFoe struct {
	name   string
	health int
	sprite *int
}

type savedWorld struct {
	foes   []*savedFoe
	boss   *savedFoe
	aim    *int
	scores map[string]float32
	prize  any
	ease   timer.Ease
	tiles  [3]byte
	art    []int `state:"shared"`
}

func writeSave(t *testing.T, change func(*savedWorld)) string {
	w := &savedWorld{scores: map[string]float32{"ann": 0.1}, prize: 7, ease: timer.Out(timer.Quad), tiles: [3]byte{1}, art: make([]int, 2)}
	w.foes = []*savedFoe{{"bat\x1b[2J", 3, &w.art[1]}, {}}
	w.boss, w.aim = w.foes[0], &w.foes[1].health
	change(w)
	var file bytes.Buffer
	check.NoError(t, state.Save(&file, w))
	return write(t, "world.save", file.Bytes())
}

func TestSaveShowPrintsEachValue(t *testing.T) {
	check.Equal(t, "the text", command(t, 0, "save", "show", writeSave(t, func(*savedWorld) {})), `foes (length) = 2
boss = not nil
aim = the same as foes[1].health
prize (type) = int
prize = 7
ease = timer.Out(timer.Quad)
tiles[0:] = 010000
art (length) = 2
art = the shared art
foes[0] = the same as boss
foes[1] = not nil
foes[1].name = ""
foes[1].health = 0
foes[1].sprite = nil
boss.name = "bat\x1b[2J"
boss.health = 3
boss.sprite = the shared art[1]
scores (length) = 1
scores["ann"] (key) = there
scores["ann"] = 0.1
`)
	check.Says(t, command(t, 0, "save", "show", "--json", writeSave(t, func(*savedWorld) {})), `{"path":"prize","value":"7"}`)
	check.Says(t, command(t, 2, "save", "show", "main.go"), "main.go", "not a saved world")
	check.Says(t, command(t, 2, "save", "show", sampleReplay), "steady replay")
}

func TestSaveDiffPrintsWhatDiffers(t *testing.T) {
	same := writeSave(t, func(*savedWorld) {})
	check.Says(t, command(t, 0, "save", "diff", same, writeSave(t, func(*savedWorld) {})), "the same")
	other := writeSave(t, func(w *savedWorld) { w.boss.health, w.boss.sprite, w.scores["bob"] = 0, &w.art[0], 0 })
	check.Equal(t, "the text", command(t, 1, "save", "diff", same, other), `boss.health: 3 → 0
boss.sprite: the shared art[1] → the shared art[0]
scores (length): 1 → 2
scores["bob"] (key): zero or absent → there
`)
}
