package netplay_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/netplay"
	"github.com/steady-go/steady/tool/check"
)

func TestAPlayerGoesThroughJSONAndGobWhole(t *testing.T) {
	in := new(input.State[string])
	in.Put("jump", input.Reading{Presses: 2})
	for _, p := range []netplay.Player[string]{{State: in, Present: true}, {State: in}, {Present: true, Joined: true, Messages: [][]byte{{1}, {}}}, {}} {
		var viaJSON, viaGob netplay.Player[string]
		var data bytes.Buffer
		check.NoError(t, json.Unmarshal(must(json.Marshal(p)), &viaJSON))
		check.NoError(t, gob.NewEncoder(&data).Encode(p))
		check.NoError(t, gob.NewDecoder(&data).Decode(&viaGob))
		for _, got := range []netplay.Player[string]{viaJSON, viaGob} {
			check.Equal(t, "the player", fmt.Sprint(got.Present, got.Joined, got.Messages, got.Presses("jump")), fmt.Sprint(p.Present, p.Joined, p.Messages, p.Presses("jump")))
		}
	}
	var bare netplay.Player[string]
	check.NoError(t, json.Unmarshal(must(json.Marshal(in)), &bare))
	check.Equal(t, "one that was stored as its state", bare.Present && bare.Presses("jump") == 2, true)
}
