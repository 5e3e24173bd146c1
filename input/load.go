package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// LoadBindings loads a file that encoding/json saved, and that a player may have
// edited. It holds one player's [Bindings], or a list of them, one for each player.
// actions lists all of the game's actions.
//
// A byte order mark, or 1.0 for 1, is accepted. For a misspelt control or key, or an
// unknown action, the error names the binding. For anything that is not JSON, such as a
// comment or a trailing comma, it names the line. After an error nothing is changed.
func LoadBindings[A comparable](file []byte, actions []A, players ...*Bindings[A]) error {
	if len(players) == 0 || slices.Contains(players, nil) {
		return errors.New("input: LoadBindings needs a pointer to each player's bindings")
	}
	texts, err := splitPlayers(file)
	if err != nil {
		return err
	}
	if len(texts) != len(players) {
		return fmt.Errorf("the file must have one set of bindings for each player, which is %d; it has %d", len(players), len(texts))
	}
	loaded := make([]Bindings[A], len(players))
	for i, text := range texts {
		loaded[i] = *players[i] // null leaves them
		err := loaded[i].load(text, actions)
		if err != nil && len(players) > 1 {
			return fmt.Errorf("player %d: %w", i+1, err)
		}
		if err != nil {
			return err
		}
	}
	for i, player := range players {
		*player = loaded[i]
	}
	return nil
}

// splitPlayers returns the JSON of each player's bindings.
func splitPlayers(file []byte) ([]json.RawMessage, error) {
	if bytes.Contains(file, []byte{0}) {
		return nil, errors.New("the file is not UTF-8 text; save it as UTF-8")
	}
	file = bytes.TrimPrefix(file, []byte("\uFEFF")) // some editors add that mark
	var texts []json.RawMessage
	err := json.Unmarshal(file, &texts)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(file[:max(syntax.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("line %d: %w; JSON has straight double quotes, no comments, and no comma before ] or }", line, err)
	}
	if err != nil { // it is not a list
		texts = []json.RawMessage{file}
	}
	return texts, nil
}

func (b *Bindings[A]) load(text []byte, actions []A) error {
	var quoted struct{ V string }
	if json.Unmarshal(text, &quoted) == nil && quoted.V != "" {
		return fmt.Errorf(`"v" is %.40q; write numbers with no quotes`, quoted.V)
	}
	if err := b.UnmarshalJSON(text); err != nil {
		return err
	}
	for i, binding := range *b {
		if !slices.Contains(actions, binding.Action) {
			// Both are shown as the file would have them. What JSON cannot write is left blank.
			got, _ := json.Marshal(binding.Action)
			all, _ := json.Marshal(pointersTo(actions))
			return fmt.Errorf("binding %d: the game has no action %.40s; use one of %s", i+1, got, all)
		}
	}
	return nil
}

// pointersTo keeps JSON from writing actions of one byte as base64.
func pointersTo[A any](actions []A) (pointers []*A) {
	for i := range actions {
		pointers = append(pointers, &actions[i])
	}
	return pointers
}

// withWholeNumbers rewrites each 1.0 as 1, which encoding/json needs for an int. Tools
// whose numbers are all floats write the first. Text that is not JSON is left as it is.
func withWholeNumbers(data []byte) []byte {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if !json.Valid(data) || decoder.Decode(&value) != nil {
		return data
	}
	rewritten, err := json.Marshal(trimZeros(value))
	if err != nil {
		return data
	}
	return rewritten
}

func trimZeros(value any) any {
	switch v := value.(type) {
	case json.Number:
		if whole, fraction, _ := strings.Cut(string(v), "."); strings.Trim(fraction, "0") == "" {
			return json.Number(whole)
		}
	case []any:
		for i := range v {
			v[i] = trimZeros(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = trimZeros(v[key])
		}
	}
	return value
}
