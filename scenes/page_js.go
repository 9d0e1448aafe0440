package scenes

import "syscall/js"

// openingBounds is the size that the window will have, for a screen that is made before its first frame.
func openingBounds() (width, height float64) {
	return js.Global().Get("innerWidth").Float(), js.Global().Get("innerHeight").Float()
}

// onPageHidden calls a function when the tab is hidden, reloaded or closed. No frame is run at such a time, and
// nothing deferred ever is.
func onPageHidden(hidden func()) {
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
