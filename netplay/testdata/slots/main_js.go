// Slots resumes from a slot, saves, and then saves more than a page may store.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall/js"
	"time"

	"github.com/steady-go/steady"
	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
)

type world struct {
	ticks int
	text  string
}

func main() {
	loop, _ := steady.New(steady.Config{})
	session, _ := netplay.Play(loop, netplay.Game[world, string]{
		Name: "Slots", Start: func(uint64) *world { return new(world) },
		Tick: func(w *world, _ steady.Tick, _ []netplay.Player[string]) { w.ticks++ },
	}, netplay.Config{})
	empty := errors.Is(session.LoadSlot("../One"), fs.ErrNotExist)
	err := errors.Join(session.Update(loop.Advance(100*time.Millisecond), input.NewBuffer[string]()), session.SaveSlot("../One"))
	session.World().text = strings.Repeat("x", 12<<20)
	full := session.SaveSlot("../One")
	slots, listErr := session.Slots()
	js.Global().Set("result", fmt.Sprintf("empty %v, %d ticks, %d slot %s; %v", empty, session.World().ticks, len(slots), slots[0].Name, errors.Join(err, listErr, full)))
}
