package ui

import (
	"image/color"

	"github.com/hud-asteroids/engine/scenes/view"
)

// Icon is some filled outlines round the origin.
type Icon [][]view.Point

// The icons.
var (
	PlayIcon     = Icon{arrow(-4, 6)}
	PauseIcon    = Icon{bar(-3), bar(3)}
	StepIcon     = Icon{arrow(-1, 6), bar(-5)}
	StepBackIcon = Icon{arrow(1, -6), bar(5)}
	SpeakerIcon  = Icon{arrow(-2, -9), {{X: -9, Y: -2}, {X: -4, Y: -2}, {X: -4, Y: 2}, {X: -9, Y: 2}}}
)

func arrow(base, tip float64) []view.Point {
	return []view.Point{{X: base, Y: -5}, {X: tip}, {X: base, Y: 5}}
}

func bar(x float64) []view.Point {
	return []view.Point{{X: x - 1, Y: -5}, {X: x + 1, Y: -5}, {X: x + 1, Y: 5}, {X: x - 1, Y: 5}}
}

// Draw paints the icon round a point.
func (icon Icon) Draw(canvas view.Canvas, at view.Point, ink color.NRGBA) {
	for _, outline := range icon {
		points := make([]view.Point, len(outline))
		for i, point := range outline {
			points[i] = at.Add(point)
		}
		canvas.FillPolygon(points, ink)
		canvas.Polygon(points, view.Stroke{Color: ink})
	}
}
