package lab

import (
	"github.com/hud-asteroids/engine/scenes/internal/lab/model"
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

var borderNames = [...]string{search.Fence: "fence", search.Curtain: "curtain", search.ThinWall: "thin wall"}

// drawBorders draws the borders, and marks the cells that have an opacity of their own.
func (l *Lab) drawBorders(canvas view.Canvas) {
	canvas.Borders(l.board.Grid, theme.BorderStroke)
	for cell, opacity := range l.board.Grid.Opacities() {
		drawOpacity(canvas, opacity, canvas.Camera().Center(cell), 0.3)
	}
}

func drawOpacity(canvas view.Canvas, opacity search.Opacity, at view.Point, radius float64) {
	if stroke := (view.Stroke{Color: theme.White}); opacity == search.Opaque {
		canvas.Circle(at, radius, stroke)
	} else {
		canvas.Line(at.Add(view.Pt(-radius, radius)), at.Add(view.Pt(radius, -radius)), stroke)
	}
}

// borderSymbols explains what drawBorders draws on a map.
func borderSymbols(grid *search.Grid) (symbols []symbol) {
	var borders [len(borderNames)]bool
	for _, b := range grid.Borders() {
		if !borders[b] {
			borders[b], symbols = true, append(symbols, lineSymbol(borderNames[b], theme.BorderStroke(b)))
		}
	}
	var opacities [search.Transparent + 1]bool
	for _, o := range grid.Opacities() {
		if !opacities[o] {
			opacities[o], symbols = true, append(symbols, iconSymbol(o.String(), func(canvas view.Canvas, at view.Point) { drawOpacity(canvas, o, at, 4) }))
		}
	}
	return symbols
}

// placeNear returns the place on the active pane's map that is nearest to a pixel, not wrapped.
func (l *Lab) placeNear(pixel view.Point) view.Point {
	p, visible := l.camera().ToCell(pixel), l.camera().Visible()
	return view.Pt(min(max(p.X, float64(visible.Min.X)), float64(visible.Max.X)), min(max(p.Y, float64(visible.Min.Y)), float64(visible.Max.Y)))
}

// traceBorders goes on with a press of the thin wall tool: a drag draws, and a click changes one border.
func (l *Lab) traceBorders(press view.Press) {
	var err error
	g, at := &l.gesture, l.placeNear(press.At)
	if press.Dragged {
		corner := model.CornerNear(at.X, at.Y)
		err, g.corner = l.board.DrawThinWall(g.corner, corner), corner
	} else if press.Ended {
		err = l.board.CycleBorder(at.X, at.Y)
	}
	if l.host.Warn(err); err != nil {
		g.kind = spent
	}
}
