package model

import (
	"math"

	"github.com/hud-asteroids/engine/search"
)

// shortWay returns the shortest offset from one cell to another, of which a torus may have several.
func shortWay(g *search.Grid, from, to search.Cell) search.Cell {
	way := search.Cell{X: to.X - from.X, Y: to.Y - from.Y}
	if g.Topology() == search.Torus {
		way, _ = g.Wrap(way)
		way.X -= g.Width() * (2 * way.X / (g.Width() + 1))
		way.Y -= g.Height() * (2 * way.Y / (g.Height() + 1))
	}
	return way
}

// appendUnwrapped appends waypoints, each moved by whole laps of a torus to be next to the one before.
func appendUnwrapped(out []search.Cell, g *search.Grid, waypoints []search.Cell) []search.Cell {
	for i, c := range waypoints {
		if i > 0 {
			last := out[len(out)-1]
			way := shortWay(g, last, c)
			c = search.Cell{X: last.X + way.X, Y: last.Y + way.Y}
		}
		out = append(out, c)
	}
	return out
}

// offset returns the way from the middle of one cell to that of another, where neighbours are 1 apart.
func offset(g *search.Grid, from, to search.Cell) (x, y float64) {
	tiling := g.Layout().Tiling(1)
	fromX, fromY := tiling.Center(from)
	x, y = tiling.Center(to)
	return x - fromX, y - fromY
}

// sightEnd returns where a line of sight to a cell ends, not wrapped. Halfway round a torus there are two ways, or four,
// and it takes one that is clear if there is any.
func sightEnd(g *search.Grid, from, to search.Cell) search.Cell {
	const hair = 1e-9
	end, least := to, math.Hypot(offset(g, from, to))
	for lap := 0; lap < 9 && g.Topology() == search.Torus; lap++ {
		image := search.Cell{X: to.X + (lap%3-1)*g.Width(), Y: to.Y + (lap/3-1)*g.Height()}
		if length := math.Hypot(offset(g, from, image)); length < least-hair || length < least+hair && clearAlong(g, from, image) {
			end, least = image, length
		}
	}
	return end
}

// clearAlong asks about one way round alone, on a bounded copy of the cells near it. An even corner keeps hexes staggered as they were.
func clearAlong(g *search.Grid, from, to search.Cell) bool {
	left, top := (min(from.X, to.X)-1)&^1, (min(from.Y, to.Y)-1)&^1
	span, err := search.NewGrid(abs(to.X-from.X)+4, abs(to.Y-from.Y)+4, search.Bounded)
	if err != nil || span.SetLayout(g.Layout()) != nil {
		return false
	}
	for c := range cellsOf(span) {
		span.SetBlocked(c.X, c.Y, g.BlocksSight(left+c.X, top+c.Y))
		for _, side := range [...]search.Sides{search.East, search.South} {
			_ = span.SetBorder(c.X, c.Y, side, g.Border(left+c.X, top+c.Y, side)) // it has the layout of g
		}
	}
	return span.LineOfSight(search.Cell{X: from.X - left, Y: from.Y - top}, search.Cell{X: to.X - left, Y: to.Y - top})
}

// costAlong prices straight lines as a path's steps are priced: each stretch costs its length times the cost of the
// cell that it enters. A link has its own price.
func (r *Run) costAlong(waypoints []search.Cell) (cost float64) {
	g := r.board.Grid
	for i, to := range waypoints[1:] {
		from := waypoints[i]
		if link, crossed := r.Link(from, to); crossed {
			cost += float64(link.Cost)
			continue
		}
		dx, dy := float64(to.X-from.X), float64(to.Y-from.Y)
		steps := max(math.Abs(dx), math.Abs(dy))
		for step := 1.0; step <= steps; step++ {
			entered := g.Cost(from.X+int(math.Round(dx*step/steps)), from.Y+int(math.Round(dy*step/steps)))
			cost += float64(entered) * math.Hypot(dx, dy) / steps
		}
	}
	return cost
}
