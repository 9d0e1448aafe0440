package lab

import (
	"image/color"
	"math"

	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

// markerRadius is in cells. Markers stay large enough to see and to grab.
func markerRadius(camera *view.Camera) float64 { return max(0.45, 8/camera.Zoom()) }

func (l *Lab) drawMarkers(canvas view.Canvas, method *model.Method, seconds float64) {
	radius, size := markerRadius(canvas.Camera()), l.board.Rules.Size
	for i, cell := range l.board.Markers {
		at, opacity := canvas.Camera().Center(cell), 1.0
		if i == model.Goal && !method.UsesGoal || i >= model.FirstSource && !method.UsesSources {
			opacity = 0.4
		} else {
			_, pulse := math.Modf(seconds / 1.6)
			canvas.Circle(at, radius*(1+1.6*pulse), view.Stroke{Color: view.Fade(markerColor(i), 0.7*(1-pulse)), Glow: 4})
		}
		if size > 1 && method.UsesSize && i < model.FirstSource {
			l.drawBody(canvas, cell, size, view.Stroke{Color: view.Fade(markerColor(i), 0.8*opacity)})
		}
		drawMarker(canvas, i, at, radius, opacity)
	}
}

// drawBody outlines an agent or a brush. On hexes that is round, and for an even size centred on the corner that three share.
func (l *Lab) drawBody(canvas view.Canvas, c search.Cell, size int, stroke view.Stroke) {
	switch {
	case !l.board.HasHexes():
		canvas.Box(view.Rect{X: float64(c.X - (size-1)/2), Y: float64(c.Y - (size-1)/2), W: float64(size), H: float64(size)}, stroke)
	case size == 1:
		canvas.OutlineCell(c.X, c.Y, stroke)
	default:
		shift := view.Pt(l.board.BodyCenter(c, size)).Sub(view.Pt(l.board.BodyCenter(c, 1)))
		canvas.Circle(canvas.Camera().Center(c).Add(shift), float64(size)/2, stroke)
	}
}

func markerColor(marker int) color.NRGBA {
	return [...]color.NRGBA{model.Start: theme.Green, model.Goal: theme.Yellow, model.FirstSource: theme.Cyan}[min(marker, model.FirstSource)]
}

func drawMarker(canvas view.Canvas, marker int, at view.Point, radius, opacity float64) {
	stroke := view.Stroke{Color: view.Fade(markerColor(marker), opacity), Width: 2, Glow: 9}
	if marker == model.Goal {
		r := 1.25 * radius
		diamond := []view.Point{{X: at.X, Y: at.Y - r}, {X: at.X + r, Y: at.Y}, {X: at.X, Y: at.Y + r}, {X: at.X - r, Y: at.Y}}
		canvas.FillPolygon(diamond, theme.Background)
		canvas.Polygon(diamond, stroke)
	} else {
		canvas.Dot(at, radius, theme.Background)
		canvas.Circle(at, radius, stroke)
	}
	canvas.Dot(at, radius*0.38, stroke.Color)
}
