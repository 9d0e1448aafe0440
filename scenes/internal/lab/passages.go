package lab

import (
	"github.com/hud-asteroids/engine/scenes/internal/theme"
	"github.com/hud-asteroids/engine/scenes/view"
	"github.com/hud-asteroids/engine/search"
)

var (
	linkStroke  = view.Stroke{Color: theme.Orange, Width: 1.5, Glow: 6}
	arrowStroke = view.Stroke{Color: theme.Yellow, Width: 1.5}
)

// drawPassages draws the one-way cells, the links, and a link that is being dragged out.
func (l *Lab) drawPassages(canvas view.Canvas) {
	for cell, exits := range l.board.Grid.OneWayCells() {
		for next := range l.board.Grid.Layout().Neighbours(cell) {
			if at := canvas.Camera().Center(cell); l.board.SidesToward(cell, next)&^exits == 0 {
				drawChevron(canvas, at, canvas.Camera().Center(next).Sub(at).Mul(0.3), arrowStroke)
			}
		}
	}
	for link := range l.board.Grid.Links() {
		drawLink(canvas, link.From, link.To, linkStroke)
	}
	if g := l.gesture; g.kind == linking && g.first != g.last {
		drawLink(canvas, g.first, g.last, view.Stroke{Color: theme.White, Width: 1.5})
	}
}

// drawChevron points one way from a place, and reaches as far to each side.
func drawChevron(canvas view.Canvas, at, way view.Point, stroke view.Stroke) {
	back, side := at.Sub(way.Mul(0.5)), view.Pt(-way.Y, way.X)
	canvas.Polyline([]view.Point{back.Add(side), at.Add(way.Mul(0.5)), back.Sub(side)}, stroke)
}

// drawLink draws an arc that bends to its left, so that the two links of a stair stay apart.
func drawLink(canvas view.Canvas, from, to search.Cell, stroke view.Stroke) {
	const pieces = 24
	start, span := canvas.Camera().Center(from), canvas.Camera().Center(to).Sub(canvas.Camera().Center(from))
	bend := view.Pt(span.Y, -span.X).Mul(min(0.5, 12/span.Len()))
	var arc [pieces + 1]view.Point
	for i := range arc {
		share := float64(i) / pieces
		arc[i] = start.Add(span.Mul(share)).Add(bend.Mul(share * (1 - share)))
	}
	size, heading := max(0.4, 6/canvas.Camera().Zoom()), arc[pieces].Sub(arc[pieces-1])
	heading = heading.Mul(size / heading.Len())
	canvas.Polyline(arc[:], stroke)
	canvas.Circle(start, size, stroke)
	drawChevron(canvas, arc[pieces].Sub(heading.Mul(0.5)), heading, stroke)
}
