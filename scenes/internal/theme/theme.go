// Package theme is the demo's palette: neon on night blue.
package theme

import (
	"image/color"

	"github.com/hud-asteroids/engine/scenes/view"
)

// Surfaces, from the back to the front.
var (
	Background = rgb(0x04050d)
	Floor      = rgb(0x0b1024)
	Panel      = rgb(0x0a0f22)
	Control    = rgb(0x131b38)
	Border     = rgb(0x25325f)
	Wall       = rgb(0x232a47)
	WallEdge   = rgb(0x5f78f0)
)

// Text, from the loudest to the quietest.
var (
	White = rgb(0xffffff)
	Text  = rgb(0xd5e0ff)
	Dim   = rgb(0x8595c7)
	Faint = rgb(0x4b5886)
)

// Neon. Cyan is the accent of every control.
var (
	Cyan    = rgb(0x22e4ff)
	Blue    = rgb(0x3d7bff)
	Violet  = rgb(0x9d5cff)
	Magenta = rgb(0xff3dc8)
	Red     = rgb(0xff3d5a)
	Orange  = rgb(0xff9433)
	Yellow  = rgb(0xffe53d)
	Green   = rgb(0x3dff7a)
)

// Heat returns the colour of a distance, from blue at 0 (near) to red at 1 (far).
func Heat(share float64) color.NRGBA {
	stops := [...]color.NRGBA{rgb(0x14b8ff), rgb(0x2f62ff), rgb(0x8a3dff), rgb(0xe832c4), Red}
	at := max(0, min(share, 1)) * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	return view.Mix(stops[i], stops[i+1], at-float64(i))
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}
