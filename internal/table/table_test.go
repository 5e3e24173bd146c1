package table

import "testing"

func TestColumnsAlignAndControlCharactersStayText(t *testing.T) {
	got := Format(1, [][]string{{"name", "µs"}, {"\x1b[2J\n", "100"}})
	if want := "name        µs\n\\x1b[2J\\n  100\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
