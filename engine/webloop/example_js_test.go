package webloop_test

import (
	"context"
	"fmt"
	"log"

	"github.com/steady-go/steady/engine/webloop"
)

func Example() {
	driver, err := webloop.New(webloop.Config[string]{Keys: map[string]string{"Space": "jump"}})
	if err != nil {
		log.Fatal(err)
	}
	for frame := range driver.Frames(context.Background()) {
		for tick := range frame.Ticks() {
			if driver.Input.Tick(tick).Pressed("jump") {
				fmt.Println("jump in tick", tick.Index)
			}
		}
	}
}
