package storage

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"syscall/js"
)

// browser is the items of a page's localStorage or sessionStorage whose keys have a prefix.
type browser struct {
	area, prefix string
	items        js.Value
}

// User returns a lasting folder, by its path below that of the engine's programs.
func User(path string) (Folder, error) { return openBrowser("localStorage", path) }

// Session returns a folder that only this window sees. In a browser it outlasts a reload of the tab.
func Session(path string) Folder {
	if folder, err := openBrowser("sessionStorage", path); err == nil {
		return folder
	}
	return Memory{}
}

func openBrowser(area, folder string) (b browser, err error) {
	b = browser{area: area, prefix: path.Join(root, folder) + "/"}
	// A browser that blocks storage throws on this read, and only an exception from a call can be caught.
	if b.items, err = b.call(js.Global().Get("Reflect"), "get", js.Global(), area); err == nil && !b.items.Truthy() {
		err = fmt.Errorf("this browser has no %s", area)
	}
	return b, err
}

// call turns a JavaScript exception into an error.
func (b browser) call(object js.Value, method string, args ...any) (_ js.Value, err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			if err = fmt.Errorf("%s: %w", b.area, thrown); thrown.Get("name").String() == "QuotaExceededError" {
				err = errors.New("the browser's storage is full")
			}
		default:
			panic(thrown)
		}
	}()
	return object.Call(method, args...), nil
}

func (b browser) Path(name string) string { return b.area + " item " + b.prefix + name }

func (b browser) Names() (names []string, _ error) {
	keys, err := b.call(js.Global().Get("Object"), "keys", b.items)
	if err != nil {
		return nil, err
	}
	for i := range keys.Length() {
		if name, ok := strings.CutPrefix(keys.Index(i).String(), b.prefix); ok && !strings.Contains(name, "/") {
			names = append(names, name)
		}
	}
	return names, nil
}

// isBinary reports whether a file is kept as base64, since an item can hold only text.
func isBinary(name string) bool {
	return strings.HasSuffix(name, snapshotSuffix) || strings.HasSuffix(name, ".gz")
}

func (b browser) Read(name string, _ int64) ([]byte, error) {
	text, err := b.get(name)
	if err == nil && isBinary(name) {
		// A damaged item is returned as it is, so that the player can see it in a list and delete it.
		if data, damaged := base64.StdEncoding.DecodeString(text); damaged == nil {
			return data, nil
		}
	}
	return []byte(text), err
}

func (b browser) Write(name string, data []byte) error {
	if isBinary(name) {
		return b.set(name, base64.StdEncoding.EncodeToString(data))
	}
	return b.set(name, string(data))
}

func (b browser) Rename(from, to string) error {
	text, err := b.get(from)
	if err == nil {
		err = b.set(to, text)
	}
	if err != nil {
		return err
	}
	return b.Remove(from)
}

func (b browser) Remove(name string) error {
	_, err := b.call(b.items, "removeItem", b.prefix+name)
	return err
}

// Lock has nothing to take. A browser's locks are asynchronous, and a page that is closing cannot wait for one.
func (browser) Lock(string) (func(), error) { return func() {}, nil }

func (b browser) get(name string) (string, error) {
	item, err := b.call(b.items, "getItem", b.prefix+name)
	if err != nil {
		return "", err
	}
	if item.IsNull() {
		return "", fs.ErrNotExist
	}
	return item.String(), nil
}

func (b browser) set(name, text string) error {
	_, err := b.call(b.items, "setItem", b.prefix+name, text)
	return err
}
