package lab

import (
	"encoding/base64"
	"errors"
	"io/fs"
	"strings"
	"syscall/js"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
)

// UserShelf returns the user's own shelf, which is the page's localStorage.
func UserShelf() model.Shelf { return webStorage{} }

const shelfPrefix = "hud-asteroids/lab/"

type webStorage struct{}

// useStorage hands localStorage or sessionStorage to a function, and turns what the browser throws into an error.
func useStorage(name string, use func(storage js.Value)) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			if err = errors.New("the browser's storage is blocked"); thrown.Get("name").String() == "QuotaExceededError" {
				err = errors.New("the browser's storage is full")
			}
		default:
			panic(thrown)
		}
	}()
	// Only an exception from a call can be caught, and a browser that blocks storage throws on this read.
	storage := js.Global().Get("Reflect").Call("get", js.Global(), name)
	if !storage.Truthy() {
		return errors.New("the browser has no storage")
	}
	use(storage)
	return nil
}

func (webStorage) Keys() (keys []string, err error) {
	err = useStorage("localStorage", func(storage js.Value) {
		names := js.Global().Get("Object").Call("keys", storage)
		for i := range names.Length() {
			if key, ok := strings.CutPrefix(names.Index(i).String(), shelfPrefix); ok {
				keys = append(keys, key)
			}
		}
	})
	return keys, err
}

func (webStorage) Read(key string) ([]byte, error) {
	var item js.Value
	if err := useStorage("localStorage", func(storage js.Value) { item = storage.Call("getItem", shelfPrefix+key) }); err != nil {
		return nil, err
	}
	if item.IsNull() {
		return nil, fs.ErrNotExist
	}
	return base64.StdEncoding.DecodeString(item.String())
}

func (webStorage) Write(key string, data []byte) error {
	return useStorage("localStorage", func(storage js.Value) {
		storage.Call("setItem", shelfPrefix+key, base64.StdEncoding.EncodeToString(data))
	})
}

func (webStorage) Remove(key string) error {
	return useStorage("localStorage", func(storage js.Value) { storage.Call("removeItem", shelfPrefix+key) })
}

// bookmarkName has the page's flags in it, so that a link with others opens what it asks for.
func bookmarkName() string { return shelfPrefix + js.Global().Get("location").Get("search").String() }

func (webStorage) Bookmark() (key string) {
	_ = useStorage("sessionStorage", func(storage js.Value) { // no storage is no bookmark
		if item := storage.Call("getItem", bookmarkName()); !item.IsNull() {
			key = item.String()
		}
	})
	return key
}

func (webStorage) SetBookmark(key string) error {
	return useStorage("sessionStorage", func(storage js.Value) { storage.Call("setItem", bookmarkName(), key) })
}
