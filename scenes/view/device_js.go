package view

import (
	"slices"
	"strings"
	"sync"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
)

// wheelPerNotch is in pixels, which is what browsers report.
const wheelPerNotch = 100

// browserKeys find, reload, go to the address, fill the screen and open the developer's tools.
var browserKeys = []ebiten.Key{ebiten.KeyF3, ebiten.KeyF5, ebiten.KeyF6, ebiten.KeyF11, ebiten.KeyF12}

// page is what Ebitengine does not pass on of the page's events. They arrive between frames, on the one thread.
var page = struct {
	names     map[ebiten.Key]string // what each key typed when it last went down
	buttons   int                   // of the mouse, as a MouseEvent has them
	cancelled bool                  // a release was lost since the last frame
	// touches is the present fingers, and then what has yet to be seen of them. Ebitengine keeps only the latest, and
	// so loses a tap that is shorter than a frame.
	touches []touchEvent
}{names: map[ebiten.Key]string{}, touches: make([]touchEvent, 1)}

type touchEvent struct {
	kind    string
	fingers map[int]Point // in CSS pixels
}

// listen sees events on their way down to Ebitengine's canvas.
var listen = sync.OnceFunc(func() {
	if !js.Global().Get("document").Truthy() {
		return
	}
	on := func(kind string, handle func(event js.Value)) {
		js.Global().Call("addEventListener", kind, js.FuncOf(func(_ js.Value, args []js.Value) any {
			if args[0].Get("target").Get("tagName").String() == "CANVAS" {
				handle(args[0])
			}
			return nil
		}), true)
	}
	on("keydown", keyDown)
	// A captured pointer tells the canvas of a release outside the page.
	on("pointerdown", func(event js.Value) {
		if event.Get("isTrusted").Bool() {
			event.Get("target").Call("setPointerCapture", event.Get("pointerId"))
		}
	})
	for _, kind := range []string{"mousedown", "mouseup"} {
		on(kind, func(event js.Value) { page.buttons = event.Get("buttons").Int() })
	}
	on("mousemove", releaseLostButtons)
	for _, kind := range []string{"touchstart", "touchmove", "touchend", "touchcancel"} {
		on(kind, queueTouch)
	}
})

func keyDown(event js.Value) {
	var place ebiten.Key
	known := place.UnmarshalText([]byte(strings.TrimPrefix(event.Get("code").String(), "Key"))) == nil
	if known {
		page.names[place] = event.Get("key").String()
	}
	held := func(modifier string) bool { return event.Get(modifier).Truthy() }
	if !known || held("ctrlKey") || held("metaKey") || held("altKey") && page.names[place] != "Enter" || slices.Contains(browserKeys, place) {
		// Ebitengine cancels every key. This one it cannot: Function.prototype is a function that does nothing.
		event.Set("preventDefault", js.Global().Get("Function").Get("prototype"))
	}
}

// releaseLostButtons makes up for a release that another window took.
func releaseLostButtons(event js.Value) {
	buttons := event.Get("buttons").Int()
	lost := page.buttons &^ buttons
	for button, bit := range [...]int{1, 4, 2} {
		if lost&bit != 0 {
			event.Get("target").Call("dispatchEvent", js.Global().Get("MouseEvent").New("mouseup", map[string]any{
				"button": button, "buttons": buttons, "clientX": event.Get("clientX"), "clientY": event.Get("clientY"),
			}))
			// Or the stroke would run on to where the mouse came back.
			page.cancelled = true
		}
	}
}

func queueTouch(event js.Value) {
	next, list := touchEvent{event.Get("type").String(), map[int]Point{}}, event.Get("targetTouches")
	for i := range list.Length() {
		touch := list.Index(i)
		// Safari's identifiers may be negative.
		next.fingers[touch.Get("identifier").Int()&(1<<31-1)] = Pt(touch.Get("clientX").Float(), touch.Get("clientY").Float())
	}
	if last := len(page.touches) - 1; last > 0 && next.kind == "touchmove" && page.touches[last].kind == next.kind {
		page.touches = page.touches[:last]
	}
	page.touches = append(page.touches, next)
}

// readFingers moves on by one event a frame. It reports whether the presses under way have come to nothing.
func readFingers(perPixel float64) (fingers map[int]Point, cancelled bool) {
	cancelled, page.cancelled = page.cancelled, false
	if len(page.touches) > 1 {
		page.touches = slices.Delete(page.touches, 0, 1)
		cancelled = cancelled || page.touches[0].kind == "touchcancel"
	}
	if now := page.touches[0].fingers; len(now) > 0 {
		fingers = make(map[int]Point, len(now))
		for id, at := range now {
			fingers[id] = at.Mul(ebiten.Monitor().DeviceScaleFactor() * perPixel)
		}
	}
	return fingers, cancelled
}

// keyName prefers what the key typed, since only some browsers tell Ebitengine the layout.
func keyName(place ebiten.Key) string {
	if name, ok := page.names[place]; ok {
		return name
	}
	return ebiten.KeyName(place)
}

var coarsePointer = sync.OnceValue(func() js.Value {
	if !js.Global().Get("matchMedia").Truthy() {
		return js.Undefined()
	}
	return js.Global().Call("matchMedia", "(pointer: coarse)")
})

func madeForFingers() bool { return coarsePointer().Truthy() && coarsePointer().Get("matches").Bool() }
