package page

import "syscall/js"

// OnHidden calls a function when the tab is hidden, reloaded or closed. No frame is run at such a time, and
// nothing deferred ever is.
func OnHidden(hidden func()) {
	document := js.Global().Get("document")
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		if args[0].Get("type").String() == "pagehide" || document.Get("hidden").Bool() {
			hidden()
		}
		return nil
	})
	js.Global().Call("addEventListener", "pagehide", listener)
	document.Call("addEventListener", "visibilitychange", listener)
}
