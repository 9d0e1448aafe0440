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
		if l.board.Source != nil && !l.board.HasHexes() && l.drawThinWalls(canvas, cell) {
			continue
		}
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

// drawThinWalls draws the sides of a cell that are shut both ways, and reports whether it has no other shut side.
func (l *Lab) drawThinWalls(canvas view.Canvas, cell search.Cell) bool {
	grid, only := l.board.Grid, true
	for next := range grid.Layout().Neighbours(cell) {
		way := canvas.Camera().Center(next).Sub(canvas.Camera().Center(cell)).Mul(0.5)
		if way.X != 0 && way.Y != 0 || grid.Exits(cell.X, cell.Y)&l.board.SidesToward(cell, next) != 0 {
			continue
		}
		if grid.Exits(next.X, next.Y)&l.board.SidesToward(next, cell) != 0 {
			only = false
			continue
		}
		middle, along := canvas.Camera().Center(cell).Add(way), view.Pt(way.Y, way.X)
		canvas.Line(middle.Sub(along), middle.Add(along), view.Stroke{Color: theme.WallEdge, Width: 2.5, Glow: 6})
	}
	return only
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
