package lab

import "syscall/js"

// createFile offers a download, for which the browser picks a name that is free.
func createFile(name string, data []byte) (string, error) {
	window := js.Global()
	blob := window.Get("Blob").New(window.Get("Array").Call("of", string(data)), map[string]any{"type": "text/plain"})
	link := window.Get("document").Call("createElement", "a")
	link.Set("href", window.Get("URL").Call("createObjectURL", blob))
	link.Set("download", name)
	link.Call("click")
	return name + " to your downloads", nil
}
