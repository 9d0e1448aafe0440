// Resave opens the user's save file and writes it back.
package main

import (
	"log"

	"github.com/hud-asteroids/engine/scenes/internal/store"
)

func main() {
	saved, err := store.Open()
	if err != nil {
		log.Fatal(err)
	}
	if err := saved.ChangeSettings(func(*store.Settings) {}); err != nil {
		log.Fatal(err)
	}
}
