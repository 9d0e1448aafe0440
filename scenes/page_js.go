package scenes

import (
	"syscall/js"

	"github.com/hud-asteroids/engine/scenes/internal/storage"
)

// openingBounds is the size that the window will have, for a screen that is made before its first frame.
func openingBounds() (width, height float64) {
	return js.Global().Get("innerWidth").Float(), js.Global().Get("innerHeight").Float()
}

// pageReloaded reports whether this tab has opened the same address as it did the last time. Call it once.
func pageReloaded() bool {
	const name = "address"
	session, address := storage.Session(""), js.Global().Get("location").Get("href").String()
	last, _ := session.Read(name, int64(len(address))+1)
	_ = session.Write(name, []byte(address)) // without it a reload starts another game, and the old one stays saved
	return string(last) == address
}
