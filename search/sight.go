package search

import "github.com/hud-asteroids/engine/search/internal/sight"

// LineOfSight reports whether the straight line between the centres of two
// cells touches nothing that blocks sight, not even at a corner: no wall that is not
// [Transparent], no [Opaque] cell and no [Curtain]. The grid's [Class] has no say. The ends themselves may
// block sight, and their order does not matter. On a torus the line goes the short
// way round, or either way where both are equally short. A line along the
// side of two hexes touches both, and the jagged edge of their map hides nothing.
func (g *Grid) LineOfSight(from, to Cell) bool { return new(g.light()).IsClear(from, to) }

// BlocksSight reports whether a cell hides what is behind it, by its wall and its [Opacity].
func (g *Grid) BlocksSight(x, y int) bool {
	c, inside := g.m.Wrap(Cell{x, y})
	return !inside || sight.Stops(g.m.SightMarks(c), g.origin().floor().Has(g.m.Index(c.X, c.Y)))
}

func (g *Grid) light() sight.Medium { return sight.Light(&g.m, g.origin().floor()) }

// LineOfFire is [Grid.LineOfSight] for something solid. It is stopped by each cell that is
// [Grid.Blocked] and by [Grid.Fences], so it passes smoke but not glass.
func (g *Grid) LineOfFire(from, to Cell) bool { return new(sight.Solid(&g.m)).IsClear(from, to) }

// FieldOfView refills buf with the cells that can be seen from a cell, each
// once, in no promised order. It looks as far as radius, measured as the crow
// flies or on hexes in steps, so 0 gives only the cell itself.
//
// An open cell is seen exactly if there is [Grid.LineOfSight] to it, so whoever
// you see sees you. A wall that blocks sight is seen if light falls on any part of it, or if it
// closes the corner behind a seen cell, so a room shows its whole outline.
// It needs no reserved memory.
func (w *Workspace) FieldOfView(buf []Cell, g *Grid, from Cell, radius int) []Cell {
	return w.Look(buf, g, Eye{Cell: from, Radius: radius})
}

// Eye is a viewer: where it is, how far it sees, and in which directions.
type Eye struct {
	Cell Cell
	// Radius is as in [Workspace.FieldOfView].
	Radius int
	// Facing is the columns and rows from Cell to any cell straight ahead, such as {1, 0} for east.
	Facing Cell
	// Degrees is the width of its cone of vision. It sees all round if that is 0 or 360, or it has no Facing.
	Degrees int
}

// Look is [Workspace.FieldOfView] for the cells whose centres lie in an eye's cone or on its edge. That includes its own.
func (w *Workspace) Look(buf []Cell, g *Grid, eye Eye) []Cell {
	w.begin()
	defer w.end()
	return g.light().FieldOfView(buf, eye.Cell, eye.Radius, sight.NewCone(g.m.Lattice, eye.Cell, eye.Facing, eye.Degrees), w.watch)
}

// Smooth reduces a path, in place, to waypoints that a point can join by
// straight lines, and returns them. Both ends stay. Every new line has
// [Grid.LineOfFire], and enters no cell dearer than the cheapest that it
// bypasses, so the result is never longer or dearer. On a torus each line goes
// the short way round.
//
// No line leaves a cell against its [Grid.Exits]. Both ends of a link stay, and no
// new line joins two cells that an open link joins, so [Grid.Step] tells which
// pairs of waypoints are links.
//
// Smooth, SmoothFor and Line are for units that move freely over squares. They panic on hexes.
func (g *Grid) Smooth(path []Cell) []Cell {
	g.mustBeSquare("Smooth")
	return sight.Smooth(&g.m, path, sight.APoint)
}

// SmoothFor is [Grid.Smooth] for a body size cells wide, where 0 means 1:
// [Grid.Line] allows every new line. It panics on hexes.
func (g *Grid) SmoothFor(path []Cell, size int) []Cell {
	g.mustBeSquare("SmoothFor")
	return sight.Smooth(&g.m, path, g.m.BoundSize(size))
}

// Line reports whether a square body size cells wide, where 0 means 1, can slide
// straight from one cell to another. It may graze a wall or a fence but not overlap one, and its
// centre obeys [Grid.Exits]. The cost is the line's length times the mean cost of
// the cells that its centre enters. On a torus the line goes the short way round,
// and is refused where both ways are as short. It panics on hexes: see [Layout.Line].
func (g *Grid) Line(from, to Cell, size int) (Cost, bool) {
	g.mustBeSquare("Line")
	cost, ok := sight.Line(&g.m, from, to, size)
	return Cost(cost), ok
}
