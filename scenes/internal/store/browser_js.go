package store

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"syscall/js"
)

const storageKey = "hud-asteroids/save.json"

// browser is the page's localStorage.
type browser struct{ storage js.Value }

func userMedium() (m medium, err error) {
	defer catch(&err)
	// A browser that blocks storage throws on this read, and only an exception from a call can be caught.
	storage := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")
	if !storage.Truthy() {
		return nil, errors.New("this browser has no localStorage")
	}
	return browser{storage}, nil
}

func (browser) String() string { return "localStorage item " + storageKey }

func (b browser) read() (data []byte, err error) {
	defer catch(&err)
	item := b.storage.Call("getItem", storageKey)
	if item.IsNull() {
		return nil, fs.ErrNotExist
	}
	return []byte(item.String()), nil
}

func (b browser) write(data []byte) (err error) {
	defer catch(&err)
	b.storage.Call("setItem", storageKey, string(data))
	return nil
}

func (b browser) readGame() (data []byte, err error) {
	defer catch(&err)
	item := b.storage.Call("getItem", gameName)
	if item.IsNull() {
		return nil, fs.ErrNotExist
	}
	return base64.StdEncoding.DecodeString(item.String())
}

func (b browser) writeGame(data []byte) (err error) {
	defer catch(&err)
	if data == nil {
		b.storage.Call("removeItem", gameName)
	} else {
		b.storage.Call("setItem", gameName, base64.StdEncoding.EncodeToString(data))
	}
	return nil
}

// lock has nothing to take: localStorage offers no lock, and a save is over within one turn of the event loop.
func (browser) lock() (func(), error) { return func() {}, nil }

// catch turns a JavaScript exception into an error.
func catch(err *error) {
	if thrown := recover(); thrown != nil {
		*err = fmt.Errorf("localStorage: %v", thrown)
	}
}
