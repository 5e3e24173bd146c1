package input_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/steady-go/steady/input"
	"github.com/steady-go/steady/tool/check"
)

const bindingsFile = `{
	"v": 1,
	"bindings": [
		{"control": "KeyA", "action": "steer", "scale": -10},
		{"control": "PadSouth", "action": "jump", "pad": 2}
	]
}
`

var (
	gameActions = []string{"jump", "steer"}
	inTheFile   = input.Bindings[string]{{Control: "KeyA", Action: "steer", Scale: -10}, {Control: "PadSouth", Action: "jump", Pad: 2}}
)

func TestBindingsLoadAsEditorsAndToolsSaveThem(t *testing.T) {
	for _, file := range []string{
		bindingsFile, "\uFEFF" + bindingsFile, "[" + bindingsFile + "]", strings.ReplaceAll(bindingsFile, "\n", "\r\n"),
		strings.NewReplacer("1,", "1.0,", "2}", "2.00}", "-10", "-10.0").Replace(bindingsFile),
	} {
		var got input.Bindings[string]
		check.NoError(t, input.LoadBindings([]byte(file), gameActions, &got))
		check.Equal(t, file, slices.Equal(got, inTheFile), true)
	}
}

func TestAMistakeInABindingsFileIsNamedAndChangesNothing(t *testing.T) {
	for _, c := range []struct{ from, to, says string }{
		{`"steer"`, `"Steer"`, `binding 1: the game has no action "Steer"; use one of ["jump","steer"]`},
		{`"steer"`, `" steer "`, `no action " steer "`},
		{`"jump"`, `""`, `binding 2: the game has no action ""`},
		{`2}`, `2},`, "line 6"}, // where the bracket is
		{`-10},`, `-10}, // left`, "line 4"},
		{`"KeyA"`, `“KeyA”`, "line 4"},
		{`2}`, `2.5}`, "binding 2"},
		{`1,`, `"1",`, "no quotes"},
		{"{", "{\x00", "save it as UTF-8"},
		{bindingsFile, "", "line 1"},
		{bindingsFile, "[]", "which is 1; it has 0"},
	} {
		got := input.Bindings[string]{{Action: "jump"}}
		err := input.LoadBindings([]byte(strings.Replace(bindingsFile, c.from, c.to, 1)), gameActions, &got)
		check.Says(t, fmt.Sprint(err), c.says)
		check.Equal(t, "bindings", len(got), 1)
	}
}

func TestSeveralPlayersLoadTogetherOrNotAtAll(t *testing.T) {
	var one, two input.Bindings[string]
	second := `{"v": 1, "bindings": [{"control": "Enter", "action": "%s"}]}`
	file := "[" + bindingsFile + "," + second + "]"
	err := input.LoadBindings(fmt.Appendf(nil, file, "hop"), gameActions, &one, &two)
	check.Says(t, fmt.Sprint(err), "player 2: binding 1", `"hop"`)
	check.Equal(t, "the first player's bindings", len(one), 0)
	check.NoError(t, input.LoadBindings(fmt.Appendf(nil, file, "jump"), gameActions, &one, &two))
	check.Equal(t, "both", slices.Equal(one, inTheFile) && slices.Equal(two, input.Bindings[string]{{Control: "Enter", Action: "jump"}}), true)
}

func TestActionsThatAreNumbersAreNamedAsNumbers(t *testing.T) {
	var got input.Bindings[uint8]
	err := input.LoadBindings([]byte(`{"v": 1, "bindings": [{"control": "KeyA", "action": 7.0}]}`), []uint8{0, 1}, &got)
	check.Says(t, fmt.Sprint(err), "no action 7; use one of [0,1]")
}
