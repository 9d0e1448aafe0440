package main

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io/fs"
	"strings"
	"syscall/js"

	"github.com/hud-asteroids/engine/systems"
)

const slot = "hud-asteroids/skirmish.snapshot" // in the page's localStorage

func keep(snapshot *systems.Snapshot) error {
	var file bytes.Buffer
	_, err := snapshot.WriteTo(&file)
	if err == nil {
		_, err = storage("setItem", slot, base64.StdEncoding.EncodeToString(file.Bytes()))
	}
	return err
}

func kept() (*systems.Snapshot, error) {
	item, err := storage("getItem", slot)
	if err != nil {
		return nil, err
	} else if item.IsNull() {
		return nil, fs.ErrNotExist
	}
	return systems.ReadSnapshot(base64.NewDecoder(base64.StdEncoding, strings.NewReader(item.String())))
}

// storage calls localStorage. A browser that blocks it throws on the very read, which only a call can catch.
func storage(method string, args ...any) (result js.Value, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("this browser's storage is blocked or full")
		}
	}()
	return js.Global().Get("Reflect").Call("get", js.Global(), "localStorage").Call(method, args...), nil
}
