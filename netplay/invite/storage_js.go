package invite

import (
	"encoding/json"
	"syscall/js"
)

// The memory is in sessionStorage, which is one tab's and outlives a reload. It is there only while the page
// is not seen, as a tab that is duplicated gets a copy, and would then take this one's seat.
const storageKey = "steady/invite"

func storage(method string, args ...any) (result js.Value) {
	try(func() {
		store := js.Global().Get("Reflect").Call("get", js.Global(), "sessionStorage") // unlike Get, Call catches what is thrown
		result = store.Call(method, append([]any{storageKey}, args...)...)
	})
	return result
}

func takeSavedState() savedState {
	defer storage("removeItem")
	return peekSavedState()
}

func peekSavedState() (saved savedState) {
	if item := storage("getItem"); !item.Truthy() || json.Unmarshal([]byte(item.String()), &saved) != nil || !isSecret(saved.Secret) {
		return savedState{}
	}
	return saved
}
