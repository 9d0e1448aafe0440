//go:build !js

package view

import (
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
)

const wheelPerNotch = 1

var browserKeys []ebiten.Key

func listen() {}

func madeForFingers() bool { return runtime.GOOS == "android" || runtime.GOOS == "ios" }

func keyName(place ebiten.Key) string { return ebiten.KeyName(place) }

func readFingers(perPixel float64) (fingers map[int]Point, cancelled bool) {
	for _, id := range ebiten.AppendTouchIDs(nil) {
		if fingers == nil {
			fingers = map[int]Point{}
		}
		fingers[int(id)] = Pt(ebiten.TouchPositionF(id)).Mul(perPixel)
	}
	return fingers, false
}
