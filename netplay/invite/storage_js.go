package invite

import (
	"encoding/json"
	"syscall/js"
)

// The savedState is in sessionStorage, which belongs to one tab and survives a reload. It is stored only
// while the page is hidden, since a duplicated tab gets a copy and would then take this tab's seat.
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
