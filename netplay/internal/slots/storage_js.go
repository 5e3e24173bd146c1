package slots

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"strings"
	"syscall/js"
	"time"
)

// An item of localStorage is the time of a save, a space, and the save in base 64. It is set whole or not at all.

func (s Store) item(key string) string { return s.Game + "/saves/" + key }

// withStorage returns as an error what the browser throws, as when the storage is full or forbidden.
func withStorage(do func(storage js.Value)) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the page's storage is full or not allowed: %v", thrown)
		}
	}()
	do(js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")) // unlike Get, Call catches what is thrown
	return nil
}

func (s Store) put(key string, save []byte) error {
	value := time.Now().UTC().Format(time.RFC3339Nano) + " " + base64.StdEncoding.EncodeToString(save)
	return withStorage(func(storage js.Value) { storage.Call("setItem", s.item(key), value) })
}

func (s Store) get(key string) ([]byte, error) {
	var value js.Value
	if err := withStorage(func(storage js.Value) { value = storage.Call("getItem", s.item(key)) }); err != nil {
		return nil, err
	}
	if value.IsNull() {
		return nil, fs.ErrNotExist
	}
	_, save, _ := strings.Cut(value.String(), " ")
	return base64.StdEncoding.DecodeString(save)
}

func (s Store) remove(key string) error {
	return withStorage(func(storage js.Value) { storage.Call("removeItem", s.item(key)) })
}

func (s Store) list() (map[string]time.Time, error) {
	found := map[string]time.Time{}
	err := withStorage(func(storage js.Value) {
		for i := range storage.Get("length").Int() {
			item := storage.Call("key", i).String()
			if key, ours := strings.CutPrefix(item, s.item("")); ours {
				saved, _, _ := strings.Cut(storage.Call("getItem", item).String(), " ")
				found[key], _ = time.Parse(time.RFC3339Nano, saved)
			}
		}
	})
	return found, err
}
