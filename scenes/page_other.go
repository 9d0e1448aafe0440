//go:build !js

package scenes

import "github.com/hajimehoshi/ebiten/v2"

func openingBounds() (width, height float64) {
	w, h := openingSize(ebiten.Monitor().Size())
	return float64(w), float64(h)
}

func pageReloaded() bool { return false }
