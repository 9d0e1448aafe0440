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

// sightEnd returns where a line of sight to a cell ends, not wrapped. Halfway round a torus there are two ways, or four,
// and it takes one that is clear if there is any.
func sightEnd(g *search.Grid, from, to search.Cell) search.Cell {
	way := shortWay(g, from, to)
	tiedX := g.Topology() == search.Torus && 2*way.X == g.Width()
	tiedY := g.Topology() == search.Torus && 2*way.Y == g.Height()
	for _, other := range [...]search.Cell{{X: -way.X, Y: way.Y}, {X: way.X, Y: -way.Y}, {X: -way.X, Y: -way.Y}} {
		if other != way && (tiedX || other.X == way.X) && (tiedY || other.Y == way.Y) && clearAlong(g, from, other) {
			way = other
			break
		}
	}
	return search.Cell{X: from.X + way.X, Y: from.Y + way.Y}
}

// clearAlong asks about one way round alone, on a bounded copy of the cells that it spans.
func clearAlong(g *search.Grid, from, way search.Cell) bool {
	span, err := search.NewGrid(abs(way.X)+1, abs(way.Y)+1, search.Bounded)
	if err != nil {
		return false
	}
	start := search.Cell{X: max(-way.X, 0), Y: max(-way.Y, 0)}
	for c := range cellsOf(span) {
		span.SetBlocked(c.X, c.Y, g.Blocked(from.X+c.X-start.X, from.Y+c.Y-start.Y))
	}
	return span.LineOfSight(start, search.Cell{X: start.X + way.X, Y: start.Y + way.Y})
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
