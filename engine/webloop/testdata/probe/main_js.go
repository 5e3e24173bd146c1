// Probe prints the input that a page gives it.
package main

import (
	"context"
	"log"

	"github.com/steady-go/steady/engine/webloop"
	"github.com/steady-go/steady/tool/probe"
)

func main() {
	driver, err := webloop.New(webloop.Config[string]{Options: probe.Options(), Bindings: probe.Bindings()})
	if err != nil {
		log.Fatal(err)
	}
	p := probe.Probe{Loop: driver.Loop, Controls: driver.Controls}
	for frame := range driver.Frames(context.Background()) {
		p.Frame(driver.Input.Frame(frame), driver.Text())
	}
}
