package lab

import (
	"fmt"
	"io/fs"
	"syscall/js"
	"testing/fstest"

	"github.com/hud-asteroids/engine/scenes/view"
)

// mostPickedBytes is more than any reader accepts. It keeps a video, picked by mistake, out of memory.
const mostPickedBytes = 128 << 20

// picker is the browser's file dialog. Safari opens that only from within the event of a tap, and the game's buttons
// act a frame later. So a real file input lies, unseen, on top of the Open button.
type picker struct {
	input js.Value
	style string
	files fs.FS
	err   error
}

func (p *picker) element() js.Value {
	if p.input.Truthy() {
		return p.input
	}
	document := js.Global().Get("document")
	p.input = document.Call("createElement", "input")
	// It has no "accept", as phones then grey out the extensions that they do not know.
	for name, value := range map[string]string{"type": "file", "multiple": "", "tabindex": "-1", "title": "", "aria-label": "Open a map"} {
		p.input.Call("setAttribute", name, value)
	}
	p.input.Call("addEventListener", "change", js.FuncOf(func(js.Value, []js.Value) any {
		p.read(js.Global().Get("Array").Call("from", p.input.Get("files")))
		p.input.Set("value", "") // or picking the same file again would be no change
		return nil
	}))
	// The keys go to the canvas only while that has the focus.
	p.input.Call("addEventListener", "mousedown", js.FuncOf(func(_ js.Value, event []js.Value) any {
		event[0].Call("preventDefault")
		return nil
	}))
	document.Get("body").Call("appendChild", p.input)
	return p.input
}

// show opens the dialog, as after a key, and reports whether there is one.
func (p *picker) show() bool {
	p.element().Call("click")
	return true
}

// cover puts the input on a button of the HUD, or hides it if that is empty.
func (p *picker) cover(button, hud view.Rect) {
	style := "display:none"
	if button.W > 0 {
		style = fmt.Sprintf("position:fixed;opacity:0;left:%f%%;top:%f%%;width:%f%%;height:%f%%",
			100*button.X/hud.W, 100*button.Y/hud.H, 100*button.W/hud.W, 100*button.H/hud.H)
	}
	if style != p.style {
		p.style = style
		p.element().Call("setAttribute", "style", style)
	}
}

func (p *picker) read(files js.Value) {
	if files.Length() == 0 {
		return
	}
	size, name := 0.0, func(i int) string { return files.Index(i).Get("name").String() }
	for i := range files.Length() {
		if size += files.Index(i).Get("size").Float(); size > mostPickedBytes {
			p.err = fmt.Errorf("%s is too large to be a map: the limit is %d MiB", name(i), mostPickedBytes>>20)
			return
		}
	}
	reads := js.Global().Get("Array").New()
	for i := range files.Length() {
		reads.Call("push", files.Index(i).Call("arrayBuffer"))
	}
	var done js.Func
	done = js.FuncOf(func(_ js.Value, outcomes []js.Value) any {
		defer done.Release()
		read := fstest.MapFS{}
		for i := range files.Length() {
			buffer := outcomes[0].Index(i).Get("value")
			if buffer.IsUndefined() {
				p.err = fmt.Errorf("%s: the browser could not read it", name(i))
				return nil
			}
			data := make([]byte, buffer.Get("byteLength").Int())
			js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(buffer))
			read[name(i)] = &fstest.MapFile{Data: data}
		}
		p.files = read
		return nil
	})
	js.Global().Get("Promise").Call("allSettled", reads).Call("then", done)
}

// picked returns, once, the files that the user chose, or why they could not be read.
func (p *picker) picked() (files fs.FS, err error) {
	files, err, p.files, p.err = p.files, p.err, nil, nil
	return files, err
}
